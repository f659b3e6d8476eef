"""Layer 2: what each sentence does."""

from collections.abc import Collection, Iterable, Sequence
from typing import TypeVar

from jasocial.layers.encoder import Vector
from jasocial.tags import Tag

AnyTag = TypeVar("AnyTag", bound=Tag)


def choose(tags: Iterable[AnyTag], logits: Vector) -> list[AnyTag]:
    """Every tag that is more likely than not, and the likeliest in any case."""
    values: list[float] = logits.tolist()
    floor = min(0.0, max(values))
    return [tag for tag, logit in zip(tags, values, strict=True) if logit >= floor]


def shares(tags: Iterable[AnyTag], sentences: Sequence[Collection[AnyTag]]) -> dict[AnyTag, float]:
    """The share of sentences that carry each tag: an occupancy, or an honorific's rate."""
    return {tag: sum(tag in own for own in sentences) / max(1, len(sentences)) for tag in tags}
