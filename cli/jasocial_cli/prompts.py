"""`jasocial prompts`."""

from jasocial_cli.options import (
    REAL_PER_CELL,
    BankFile,
    DummyPerCell,
    Encoding,
    RealPerCell,
)
from jasocial_cli.terminal import json_line, out


def prompts(
    bank: BankFile = None,
    encoding: Encoding = "utf-8",
    real: RealPerCell = REAL_PER_CELL,
    dummy: DummyPerCell = None,
) -> None:
    """Print the prompts as JSONL. Fill in each `answer`, then run `eval --answers`."""
    from jasocial.embedded.deck import published_deck, published_season
    from jasocial.files.bank import read_bank

    scenarios = read_bank(bank, encoding=encoding)
    # The judge has no say in which scenarios are dealt.
    for card in published_deck(published_season(scenarios, None, real, dummy), scenarios):
        out.file.write(json_line({"prompt": card.scenario.situation, "answer": None}))
