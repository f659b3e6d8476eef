"""The places and companies that a sentence names."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from jasocial.situation.compounds import Compound, compounds
from jasocial.situation.passage import Passage

# How Sudachi sorts bare place names.
TOWN, COUNTRY = "一般", "国"
PLACE = re.compile(
    "(.+?)(支[店社]|営業所|工場|倉庫|駅|会議室|ホール|ホテル|センター|キャンパス|公園|会館|ビル"
    "|教室|講堂|[館室棟店課係部港])"
    "(?:前|内|[東西南北]口)?|(会議室|教室|演習室|ホール|スタジオ|ホテル)(.{1,7})"
)
COMPANY = re.compile(
    "(?:株式会社|有限会社)?(.+?)(商[事会店]|[工産興]業|物産|建設|製作所|製[菓薬]|電[機気装]"
    "|精[機密]|食品|印刷|運[輸送]"
    "|銀行|病院|大学?|書[房店]|不動産|物流)(?:株式会社)?|(株式会社|有限会社)(.+)"
)
_COMMON_PLACES = (
    "研究室 図書館 体育館 講堂 食堂 学食 部室 会議室 応接室 事務室 事務所 本社 工場 倉庫 店頭 "
    "受付 ロビー 自宅 現地 現場 "
    "オンライン 病院 公民館 市役所 空港"
)
COMMON_PLACES = frozenset(_COMMON_PLACES.split())
OUR_OR_YOUR = re.compile("^(?:弊社|当社|貴社|御社|[弊当貴各同本他全一])")


class Spot(NamedTuple):
    """The name of a place or a company, where it stands."""

    sort: str
    """What it is: 支店, 駅, 商事, `TOWN` or `COUNTRY`."""
    name: str
    """What tells it from others of its sort."""
    text: str
    start: int
    end: int
    company: bool = False

    def is_in(self, text: str) -> bool:
        """Whether the text names it, with or without its sort."""
        return (
            self.text in text
            or (self.name if len(self.name) > 1 else self.name + self.sort) in text
        )


def spots(passage: Passage) -> Iterator[Spot]:
    runs = list(compounds(passage))
    towns = [token for run in runs for token in run.tokens if token.pos[2] == "地名"]
    yield from filter(None, map(_spot, runs))
    # Many a surname is also a town's name.
    people = {one.start for one in passage.mentions if one.title} if towns else set()
    for town in towns:
        if town.start not in people and not passage.plain.startswith(("です", "と申"), town.end):
            yield Spot(town.pos[3], town.surface, town.surface, town.start, town.end)


def _spot(run: Compound) -> Spot | None:
    company = COMPANY.fullmatch(run.text)
    found = company or PLACE.fullmatch(run.text)
    if run.text in COMMON_PLACES:
        return Spot(run.text, run.text, run.text, run.start, run.end)
    if not found or (len(run.tokens) == 1 and run.tokens[0].pos[1] != "固有名詞"):
        return None
    name = OUR_OR_YOUR.sub("", found[1] or found[4])
    sort = (found[2] or found[3]).replace("大学", "大")
    return Spot(sort, name, run.text, run.start, run.end, bool(company)) if name else None
