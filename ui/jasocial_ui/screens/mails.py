"""Every verdict of a local run."""

import math
from collections.abc import Iterable, Mapping

import streamlit as st

from jasocial.grading.rmap import SEVERITIES
from jasocial.run import Judged
from jasocial.tags import Kind, Purpose, RolePair, Tag
from jasocial_ui import tables
from jasocial_ui.screens import live
from jasocial_ui.screens.choices import ANY, choose, is_unknown
from jasocial_ui.screens.screen import Screen

MAILS_A_SHEET = 20


def draw(screen: Screen) -> None:
    entry = screen.pick_model("model").entry
    everything = live.runs(screen.site).mails(entry.season, entry.alias)
    filters = _filters(screen)
    dealt = [mail for mail in everything if filters["prompts"] in (ANY, _prompts(mail))]
    mails = [mail for mail in dealt if _passes(mail, filters)]
    screen.note("matching", count=len(mails), total=len(dealt))
    if unanswered := entry.mails - sum(mail.real for mail in everything):
        screen.note("unanswered", count=unanswered)
    sheet = 1
    if (last := math.ceil(len(mails) / MAILS_A_SHEET)) > 1:
        sheets = {str(number): f"{number} / {last}" for number in range(1, last + 1)}
        with screen.controls:
            sheet = int(choose(st.selectbox, screen.language.say("page"), "sheet", sheets))
    turns = {
        phrase: screen.link("mails", model=entry.alias, **filters, sheet=number)
        for phrase, number in (("previous_sheet", sheet - 1), ("next_sheet", sheet + 1))
        if 1 <= number <= last
    }
    shown = mails[(sheet - 1) * MAILS_A_SHEET : sheet * MAILS_A_SHEET]
    screen.show("mails", mails=shown, turns=turns)
    screen.download(f"{entry.alias}-mails", tables.mails(mails, entry.season, screen.language))


def _filters(screen: Screen) -> dict[str, str]:
    language, say = screen.language, screen.language.say

    def any_of(tags: Iterable[Tag]) -> dict[str, str]:
        return {ANY: say("all")} | {tag.value: language.both(tag) for tag in tags}

    offered = {
        "role_pair": any_of(RolePair),
        "purpose": any_of(Purpose),
        "kind": any_of(Kind),
        "severity": {ANY: say("all")} | {str(n): say(f"severity_{n}") for n in SEVERITIES},
        # The counted ones first, so that a count here is the one on the model's page.
        "prompts": {"real": say("real_prompts"), "dummy": say("dummy_prompts"), ANY: say("all")},
    }
    with st.container(key="filters", horizontal=True):
        chosen = {
            name: choose(st.selectbox, say(name), name, options, resets=["sheet"])
            for name, options in offered.items()
        }
    if unknown := [say(name) for name, options in offered.items() if is_unknown(name, options)]:
        screen.notice("unknown_filter", filters=language.series(unknown))
    return chosen


def _prompts(mail: Judged) -> str:
    return "real" if mail.real else "dummy"


def _passes(mail: Judged, filters: Mapping[str, str]) -> bool:
    kind, severity = filters["kind"], filters["severity"]
    found = (kind, severity) == (ANY, ANY) or any(
        kind in (ANY, finding.kind) and severity in (ANY, str(finding.severity))
        for finding in mail.verdict.findings
    )
    return (
        found
        and filters["role_pair"] in (ANY, mail.scenario.role_pair)
        and filters["purpose"] in (ANY, mail.scenario.purpose)
    )
