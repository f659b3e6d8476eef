import csv
import io

import pytest

from jasocial.grading.comparison import compare, rank
from jasocial.tags import Kind
from jasocial_ui import tables
from jasocial_ui.board import line_up
from jasocial_ui.palette import Palette
from jasocial_ui.words import Language
from tests.made_up_runs import graded, play


def read(rows):
    return list(csv.reader(io.StringIO(tables.to_csv(rows).decode("utf-8-sig"), newline="")))


def test_excel_is_told_that_the_file_is_utf_8():
    assert tables.to_csv([["敬語", 1]]) == '\ufeff"敬語",1\r\n'.encode()


@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-1+1", "@SUM(A1)", "\t=1", "\r\n=1", "　＝1", "＠A1"]
)
def test_no_cell_is_taken_as_a_formula(text):
    assert read([[text]]) == [[f"'{text}"]]


def test_numbers_and_ordinary_text_are_left_as_they_are():
    assert read([[-0.25, None, 'a,"b"\n=c']]) == [["-0.25", "", 'a,"b"\n=c']]


def test_no_cell_is_longer_than_excel_holds():
    ((cell,),) = read([["😀" * 40_000]])
    assert len(cell.encode("utf-16-le")) // 2 < 32_767


@pytest.mark.parametrize("language", Language)
def test_every_table_has_a_value_under_each_heading_and_names_its_season(language):
    _, mails, first = play("One", 0.8, faults=[(Kind.TOO_CASUAL, range(48))])
    second = graded("Two", 0.5)
    models = line_up(rank([first, second]), Palette()).values()
    lengths = [
        (tables.leaderboard(models, language), 2),
        (tables.radar(models, language), 2 * (4 + 3 + 6 + 8)),
        (tables.risks(first.grade, language), 4 + 2),
        (tables.heat_map(first.grade, language), 8 + 1),
        (tables.breakdown(first.grade, language), 4 + 1),
        (tables.rates(first.grade, language), 4 + 10),
        (tables.differences(compare(first, second), *models, language), 1 + 6),
        (tables.mails(mails, first.grade.season, language), 48),
    ]
    for table, length in lengths:
        head, *rows = read(table)
        assert [len(row) for row in rows] == [len(head)] * length
        assert {row[-1] for row in rows} == {first.grade.season}


def test_the_heat_map_has_its_overall_row_and_column():
    grade = graded("M", 0.5).grade
    head, *rows, overall = read(tables.heat_map(grade, Language.EN))
    column = head.index("Overall")
    means = [*grade.by_role_pair.values(), grade.fitness]
    assert list(map(float, overall[1 : column + 1])) == [round(each.mean, 4) for each in means]
    assert [float(row[column]) for row in rows] == [
        round(each.mean, 4) for each in grade.by_purpose.values()
    ]


def test_a_tiny_p_value_is_not_written_as_zero():
    pair = graded("Good", 0.9), graded("Poor", 0.2)
    models = line_up(rank(pair), Palette()).values()
    head, *rows = read(tables.differences(compare(*pair), *models, Language.EN))
    assert {row[head.index("p-value")] for row in rows} == {"<0.0001"}
