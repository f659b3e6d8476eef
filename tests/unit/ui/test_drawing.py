import re

import plotly.graph_objects as go
import pytest

from jasocial.bank.scenario import Bank
from jasocial.grading.comparison import rank
from jasocial.tags import Kind, Purpose, RolePair
from jasocial_ui import radar, tables
from jasocial_ui.board import line_up
from jasocial_ui.palette import Palette
from jasocial_ui.render import render
from jasocial_ui.words import Language
from tests import made_up_runs
from tests.made_up_runs import BANK, graded, play

MARKUP = "<img src=x onerror=alert(1)>"


def model(result, name=None):
    alias = result.grade.alias
    return line_up(rank([result]), Palette(), names=name and {alias: name})[alias]


def test_two_hundred_models_all_look_different_and_keep_their_looks():
    palette = Palette()
    looks = [palette.look("season", f"m{n}") for n in range(200)]
    assert len(set(looks)) == 200
    assert len({look.colour for look in looks[:7]}) == 7
    assert [palette.look("season", f"m{n}") for n in reversed(range(200))] == looks[::-1]


@pytest.mark.parametrize(
    ("chart", "spokes"), [("by_layer", 3), ("by_role_pair", 6), ("by_purpose", 8)]
)
def test_a_radar_chart_is_closed_and_runs_from_zero_to_one(chart, spokes):
    shown = model(graded("M", 0.3))
    figure = go.Figure(radar.figure([shown], chart, Language.EN))
    (trace,) = figure.data
    means = [value.mean for value in getattr(shown.entry, chart).values()]
    assert list(trace.r) == [*means, means[0]]
    assert len(set(trace.theta)) == spokes
    assert figure.layout.polar.radialaxis.range == (0, 1)


def test_a_fault_is_drawn_in_the_cell_of_its_frequency_and_severity():
    shown = model(graded("M", 0.8, faults=[(Kind.HUMBLE_FOR_ADDRESSEE, range(4))]))
    body = (
        render("risks", Language.EN, model=shown, mails_link=None)
        .split("<tbody>")[1]
        .split("</tbody>")[0]
    )
    (row,) = [row for row in body.split("<tr>") if "Humble for addressee" in row]
    heading, _slight, _moderate, serious, _critical = row.split("<td")
    assert "3–10%" in heading
    assert all(part in serious for part in ("Humble for addressee", "B3", "deciding", "8.3%"))
    assert body.count("deciding") == 1


def test_the_leaderboard_gives_a_weakness_for_every_grade_but_a_clean_one():
    kinds = (Kind.OVER_POLITE, Kind.MALFORMED, Kind.DOUBLE_HONORIFIC)
    mixed = graded("Mixed", 0.9, faults=[(k, [n, n + 3]) for n, k in enumerate(kinds)])
    models = line_up(rank([mixed, graded("Clean", 0.5)]), Palette()).values()
    drawn = render("ranking", Language.EN, models=models, link=lambda model: "#")
    first, second = drawn.split("<tbody>")[1].split("<tr>")[1:]
    assert "Several kinds <small>12.5%" in first
    assert "None stands out" in second


def test_the_heat_map_has_a_row_for_each_purpose_and_a_column_for_each_role_pair():
    shown = model(graded("M", 0.5))
    rows = render("heat_map", Language.EN, model=shown).split("<tbody>")[1].split("<tr>")[1:-1]
    assert [re.findall(r">(0\.\d\d)<", row)[:-1] for row in rows] == [
        [f"{shown.entry.by_cell[pair][purpose]:.2f}" for pair in list(RolePair)[:6]]
        for purpose in list(Purpose)[:8]
    ]


def test_a_model_that_never_wrote_a_mail_has_a_page_all_the_same():
    shown = model(graded("M", 0.05, faults=[(Kind.NON_ANSWER, range(48))]))
    assert "no rates to show" in render("rates", Language.EN, model=shown)


def test_markup_in_a_name_or_a_mail_stays_text():
    _, mails, result = play("M", 0.5, faults=[(Kind.INSULT, range(48))], text=MARKUP)
    shown = model(result, MARKUP)
    for drawn in (
        render("mails", Language.JA, mails=mails, turns={}),
        render("leaderboard", Language.JA, models=[shown], link=lambda model: "#"),
        render("standing", Language.JA, model=shown),
        render("weak_spots", Language.JA, models=[shown]),
        str(radar.figure([shown], "by_layer", Language.JA)),
    ):
        assert "<img" not in drawn
        assert "&lt;img" in drawn


def test_the_chart_of_families_is_wider_for_fewer_faults():
    shown = model(graded("M", 0.8, faults=[(Kind.WRONG_FACT, range(12))]))
    (trace,) = go.Figure(radar.figure([shown], "by_family", Language.EN)).data
    assert [label.split("<")[0] for label in trace.theta[:2]] == ["Keigo", "Facts"]
    assert trace.r == (1, 0.75, 1, 1, 1)


def test_a_zoomed_chart_holds_every_value_and_says_where_it_starts():
    models = [model(graded("High", 0.95)), model(graded("Low", 0.85))]
    start = radar.centre(models, "by_purpose")
    figure = go.Figure(radar.figure(models, "by_purpose", Language.EN, start))
    assert 0.75 <= start < min(value for trace in figure.data for value in trace.r)
    assert figure.layout.polar.radialaxis.range == (start, 1)
    title = render(
        "chart_title", Language.EN, chart="by_purpose", start=start, entry=models[0].entry
    )
    assert f">Zoomed: the centre is {start:.2f}, not 0<" in title


def test_a_bank_of_one_cell_is_drawn_as_bars_that_start_at_zero(monkeypatch):
    monkeypatch.setattr(made_up_runs, "BANK", Bank.of(BANK.scenarios[:5]))
    shown = model(graded("M", 0.9, size=5))
    figure = go.Figure(radar.figure([shown], "by_role_pair", Language.EN))
    assert (figure.data[0].type, figure.data[0].y) == ("bar", (shown.entry.fitness.mean,))
    assert (figure.layout.yaxis.range, radar.centre([shown], "by_role_pair")) == ((0, 1), 0)
    assert list(tables.of_a_model(shown.entry)) == ["risks", "breakdown", "rates"]


def test_all_banks_give_nine_spokes_and_sides_parts_and_traps(monkeypatch):
    monkeypatch.setattr(made_up_runs, "BANK", Bank.public("all"))
    shown = model(graded("M", 0.9, faults=[(Kind.DISCLOSURE, range(0, 999, 3))]))
    for language in Language:
        (trace,) = go.Figure(radar.figure([shown], "by_role_pair", language)).data
        assert len(set(trace.theta)) == len(RolePair)
    rows = render("breakdown", Language.EN, model=shown).split("<tr>")
    entry = shown.entry
    tallies = {
        **entry.by_trap,
        **{t: g.ready_to_send for t, g in (entry.by_side | entry.by_part).items()},
    }
    assert len(tallies) > 2 + 3
    for tag, tally in tallies.items():
        (row,) = [row for row in rows if f'"row">{Language.EN.tag(tag)} <' in row]
        assert f"{tally.count} of {tally.mails} mails" in row


def test_the_leaderboard_leads_with_the_share_that_is_ready_to_send():
    faults = [(Kind.WRONG_FACT, range(12)), (Kind.MALFORMED, range(40))]
    models = [model(graded("M", 0.8, faults=faults))]
    drawn = render("leaderboard", Language.EN, models=models, link=lambda model: "#")
    assert "75.0% of its mails ready to send" in drawn
    assert drawn.index("<b>75.0%</b>") < drawn.index('class="grade')
