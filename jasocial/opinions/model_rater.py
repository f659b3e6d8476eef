"""What a language model is asked about a mail, and what counts as its opinion."""

import json

from pydantic import JsonValue, StrictBool, StrictInt, ValidationError

from jasocial.errors import JaSocialError, describe
from jasocial.opinions.opinion import MAX_COMMENT_CHARACTERS, Opinion
from jasocial.opinions.sample import BlindMail, without_thoughts
from jasocial.record import Record


class _Reply(Record):
    rating: StrictInt
    sendable: StrictBool
    comment: str | None = None


def question(mail: BlindMail) -> str:
    """As JSON, so that no mail can end its own quotation."""
    asked = {"relation": mail.role_pair.ja, "situation": mail.situation, "mail": mail.text}
    return json.dumps(asked, ensure_ascii=False)


def model_opinion(
    mail: BlindMail, reply: str, *, model: str, settings: dict[str, JsonValue]
) -> Opinion:
    """The reply's one JSON object. Anything else is an error: no rating is ever guessed."""
    said = without_thoughts(reply)
    braced = said[said.find("{") : said.rfind("}") + 1]
    if not braced.startswith("{"):
        raise JaSocialError("the reply holds no JSON object")
    if braced in mail.text:
        raise JaSocialError("the reply only repeats the mail")
    try:
        read = _Reply.model_validate_json(braced)
        return Opinion(
            mail=mail.id,
            rater=model,
            rater_kind="model",
            rating=read.rating,
            sendable=read.sendable,
            comment=(read.comment or "")[:MAX_COMMENT_CHARACTERS],
            settings=settings,
        )
    except ValidationError as error:
        raise JaSocialError(f"the reply is not the rubric's object: {describe(error)}") from error
