"""`jasocial compare --baseline`, and the formats of `compare`."""

import json
import re
from html import unescape

import pytest
from markdown_it import MarkdownIt

from jasocial.run import MANIFEST
from jasocial.tags import Kind
from jasocial_cli.show.markdown import MOST_CHARACTERS, code
from tests.command import jasocial
from tests.made_up_runs import write_run

HOSTILE = [
    "![絵](http://127.0.0.1/x.png) @someone #12 **太字** :tada: $x$ &amp;",
    "</code></td></table><img src=x onerror=alert(1)>",
    "a | b \\| c \\\\| d `e` ``` f\\",
    "# 見出し",
]


@pytest.fixture
def make(tmp_path):
    """96 mails. One alias gives the same noise, so two runs differ only as they are told to."""

    def run(name, level=0.8, alias="same", size=2, **how):
        return write_run(tmp_path / name, "m", alias, level, size=size, **how)

    return run


def gate(run, baseline, *more):
    result = jasocial("compare", run, "--baseline", baseline, "--format", "json", *more)
    return result.code, json.loads(result.out)


@pytest.mark.parametrize(
    ("level", "alias", "margin", "status"),
    [
        (0.8, "same", 0, 0),
        (0.9, "other", 0, 0),
        (0.8, "other", 0, 0),
        (0.75, "other", 0, 3),
        (0.75, "other", 0.02, 3),
        (0.75, "other", 0.05, 0),
    ],
)
def test_only_a_significant_loss_beyond_the_margin_fails(make, level, alias, margin, status):
    code, said = gate(make("new", level, alias), make("old"), "--margin", margin)
    assert (code, said["passed"]) == (status, not status)
    losses = [pair["baseline"]["score"] - pair["run"]["score"] for pair in said["worse"]]
    assert losses == sorted(losses, reverse=True)
    assert len(losses) + said["better"] == (0 if alias == "same" else 96)


@pytest.mark.parametrize(
    ("before", "now", "status"),
    [(range(0), range(4), 0), (range(0), range(5), 3), (range(8), range(8, 18), 0)],
)
def test_a_fall_on_the_rmap_fails_only_beyond_chance(make, before, now, status):
    old, new = (
        make(name, faults=[(Kind.WRONG_FACT, mails)]) for name, mails in [("a", before), ("b", now)]
    )
    code, said = gate(new, old, "--margin", 1)
    assert said["falls"]
    assert code == status
    assert said["grown"] == [{"kind": "wrong_fact", "baseline": len(before), "run": len(now)}]
    assert gate(old, new)[0] == 0


def test_a_prompt_that_the_run_left_unanswered_got_worse(make):
    old, new = make("old"), make("new")
    first, *rest = (new / "verdicts.jsonl").read_bytes().splitlines(keepends=True)
    (new / "verdicts.jsonl").write_bytes(b"".join(rest))
    (pair,) = gate(new, old)[1]["worse"]
    assert pair["id"] == json.loads(first)["scenario"]["id"]
    assert pair["run"]["findings"][0]["reason"] == "missing"


@pytest.mark.parametrize("shape", ["text", "markdown", "json"])
def test_runs_that_differ_only_in_their_system_message_show_it(make, shape):
    runs = make("a"), make("b")
    for run, system in zip(runs, ("丁寧に", "手短に"), strict=True):
        manifest = json.loads((run / MANIFEST).read_bytes())
        (run / MANIFEST).write_text(json.dumps(manifest | {"settings": {"system": system}}))
    for arguments in (runs, (runs[0], "--baseline", runs[1])):
        shown = jasocial("compare", *arguments, "--format", shape).out
        assert re.search("(?s)system.*(丁寧に.*手短に|手短に.*丁寧に)", shown)


def test_both_mails_stand_on_one_line_of_the_terminal(make):
    old, new = make("old", text="前の文です。"), make("new", 0.5, text="後の文\x1b[2Jです。")
    result = jasocial("compare", new, "--baseline", old, "--show", 2)
    assert len(re.findall(r"前の文です。 +後の文\\u001b", result.out)) >= 2
    assert "94 more got worse" in result.out
    assert "fitness fell by 0.300" in result.err


@pytest.mark.parametrize("line", HOSTILE)
def test_text_in_markdown_renders_as_that_text(line):
    html = MarkdownIt("js-default", {"html": True}).render(f"| a |\n|---|\n| {code(line)} |")
    (inside,) = re.findall("<td><code>([^<]*)</code></td>", html)
    assert unescape(inside) == line


def test_no_mail_adds_markup_to_a_report_or_makes_it_too_long_to_post(make):
    text = "\n\n".join(HOSTILE * 20)
    new = make("new", 0.5, text=text, faults=[(Kind.INSULT, range(96))])
    report = jasocial("compare", new, "--baseline", make("old"), "--format=markdown", "--show=96")
    tags = set(re.findall(r"<(\w+)", MarkdownIt("js-default", {"html": True}).render(report.out)))
    table = {"table", "thead", "tbody", "tr", "th", "td"}
    assert tags == {"h2", "h3", "h4", "p", "strong", "ul", "li", "code", "br", *table}
    assert len(report.out) < MOST_CHARACTERS + 100


def test_a_gate_that_cannot_be_decided_is_an_error_and_not_a_pass(make, tmp_path):
    old, new, small = make("old"), make("new"), make("small", size=1)
    for arguments, cause in (
        ((new, "--baseline", new), "its own baseline"),
        ((new, "--baseline", small), "real_per_cell is 1 and 2"),
        ((new, "--baseline", tmp_path / "none"), "not a run folder"),
        ((tmp_path, "--baseline", old), "one run, and 3 are given"),
        ((new, old, "--margin", 0.1), "needs --baseline"),
    ):
        result = jasocial("compare", *arguments)
        assert (result.code, result.out) == (1, "")
        assert cause in result.err
    assert jasocial("compare", new, "--baseline", old, "--margin", "nan").code == 2
