import json
from datetime import UTC, datetime

import pytest

from jasocial import Judge
from jasocial.bank.deal import Dealt, Key
from jasocial.bank.listed import MAX_ENTRIES, MAX_ENTRY_CHARACTERS
from jasocial.bank.scenario import MAX_SITUATION_CHARACTERS, Scenario
from jasocial.grading.mark import Mark
from jasocial.judge import MAX_OUTPUT_BYTES as JUDGE_LIMIT
from jasocial_common.api import MAX_OUTPUT_BYTES
from jasocial_common.asyncapi import asyncapi
from jasocial_common.events import (
    EVENTS,
    MAX_EVENT_BYTES,
    MAX_PROMPTS,
    DeadLetter,
    OutputSubmitted,
    SessionClosed,
)
from jasocial_common.intake import KEY_BYTES, REASON_CHARACTERS
from jasocial_dispenser.handlers import split_deck
from jasocial_judge import handlers

ID = "f" * 24
CELL = {"role_pair": "employee_to_subordinate", "purpose": "greeting"}
# Six bytes each, as JSON.
WORST_SITUATION = "\0" * MAX_SITUATION_CHARACTERS
WORST_LIST = ["\0" * MAX_ENTRY_CHARACTERS] * MAX_ENTRIES
WORST = {"situation": WORST_SITUATION, "must_say": WORST_LIST, "must_not_say": WORST_LIST, **CELL}
LONGEST = {"trap": "rude_instruction", "part": "business", "bank_part": "business"}


def size(event):
    return len(event.model_dump_json().encode())


def test_the_gateway_accepts_no_output_that_the_judge_refuses():
    assert MAX_OUTPUT_BYTES <= JUDGE_LIMIT


def test_the_largest_events_of_a_session_fit():
    card = Dealt(
        scenario=Scenario(id="1", **WORST, **LONGEST),
        key=Key(prompt_id=ID, real=False, example=False, slot="f" * 16, **CELL, **LONGEST),
    )
    events = [
        *split_deck(ID, [card] * MAX_PROMPTS)[:2],
        OutputSubmitted(
            session=ID,
            prompt=ID,
            judge=ID,
            text="x" * MAX_OUTPUT_BYTES,
            **WORST,
        ),
        SessionClosed(
            session=ID,
            season=ID,
            owner="𠮷" * 64,
            model="𠮷" * 200,
            attempts=1,
            closed=datetime.now(UTC),
            answered=[ID] * MAX_PROMPTS,
        ),
    ]
    assert max(map(size, events)) <= MAX_EVENT_BYTES


def test_a_scenario_travels_whole_but_for_its_id():
    scenario = Scenario(id="bank-17", recipients=3, **WORST, **LONGEST)
    key = Key(prompt_id=ID, real=True, example=False, slot="f", **CELL)

    sent = split_deck(ID, [Dealt(scenario=scenario, key=key)])[1].model_dump(mode="json")

    assert sent["questions"] == [scenario.model_dump(mode="json", exclude={"id"}) | {"prompt": ID}]


def test_the_largest_event_fits_in_a_dead_letter_and_comes_out_whole():
    letter = DeadLetter(
        id=ID, session=ID, prompt=ID, source="outputs.submitted.long", service=f"judge-{ID}",
        reason="\0" * REASON_CHARACTERS, key=b"\xff" * KEY_BYTES, payload=b"\xff" * MAX_EVENT_BYTES,
    )  # fmt: skip
    assert size(letter) < 1_000_000
    assert DeadLetter.model_validate_json(letter.model_dump_json()) == letter


@pytest.mark.parametrize(("limit", "sentences"), [(20_000, 2), (1000, 0)])
def test_a_verdict_too_large_for_an_event_loses_text_but_not_its_mark(
    monkeypatch, limit, sentences
):
    monkeypatch.setattr(handlers, "MAX_VERDICT_BYTES", limit)
    judge = Judge()
    text = f"<think>{'考' * 10_000}</think>先生がおっしゃられました。資料を拝見してください。"
    output = OutputSubmitted(
        session=ID, prompt=ID, judge=judge.id, situation="挨拶を書く", text=text, **CELL
    )
    whole = judge.score(text, situation=output.situation, **CELL)

    event = handlers.issue_verdict(judge, output)

    assert whole.set_aside and not event.verdict.set_aside
    assert len(event.verdict.sentences) == sentences
    assert event.mark == Mark.of(whole)
    assert {f.kind for f in event.verdict.findings} == {f.kind for f in whole.findings} != set()


def test_asyncapi_describes_every_event_with_its_version():
    document = json.loads(asyncapi())

    assert document["channels"].keys() == {event.topic for event in EVENTS}
    for event in EVENTS:
        assert (
            document["components"]["schemas"][event.__name__]["properties"]["version"]["const"] == 1
        )
