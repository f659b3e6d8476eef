"""One model's attempt at a season: finding it again, and sending its replies as they come."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from jasocial.errors import JaSocialError
from jasocial_client.gateway import Gateway
from jasocial_client.models.model import Reply
from jasocial_common.api import MAX_OUTPUT_BYTES, SeasonInfo, Session, State, json_size

# The name of the season that the example answers fit.
DEMO_SEASON = "demo"
# Replies that come faster than this share a request.
SEND_SECONDS = 1.0


def choose_season(seasons: list[SeasonInfo], wanted: str | None) -> SeasonInfo:
    """By id or name, or else the gateway's first choice."""
    for season in seasons:
        if wanted in (None, season.id, season.name):
            return season
    if not seasons:
        raise JaSocialError("the platform has no season yet: its operator must start one")
    known = ", ".join(f"{season.name} {season.id}".strip() for season in seasons)
    raise JaSocialError(f'there is no season "{wanted}", only: {known}')


def last_attempt(gateway: Gateway, model: str, season: str) -> Session | None:
    """The key's latest session of this model, unless that came to nothing."""
    attempts = (s for s in gateway.sessions() if (s.model, s.season) == (model.strip(), season))
    last = next(attempts, None)
    return last if last and last.state != State.INCOMPLETE else None


@contextmanager
def sending(gateway: Gateway, session: str) -> Iterator[Callable[[Reply], None]]:
    """A function that takes replies. What it holds is sent on leaving, after Ctrl-C too."""
    held: dict[str, str] = {}
    due = 0.0

    def send() -> None:
        nonlocal due
        outputs = held.copy()
        held.clear()
        if outputs:
            gateway.submit(session, outputs)
        due = time.monotonic() + SEND_SECONDS

    def keep(reply: Reply) -> None:
        # Refused before it is held, or the replies held with it would be refused too.
        if json_size(reply.text) > MAX_OUTPUT_BYTES:
            raise JaSocialError(
                f"the reply to {reply.prompt_id} is over {MAX_OUTPUT_BYTES:,} bytes as JSON"
            )
        held[reply.prompt_id] = reply.text
        if time.monotonic() >= due:
            send()

    try:
        yield keep
    finally:
        send()
