"""How the settings of two runs differ, and which differences a run can go on under."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from pydantic import JsonValue

from jasocial.errors import JaSocialError
from jasocial.run import GRADE, Manifest
from jasocial.sampling import LIMIT_FIELDS, token_limit


def differences(runs: Sequence[Mapping[str, JsonValue]]) -> dict[str, list[JsonValue]]:
    """Each setting that is not the same in all, with its value in each."""
    values = {name: [run.get(name) for run in runs] for each in runs for name in each}
    return {name: held for name, held in values.items() if any(v != held[0] for v in held)}


def as_asked(manifest: Manifest) -> dict[str, JsonValue]:
    """The model and its settings, with the token limit and the temperature as they were sent."""
    settings = {"model": manifest.model, **manifest.settings}
    if sent := manifest.sent:
        settings |= {"temperature": sent.get("temperature"), "max_tokens": token_limit(sent)}
    return settings


def refuse_changes(folder: Path, earlier: Manifest, now: Manifest) -> None:
    """Answers given under two settings would make a grade of neither."""
    dealt = {"bank", "real_per_cell", "dummy_per_cell"}
    # Answers owe nothing to the judge, so a run goes on under a new one. A grade is to be kept.
    if (folder / GRADE).exists():
        dealt.add("judge")
    changed = differences(
        [_but_the_limit(run) | run.season.model_dump(include=dealt) for run in (earlier, now)]
    )
    # A reply that ended by itself would be the same under a higher limit.
    before, limit = token_limit(earlier.sent or earlier.settings), token_limit(now.settings)
    if before and limit and limit < before:
        changed["max_tokens"] = [before, limit]
    if changed:
        changes = "; ".join(f"{name} was {old}, now {new}" for name, (old, new) in changed.items())
        remedy = "`jasocial regrade` it" if list(changed) == ["judge"] else "repeat those settings"
        raise JaSocialError(
            f"{folder} holds a run with other settings: {changes}\nTo go on with it, {remedy}. "
            "For a new run, name another folder with --out, or add --fresh to replace this one."
        )


def _but_the_limit(manifest: Manifest) -> dict[str, JsonValue]:
    settings = {"model": manifest.model, **manifest.settings, "max_tokens": None}
    if isinstance(extra := settings.get("extra_body"), dict):
        settings["extra_body"] = {k: v for k, v in extra.items() if k not in LIMIT_FIELDS}
    return settings
