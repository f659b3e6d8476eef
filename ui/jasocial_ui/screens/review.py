"""Rating a blind sample of the season's runs, one mail at a time."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import streamlit as st

from jasocial.opinions import rubric
from jasocial.opinions.opinion import (
    MAX_COMMENT_CHARACTERS,
    MAX_NAME_CHARACTERS,
    Opinion,
    plain_name,
)
from jasocial.opinions.sample import BlindMail, RunMails, draw_sample, read_run
from jasocial.opinions.store import keep, offered_on_page, read_opinions
from jasocial.run import VERDICTS
from jasocial_ui.screens import address, live
from jasocial_ui.screens.choices import bind
from jasocial_ui.screens.screen import Screen

KEYS = (Path(__file__).parents[1] / "templates" / "review.js").read_text("utf-8")


@dataclass(frozen=True)
class Desk:
    """One rater's way through the sample. Opinions are on disk, the place in the session."""

    runs: list[RunMails]
    mails: list[BlindMail]
    rater: str

    def opinions(self) -> dict[str, Opinion]:
        every = (opinion for run in self.runs for opinion in read_opinions(run.folder))
        own = (one for one in every if one.key == (one.mail, "person", self.rater.casefold()))
        return {one.mail: one for one in sorted(own, key=lambda one: one.given)}

    def said(self, mail: BlindMail) -> dict[str, Any]:
        """The rater's answers so far, with those that wait for a rating."""
        kept = self.opinions().get(mail.id)
        fields = kept.model_dump(include={"rating", "sendable", "comment"}) if kept else {}
        return {**fields, **st.session_state.get(self._waiting(mail), {})}

    def _waiting(self, mail: BlindMail) -> str:
        return f"waiting-{mail.id}-{self.rater}"

    def unfinished(self) -> list[int]:
        done = {name for name, opinion in self.opinions().items() if opinion.sendable is not None}
        return [place for place, mail in enumerate(self.mails) if mail.id not in done]

    @property
    def _bookmark(self) -> str:
        return f"place-{self.rater}-{hash(tuple(self.mails))}"

    @property
    def place(self) -> int:
        """One past the last mail is the end."""
        if self._bookmark not in st.session_state:
            self.turn_to(min(self.unfinished(), default=len(self.mails)))
        return int(st.session_state[self._bookmark])

    def turn_to(self, place: int) -> None:
        st.session_state[self._bookmark] = place

    def answer(self, place: int, **fields: object) -> None:
        mail, was_open = self.mails[place], place in self.unfinished()
        said = st.session_state[self._waiting(mail)] = self.said(mail) | fields
        if "rating" not in said:
            return
        try:
            keep(self.runs, [Opinion(mail=mail.id, rater=self.rater, rater_kind="person", **said)])
        except live.TROUBLE as error:
            live.log.warning("%s", error)
            st.session_state["unsaved"] = True
            return
        del st.session_state[self._waiting(mail)]
        left = self.unfinished()
        if was_open and place not in left:
            later = [one for one in left if one > place]
            self.turn_to(min(later or left, default=len(self.mails)))


def draw(screen: Screen) -> None:
    found = live.runs(screen.site).find(screen.season, *screen.board.models)
    runs = [
        _sample(run.folder, size, (run.folder / VERDICTS).stat().st_mtime_ns)
        for run in found
        if (size := offered_on_page(run.folder))
    ]
    if not runs:
        screen.notice("review_none")
    elif rater := _rater(screen):
        _desk(screen, Desk(runs, draw_sample(runs), rater))
    else:
        screen.note("review_who")


@st.cache_resource(max_entries=64, show_spinner=False)
def _sample(folder: Path, size: int, written: int) -> RunMails:
    """Read once for each time that the verdicts were `written`, and not at every key."""
    return read_run(folder).first(size)


def _rater(screen: Screen) -> str:
    rater = plain_name(next(reversed(address.asked("rater")), ""))[:MAX_NAME_CHARACTERS]
    screen.controls.text_input(
        screen.language.say("review_rater"),
        max_chars=MAX_NAME_CHARACTERS,
        **bind("rater", rater, lambda new: address.go({"rater": [new]})),
    )
    address.run_script(KEYS)
    return rater


def _desk(screen: Screen, desk: Desk) -> None:
    say, place, total = screen.language.say, desk.place, len(desk.mails)
    with st.container():
        if st.session_state.pop("unsaved", False):
            screen.notice("review_unsaved")
        screen.note("review_progress", done=total - len(desk.unfinished()), total=total)
    reading, rating = st.columns([3, 2], gap="large")
    with reading:
        if place < total:
            screen.show("review", mail=desk.mails[place], number=place + 1)
        else:
            screen.notice("review_end")
    with rating:
        if place < total:
            _questions(screen, desk, place)
        with st.container(horizontal=True):
            for phrase, key, to in ("review_back", "Left", -1), ("review_on", "Right", 1):
                st.button(
                    say(phrase),
                    shortcut=key,
                    disabled=not 0 <= place + to <= total,
                    on_click=desk.turn_to,
                    args=(place + to,),
                )


def _questions(screen: Screen, desk: Desk, place: int) -> None:
    language, mail = screen.language, desk.mails[place]
    said = desk.said(mail)

    def offer(label: str, key: str, field: str, value: object) -> None:
        # The mail's id is in the key, so a late keystroke can't rate a mail that was never seen.
        st.button(
            label,
            key=f"{field}-{value}-{mail.id}",
            shortcut=key,
            type="primary" if said.get(field) == value else "secondary",
            width="stretch",
            on_click=lambda: desk.answer(place, **{field: value}),
        )

    with st.container(gap="xsmall"):
        for number, words in rubric.RATINGS.items():
            offer(words[language], str(number), "rating", number)
    screen.show("note", text=rubric.SENDABLE[language])
    with st.container(horizontal=True):
        offer(language.say("review_yes"), "Y", "sendable", True)
        offer(language.say("review_no"), "N", "sendable", False)
    box = f"comment-{mail.id}-{desk.rater}"
    st.text_input(
        language.say("review_comment"),
        said.get("comment", ""),
        key=box,
        max_chars=MAX_COMMENT_CHARACTERS,
        on_change=lambda: desk.answer(place, comment=st.session_state[box]),
    )
    screen.show("note", text=rubric.TASK[language])
