"""The options that choose a model under test, shared by `eval` and `submit`."""

import dataclasses
import functools
import inspect
import json
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NoReturn

import typer

from jasocial.errors import JaSocialError
from jasocial.sampling import MAX_TOKENS, TEMPERATURE, Sampling
from jasocial_cli.extras import require_extra
from jasocial_cli.options import a_number

if TYPE_CHECKING:
    from jasocial_client.models.model import Model

# Far past any use: more is a slip of the finger. No reply comes faster than the shortest wait.
MOST_IN_FLIGHT, SHORTEST_WAIT, LONGEST_WAIT = 256, 0.1, 24 * 60 * 60

option = functools.partial(typer.Option, rich_help_panel="Model under test")


@dataclasses.dataclass(frozen=True, kw_only=True)
class ModelOptions:
    name: Annotated[
        str | None, option("--model", help="The model's name; at an endpoint, the one it serves.")
    ] = None
    endpoint: Annotated[
        str | None, option(metavar="URL", help="An OpenAI-compatible base URL, usually ending /v1.")
    ] = None
    local: Annotated[
        bool, option("--local", help="Run --model, a name or a folder, with transformers.")
    ] = False
    answers: Annotated[
        Path | None, option(metavar="FILE", help="JSONL or CSV of `prompt` and `answer`.")
    ] = None
    answers_encoding: Annotated[
        str | None, option(metavar="NAME", help="Its encoding.", show_default="as --encoding")
    ] = None
    system: Annotated[str | None, option(help="A system message to send before each prompt.")] = (
        None
    )
    temperature: Annotated[
        float, option(metavar="X", min=0, max=10, callback=a_number, help="0 decodes greedily.")
    ] = TEMPERATURE
    max_tokens: Annotated[
        int, option(metavar="N", min=1, help="The token limit, reasoning included.")
    ] = MAX_TOKENS
    extra_body: Annotated[
        str, option(metavar="JSON", help="More fields for each request; null removes one.")
    ] = "{}"
    api_key_env: Annotated[
        str | None,
        option(
            metavar="NAME",
            help="The environment variable that holds the endpoint's key.",
            show_default="OPENAI_API_KEY",
        ),
    ] = None
    concurrency: Annotated[
        int, option(metavar="N", min=1, max=MOST_IN_FLIGHT, help="Prompts in flight at once.")
    ] = 8
    request_timeout: Annotated[
        float,
        option(
            metavar="X",
            min=SHORTEST_WAIT,
            max=LONGEST_WAIT,
            callback=a_number,
            help="Seconds to wait for a reply.",
        ),
    ] = 300
    retries: Annotated[
        int, option(metavar="N", min=0, help="Further tries after a request fails.")
    ] = 5

    def build(self, encoding: str = "utf-8") -> "Model":
        """Check the options. No request is sent and no weights are loaded yet."""
        from jasocial_client.models.answers import AnswersFile
        from jasocial_client.models.endpoint import Endpoint

        if [self.endpoint is not None, self.local, self.answers is not None].count(True) != 1:
            raise JaSocialError("give exactly one of --endpoint URL, --local and --answers FILE")
        if self.answers is not None:
            return AnswersFile(
                self.answers, name=self.name, encoding=self.answers_encoding or encoding
            )
        if not self.name:
            raise JaSocialError("--endpoint and --local need --model NAME")
        sampling = Sampling(
            system=self.system, temperature=self.temperature, max_tokens=self.max_tokens
        )
        if self.endpoint is not None:
            return Endpoint(
                self.endpoint,
                self.name,
                sampling,
                extra_body=_json_object(self.extra_body),
                key_variable=self.api_key_env,
                concurrency=self.concurrency,
                timeout=self.request_timeout,
                retries=self.retries,
            )
        require_extra("local")
        from jasocial_client.models.local import LocalModel

        return LocalModel(self.name, sampling, batch=self.concurrency)


def _json_object(text: str) -> dict[str, Any]:
    def refuse(constant: str) -> NoReturn:
        raise ValueError(f"{constant} is not a number")

    try:
        fields = json.loads(text, parse_constant=refuse)
    except ValueError as error:
        raise JaSocialError(f"--extra-body is not JSON: {error}") from error
    if not isinstance(fields, dict):
        raise JaSocialError('--extra-body must be a JSON object, such as {"top_p": 0.9}')
    return fields


def with_model_options(command: Callable[..., None]) -> Callable[..., None]:
    """Spread a command's first parameter, a `ModelOptions`, into options: typer has no groups."""
    shared = inspect.signature(ModelOptions).parameters
    _, *own = inspect.signature(command).parameters.values()
    parameters = [*own, *shared.values()]

    @functools.wraps(command)
    def spread(**values: Any) -> None:
        options = ModelOptions(**{name: values.pop(name) for name in shared})
        command(options, **values)

    spread.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    spread.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return spread
