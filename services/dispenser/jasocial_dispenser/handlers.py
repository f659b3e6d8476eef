"""Dealing: the prompts go to the gateway, and which of them count to the aggregator."""

from jasocial.bank.deal import Dealt, deal
from jasocial_common.events import (
    PROMPTS_PER_EVENT,
    DeckKeyed,
    Event,
    PromptsDealt,
    Question,
    SessionOpened,
)
from jasocial_common.intake import Publish
from jasocial_common.logs import log
from jasocial_common.mongo import Database
from jasocial_dispenser.store import load_stock


async def deal_prompts(db: Database, publish: Publish, events: list[SessionOpened]) -> None:
    """A deal depends on the season and the session alone, so a repeat gives the same events."""
    stocks = {season: await load_stock(db, season) for season in {e.season for e in events}}
    for event in events:
        season, bank, secret = stocks[event.season]
        cards = deal(season, bank, secret=secret, session=event.session)
        await publish(split_deck(event.session, cards))
        log.info("dealt %d prompts", len(cards), extra={"session": event.session})


def split_deck(session: str, cards: list[Dealt]) -> list[Event]:
    questions = [
        Question(prompt=card.key.prompt_id, **card.scenario.model_dump(exclude={"id"}))
        for card in cards
    ]
    return [
        DeckKeyed(session=session, keys=[card.key for card in cards]),
        *(
            PromptsDealt(session=session, questions=questions[start : start + PROMPTS_PER_EVENT])
            for start in range(0, len(questions), PROMPTS_PER_EVENT)
        ),
    ]
