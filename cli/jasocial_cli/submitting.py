"""Taking a model through a session, and telling its owner where it stands."""

from contextlib import suppress
from functools import lru_cache

from jasocial.errors import JaSocialError
from jasocial.grading.grade import COMPLETE_PERCENT
from jasocial_cli.asking import ask
from jasocial_cli.show.grade import show_grade
from jasocial_cli.show.words import graded_as, interval, plain_table
from jasocial_cli.terminal import literal, out, say
from jasocial_client.attempt import DEMO_SEASON, choose_season, last_attempt, sending
from jasocial_client.gateway import Gateway, GatewayError
from jasocial_client.models.answers import AnswersFile
from jasocial_client.models.model import Model
from jasocial_common.api import Report, SeasonInfo, Session, State
from jasocial_examples import ANSWER_SETS


def submit_model(
    gateway: Gateway, model: Model, season: str | None, *, new: bool, close: bool
) -> None:
    chosen = choose_season(gateway.seasons(), season)
    report = _attempt(gateway, model, chosen, new=new, close=close)
    show_grade(report.grade, report.model)
    standing = "Withdrawn from" if report.withdrawn else "On"
    say(f"\n{standing} the leaderboard as {report.alias}: {_leaderboard(gateway, chosen)}")
    _tell_quota(gateway, chosen)
    say(f"Worked examples: {gateway.url}/v1/sessions/{report.session}/report (needs your key)")


def submit_examples(gateway: Gateway, season: str | None, *, new: bool) -> None:
    demo = choose_season(gateway.seasons(), season or DEMO_SEASON)
    table = plain_table("Model", "Alias", "Fitness [95%]", "R-Map")
    withdrawn = []
    for name, path in ANSWER_SETS.items():
        report = _attempt(gateway, AnswersFile(path, name=name), demo, new=new, close=False)
        fitness, cell = interval(report.grade.fitness), graded_as(report.grade.rmap.cell)
        alias = f"{report.alias} (withdrawn)" if report.withdrawn else report.alias
        table.add_row(literal(name), literal(alias), fitness, cell)
        withdrawn += [name] * report.withdrawn
    out.print(table)
    say(f"\nThe leaderboard: {_leaderboard(gateway, demo)}")
    if withdrawn:
        say(f"Withdrawn from it: {', '.join(withdrawn)}. For another attempt add --new")


def tell_outage(error: GatewayError) -> None:
    _say_once(f"Trying again: {error}")


def _attempt(
    gateway: Gateway, model: Model, season: SeasonInfo, *, new: bool, close: bool
) -> Report:
    session = None if new else last_attempt(gateway, model.name, season.id)
    where = f"season {season.name or season.id}"
    if season.detail and (session is None or session.state != State.GRADED):
        say(f"In {where}, {season.detail}")
    if session is None:
        session = gateway.open_session(model.name, season.id)
        say(f"{model.name}: opened session {session.id} in {where}")
    elif session.state == State.GRADED:
        say(f"{model.name} is already graded in {where}; for another attempt add --new")
    else:
        say(f"{model.name}: resuming session {session.id} in {where}")
    if session.state in (State.DEALING, State.OPEN):
        _answer(gateway, model, session, close=close)
    session = gateway.wait(session.id, _tell_progress)
    if session.state != State.GRADED:
        raise JaSocialError(f"session {session.id} is {session.state}: {session.detail}")
    return gateway.report(session.id)


def _answer(gateway: Gateway, model: Model, session: Session, *, close: bool) -> None:
    prompts = gateway.prompts(session.id)
    waiting = {prompt.id: prompt.text for prompt in prompts if not prompt.answered}
    with sending(gateway, session.id) as keep:
        ask(model, waiting, keep, done=len(prompts) - len(waiting))
    session = gateway.session(session.id)
    if session.answered < session.prompts:
        # Closing can't be undone and a session costs quota, so it is the owner's choice.
        if not close:
            raise JaSocialError(
                f"{session.answered} of {session.prompts} prompts are answered, and session "
                f"{session.id} is open until {session.deadline:%Y-%m-%d %H:%M %Z}: run this again "
                f"to send the rest, or add --close to end it (a grade needs {COMPLETE_PERCENT}%)"
            )
        gateway.close_session(session.id)


def _tell_quota(gateway: Gateway, season: SeasonInfo) -> None:
    # The grade is out, and a gateway of release 0.1.0 has no such route.
    with suppress(GatewayError):
        for own in gateway.quotas():
            if own.season == season.id:
                say(f"Sessions left to this key in the season: {own.left:,} of {own.quota:,}")


def _tell_progress(session: Session) -> None:
    if session.state == State.JUDGING:
        why = f": {session.detail}" if session.detail else ""
        _say_once(f"Judged {session.judged} of {session.answered}{why}")


def _leaderboard(gateway: Gateway, season: SeasonInfo) -> str:
    return f"{gateway.url}/v1/leaderboard?season={season.id}"


# A poll or a retry that has nothing new to say stays silent.
_say_once = lru_cache(maxsize=1)(say)
