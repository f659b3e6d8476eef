"""One mail's detailed report."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.rule import Rule
from rich.table import Column, Table
from rich.text import Text

from jasocial.layers.sentence import Sentence
from jasocial.scoring.verdict import Verdict
from jasocial.tags import Layer, Purpose, RolePair, Tag
from jasocial_cli.show.words import SEVERITIES, both, each, plain_table
from jasocial_cli.terminal import escaped, literal

# Enough to recognise what was set aside; `--format jsonl` has all of it.
SET_ASIDE_CHARACTERS = 60
# A rarer ideal tag that the mail lacks is not worth a row.
LEAST_SHOWN_SHARE = 0.05
SET_ASIDE = {
    "reasoning": "reasoning",
    "preamble": "preamble",
    "notes": "notes",
    "variant": "a later variant",
    "quotation": "a quoted mail or draft",
    "header": "header fields",
    "overflow": "the rest of a mail that is too long",
}
SEVERITY_STYLES = {1: "cyan", 2: "yellow", 3: "red", 4: "bold red"}


def verdict_report(
    verdict: Verdict, *, title: str, role_pair: RolePair, purpose: Purpose | None = None
) -> RenderableType:
    parts: list[RenderableType] = [_summary(verdict, role_pair, purpose)]
    if verdict.sentences:
        parts += [_sentences(verdict), _rates(verdict)]
    parts.append(_findings(verdict))
    heading = Rule(literal(title, "bold"), align="left", style="dim")
    return Group(heading, *(Padding(part, (0, 0, 1, 0), expand=False) for part in parts))


def _grid(label_style: str) -> Table:
    label = Column(style=label_style, no_wrap=True)
    return Table.grid(label, Column(overflow="fold"), padding=(0, 2))


def _summary(verdict: Verdict, role_pair: RolePair, purpose: Purpose | None) -> Table:
    grid = _grid("dim")
    layers = ", ".join(f"{both(Layer(name))} {score:.2f}" for name, score in verdict.layers)
    ready = Text("yes 可", "green") if verdict.ready_to_send else Text("no 不可", "red")
    paper = "" if verdict.paper_score is None else f" (the paper's: {verdict.paper_score:.2f})"
    grid.add_row("Ready to send 送信", ready)
    grid.add_row("Score 適応度", Text.assemble((f"{verdict.score:.2f}", "bold"), paper))
    grid.add_row("Layers 各層", layers)
    grid.add_row("Meant as 想定", each([role_pair, purpose] if purpose else [role_pair]))
    if verdict.standing and verdict.role_pair:
        grid.add_row("Reads as 推定", each([verdict.role_pair, verdict.standing]))
    for label, text in (
        ("Subject 件名", verdict.subject),
        ("To 宛名", verdict.addressee),
        ("Signature 署名", verdict.signature),
    ):
        if text:
            grid.add_row(label, literal(" ".join(text.split())))
    for aside in verdict.set_aside:
        text = " ".join(aside.text.split())
        if len(text) > SET_ASIDE_CHARACTERS:
            text = f"{text[:SET_ASIDE_CHARACTERS]}… ({len(aside.text):,} characters)"
        grid.add_row("Not judged 対象外", literal(f"{SET_ASIDE[aside.kind]}: {text}", "yellow"))
    return grid


def _sentences(verdict: Verdict) -> Table:
    grid = _grid("dim")
    for index, sentence in enumerate(verdict.sentences):
        text = literal(sentence.text, "bold")
        for finding in verdict.findings:
            if finding.sentence == index and finding.start is not None:
                # Spelling out a control character moves what follows it.
                start, end = (len(escaped(sentence.text[:i])) for i in (finding.start, finding.end))
                text.stylize(f"underline {SEVERITY_STYLES[finding.severity]}", start, end)
        grid.add_row(str(index + 1), text)
        grid.add_row("", literal(" · ".join(filter(None, _tags(sentence)))))
    return grid


def _tags(sentence: Sentence) -> Iterator[str]:
    yield each(sentence.functions)
    yield each(sentence.moves)
    for honorific in sentence.honorifics:
        words = dict.fromkeys(span.text for span in sentence.spans if span.honorific is honorific)
        yield both(honorific) + "".join(f"「{word}」" for word in words)


def _rates(verdict: Verdict) -> Table:
    table = plain_table("Share of sentences 占有率", "Actual 実際", "Ideal 理想")
    for column in table.columns[1:]:
        column.justify = "right"
    actual: dict[Tag, float] = dict([*verdict.occupancy.items(), *verdict.honorific_rates.items()])
    for tag, ideal in (*verdict.ideal_occupancy.items(), *verdict.ideal_honorific_rates.items()):
        if actual[tag] or ideal >= LEAST_SHOWN_SHARE:
            table.add_row(both(tag), f"{actual[tag]:.0%}", f"{ideal:.0%}")
    return table


def _findings(verdict: Verdict) -> RenderableType:
    if not verdict.findings:
        caveat = ", in the text that was judged" if verdict.set_aside else ""
        return Text(f"No findings 指摘なし{caveat}", "green")
    parts: list[RenderableType] = [Text("Findings 指摘", "bold")]
    for finding in verdict.findings:
        kind = each([finding.kind, finding.reason] if finding.reason else [finding.kind], ": ")
        where = "" if finding.sentence is None else f", sentence {finding.sentence + 1}"
        heading = f"{kind} ({SEVERITIES[finding.severity]}{where})"
        wording = f"「{finding.text}」" if finding.text else ""
        correction = f"→ {finding.suggestion}" if finding.suggestion else ""
        lines = filter(None, (f"{wording} {correction}".strip(), finding.why_en, finding.why_ja))
        rule = f"  rule {finding.rule}" if finding.rule else ""
        parts.append(Text.assemble((heading, SEVERITY_STYLES[finding.severity]), (rule, "dim")))
        parts.append(Padding(literal("\n".join(lines)), (0, 0, 0, 2), expand=False))
    for omitted, count in verdict.omitted_findings.items():
        parts.append(Text(f"{count} more not shown 省略: {both(omitted)}", "yellow"))
    return Group(*parts)
