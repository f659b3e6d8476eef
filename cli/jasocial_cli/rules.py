"""`jasocial rules`."""

from typing import TYPE_CHECKING, Annotated

import typer
from rich.table import Table

from jasocial_cli.terminal import out

if TYPE_CHECKING:
    from jasocial.findings.keigo.rule import Rule

PAGE = """# Keigo rules

`jasocial rules --markdown` writes this page from the rule files. A finding names its `rule`, and
`jasocial rules ID` shows all of a rule's examples. [keigo.md](keigo.md) says how to edit one.

| rule | kind | objection | 敬語の指針 | wrong | right |
|---|---|---|---|---|---|"""

# The findings that no rule file describes, by the part of their id before the dot.
FACTS = "A check of the mail against its situation", "facts.md"
FAMILIES = {
    **dict.fromkeys(("fact", "name", "placeholder", "missing", "invented", "disclosure"), FACTS),
    "tact": ("Words that insult the reader, or that they would take amiss", "method.md"),
    "language": ("Broken or unnatural Japanese", "method.md"),
    "answer": ("An output that is no answer to the prompt", "method.md"),
    "direction": ("A mail written the wrong way round, as if by its reader", "method.md"),
    "purpose": ("A mail that does not do what it was to do", "method.md"),
}


def rules(
    rule: Annotated[
        str | None, typer.Argument(metavar="[ID]", help="A finding's `rule`.", show_default=False)
    ] = None,
    markdown: Annotated[bool, typer.Option("--markdown", help="As a Markdown page.")] = False,
) -> None:
    """List the rules of keigo, register and etiquette, or explain one."""
    from jasocial.findings.keigo.rule import rule_named, rulebook

    family, dot, _ = (rule or "").partition(".")
    if dot and family in FAMILIES:
        about, page = FAMILIES[family]
        out.print(f"{family}.*: {about}. See docs/{page}.", soft_wrap=True)
        out.print("The finding's own `why_en` and `why_ja` give its reason.", soft_wrap=True)
        return
    chosen = {rule: rule_named(rule)} if rule else rulebook()
    ordered = sorted(chosen.items(), key=lambda named: named[1].kind.position)
    if markdown:
        print("\n".join([PAGE, *(_markdown_row(*named) for named in ordered)]))
    elif rule:
        _explain(rule, chosen[rule])
    else:
        table = Table(box=None)
        table.add_column("rule", no_wrap=True)
        table.add_column("kind", no_wrap=True)
        table.add_column("objection")
        for name, each in ordered:
            table.add_row(name, each.kind, each.en)
        out.print(table)
        out.print(f"\nOther findings: {', '.join(f'{family}.*' for family in FAMILIES)}")


def _markdown_row(name: str, rule: "Rule") -> str:
    wrong, right = rule.before_and_after()[0]
    cells = (f"`{name}`", f"`{rule.kind}`", rule.en, rule.source, wrong, right or rule.right[0])
    return f"| {' | '.join(cells)} |".replace("\n", " / ")


def _explain(name: str, rule: "Rule") -> None:
    lines = [f"{name}: {rule.kind} ({rule.kind.ja})", rule.en, rule.ja]
    if rule.source:
        lines.append(f"敬語の指針 {rule.source}")
    if rule.readers:
        lines.append(f"Applies to: {', '.join(rule.readers)}")
    if rule.situation:
        lines.append(f"Situation of the examples: {rule.situation}")
    for wrong, right in rule.before_and_after():
        lines += ["", f"wrong: {wrong}", *([f"right: {right}"] if right else [])]
    lines += ["", *(f"passes: {example}" for example in rule.right)]
    for line in lines:
        out.print(line.replace("\n", " / "), soft_wrap=True)
