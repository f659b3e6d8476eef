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
def test_every_table_has_a_value_under_each_heading(language):
    _, mails, first = play("One", 0.8, faults=[(Kind.TOO_CASUAL, range(48))])
    second = graded("Two", 0.5)
    models = line_up(rank([first, second]), Palette()).values()
    lengths = [
        (tables.leaderboard(models, language), 2),
        (tables.radar(models, language), 2 * (3 + 6 + 8)),
        (tables.risks(first.grade, language), 4 + 2),
        (tables.heat_map(first.grade, language), 8),
        (tables.rates(first.grade, language), 4 + 10),
        (tables.differences(compare(first, second), *models, language), 1 + 6),
        (tables.mails(mails, language), 48),
    ]
    for table, length in lengths:
        head, *rows = read(table)
        assert [len(row) for row in rows] == [len(head)] * length
