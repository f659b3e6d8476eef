"""`jasocial review`."""

import functools
import shlex
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from jasocial.errors import JaSocialError
from jasocial.sampling import MAX_TOKENS
from jasocial_cli.destination import opened
from jasocial_cli.model_options import LONGEST_WAIT, MOST_IN_FLIGHT, SHORTEST_WAIT, ModelOptions
from jasocial_cli.options import Encoding, a_number
from jasocial_cli.terminal import say

if TYPE_CHECKING:
    from jasocial.opinions.sample import BlindMail, RunMails
    from jasocial_client.models.model import Model, Reply

# Half an hour's reading for one run.
SAMPLE = 30

by_workbook = functools.partial(typer.Option, rich_help_panel="By workbook")
by_model = functools.partial(typer.Option, rich_help_panel="By a language model, asked as in eval")


def review(
    runs: Annotated[
        list[Path], typer.Argument(metavar="RUN...", help="Run folders, or folders of them.")
    ],
    sample: Annotated[int, typer.Option(metavar="N", min=1, help="Mails of each run.")] = SAMPLE,
    out: Annotated[
        Path | None, by_workbook("--out", "-o", metavar="FILE.xlsx", help="A workbook to fill in.")
    ] = None,
    ratings: Annotated[
        list[Path] | None, by_workbook(metavar="FILE", help="Read a filled one back; repeatable.")
    ] = None,
    rater: Annotated[
        str | None, by_workbook(metavar="NAME", help="The rater of rows that name none.")
    ] = None,
    encoding: Encoding = "utf-8",
    endpoint: Annotated[str | None, by_model(metavar="URL", help="Its base URL.")] = None,
    model: Annotated[str | None, by_model(metavar="NAME", help="The model that rates.")] = None,
    api_key_env: Annotated[
        str | None, by_model(metavar="NAME", show_default="OPENAI_API_KEY")
    ] = None,
    max_tokens: Annotated[int, by_model(metavar="N", min=1)] = MAX_TOKENS,
    extra_body: Annotated[str, by_model(metavar="JSON")] = ModelOptions.extra_body,
    concurrency: Annotated[
        int, by_model(metavar="N", min=1, max=MOST_IN_FLIGHT)
    ] = ModelOptions.concurrency,
    request_timeout: Annotated[
        float, by_model(metavar="X", min=SHORTEST_WAIT, max=LONGEST_WAIT, callback=a_number)
    ] = ModelOptions.request_timeout,
    retries: Annotated[int, by_model(metavar="N", min=0)] = ModelOptions.retries,
) -> None:
    """Collect second opinions on a blind sample of mails; by default on `view`'s Review page."""
    from jasocial.opinions.rubric import INSTRUCTIONS
    from jasocial.opinions.sample import draw_sample, read_run
    from jasocial.opinions.store import offer_on_page
    from jasocial.run import find_runs

    if sum(way is not None for way in (out, ratings or None, endpoint)) > 1:
        raise JaSocialError("give only one of --out, --ratings and --endpoint")
    if (endpoint is None) != (model is None):
        raise JaSocialError("--endpoint URL and --model NAME go together")
    if rater is not None and not (out or ratings):
        raise JaSocialError("--rater goes with --out or --ratings")
    read = [read_run(folder) for folder in find_runs(runs)]
    samples = [run.first(sample) for run in read]
    mails, named = draw_sample(samples), shlex.join(map(str, runs))
    if out:
        _write(out, mails, rater)
        say(f"When it is filled in: jasocial review {named} --ratings {shlex.quote(str(out))}")
        return
    if ratings:
        _read_back(ratings, read, rater, encoding)
    elif endpoint is not None:
        options = ModelOptions(
            name=model,
            endpoint=endpoint,
            system=INSTRUCTIONS,
            max_tokens=max_tokens,
            extra_body=extra_body,
            api_key_env=api_key_env,
            concurrency=concurrency,
            request_timeout=request_timeout,
            retries=retries,
        )
        _ask(options.build(), samples, mails)
    else:
        for run in read:
            offer_on_page(run.folder, sample)
        say(f"Mails on the Review page: {len(mails)}. To open it: jasocial view {named}")
    say(f"To compare the opinions with the judge: jasocial audit {named}")


def _write(out: Path, mails: "list[BlindMail]", rater: str | None) -> None:
    from jasocial.opinions.workbook import write_sample

    if out.suffix.lower() != ".xlsx":
        raise JaSocialError(f"--out {out} must end in .xlsx")
    if out.exists():
        raise JaSocialError(f"{out} exists, and may hold ratings: name another, or use --ratings")
    with opened(out) as target:
        write_sample(target, mails, rater=rater)
    say(f"Wrote {out}. Mails to rate: {len(mails)}")


def _read_back(files: list[Path], runs: "list[RunMails]", rater: str | None, encoding: str) -> None:
    from jasocial.opinions.store import keep
    from jasocial.opinions.workbook import read_filled

    known = {mail for run in runs for mail in run.mails}
    opinions = read_filled(files, known, rater=rater, encoding=encoding)
    keep(runs, opinions)
    for (name, kind), count in Counter((o.rater, o.rater_kind) for o in opinions).items():
        say(f"Opinions kept from {name}, a {kind}: {count}")


def _ask(model: "Model", runs: "list[RunMails]", mails: "list[BlindMail]") -> None:
    from jasocial.opinions.model_rater import model_opinion, question
    from jasocial.opinions.opinion import plain_name
    from jasocial.opinions.store import keep, read_opinions
    from jasocial_cli.asking import SHOWN_CAUSES, ask

    drawn = {mail.id: mail for mail in mails}
    earlier = {
        opinion.mail: opinion
        for run in runs
        for opinion in read_opinions(run.folder)
        if opinion.mail in drawn
        and (opinion.rater, opinion.settings) == (plain_name(model.name), model.settings)
    }
    # A run that joins the review takes the opinions on the mails that it shares.
    keep(runs, list(earlier.values()))
    unusable: Counter[str] = Counter()

    def hear(reply: "Reply") -> None:
        mail = drawn[reply.prompt_id]
        try:
            if reply.truncated:
                raise JaSocialError("the reply was cut off: raise --max-tokens")
            opinion = model_opinion(mail, reply.text, model=model.name, settings=model.settings)
        except JaSocialError as error:
            unusable[str(error)] += 1
        else:
            keep(runs, [opinion])

    asked = {name: question(mail) for name, mail in drawn.items() if name not in earlier}
    missing = len(ask(model, asked, hear, done=len(earlier))) + unusable.total() if asked else 0
    for cause, count in unusable.most_common(SHOWN_CAUSES):
        say(f"{count} of the replies gave no opinion: {cause}")
    say(f"Opinions from {model.name}, a model: {len(asked) - missing} new, {len(earlier)} earlier")
    if missing:
        raise JaSocialError(
            f"{missing} of {len(drawn)} mails got no opinion: the same command asks for those again"
        )
