"""The one exception that JaSocial raises for a fault the user can mend."""

from pydantic import ValidationError

# Enough of a bad value to recognise it, without echoing a whole mail.
SHOWN_CHARACTERS = 60


class JaSocialError(Exception):
    """A fault whose message names its cause, so it is shown without a traceback."""


def describe(error: ValidationError) -> str:
    """Say in one line which fields are wrong, with the bad value and the allowed ones."""
    causes = []
    for problem in error.errors():
        field = ".".join(map(str, problem["loc"]))
        if problem["type"] == "missing":
            causes.append(f"{field} is missing")
        elif problem["type"] == "enum":
            value = str(problem["input"])[:SHOWN_CHARACTERS]
            causes.append(f'{field} "{value}" is not one of {problem["ctx"]["expected"]}')
        else:
            message = problem["msg"].removeprefix("Value error, ")
            causes.append(f"{field}: {message}" if field else message)
    return "; ".join(causes)
