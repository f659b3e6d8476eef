"""Whether a value that the situation lacks stands in the place of one that it has."""

import re
from math import inf

from jasocial.findings.facts.given import Given, is_figure
from jasocial.findings.facts.reconcile import BY, reconciled
from jasocial.findings.facts.stance import BOUND, proposes
from jasocial.situation.context import Placed
from jasocial.situation.points import HEARD
from jasocial.situation.value import QUANTITIES, SOLE_COUNTERS, Unit, Value

# Affinities. A word in common, anywhere in the two sentences:
RELATED = 0.3
# A word that stands near both:
NEARBY = 0.7
# A word that stands next to both:
SAME_PLACE = 1.0
# Nearly the same phrase:
SAME_PHRASE = 2.0
# Even to a sparse prompt, a mail seldom has one of these in place of the prompt's by chance.
SPECIFIC = frozenset((Unit.DATE, Unit.TIME, Unit.SUM, Unit.PERCENT, Unit.CODE))
# 3日で may be three days, but 3日まで is the third.
ON_THE_DAY = re.compile(r"まで|から|に|\(")
INCREMENT = re.compile("(?:もう|さらに|あと|より)$")
DELAY = re.compile("(?:ほど|程度|[くぐ]らい)?(?:遅|早|前|後|延|繰|ずら)")
EXCESS = re.compile(
    "(?:も|ほど|だけ)?(?:超え|オーバー|[上下]回|多[いく]|少な|足り[なま]|不足|余[っりる])"
)
MONTHLY = re.compile("翌月|来月|次回|延[期長]|か月")
DUE = re.compile("まで|[締〆]|期[限日]|納期|必着|中に|には|以内|[~-]")
# What goes with an event, at an hour or on a day of its own.
SIDE_EVENT = re.compile("集合|集ま|受付|開場|解散|終了|予備日|雨天|リハーサル")
ANOTHER_DAY = re.compile("候補|別の?日|[他ほ]か?の日|代わりの日|代替|再調整|リスケ|延期")
WORKED_OUT = re.compile(
    r"[合総小]計|計 ?[\d¥]|総額|差[額し]|残[りる額高]|不足|税込|合わせ|あわせ|[あ当]たり|ずつ"
    "|後の|[にと]な[りる]|うち|[高安多]く|[上下]回|[増減浮]"
)


def contradicted(here: Placed, given: Given, absent: set[Placed]) -> Placed | None:
    """The likeliest such value. `absent` are those of the situation that the mail lacks."""
    found = []
    for rival in given.values:
        if _may_replace(here.value, rival.value) and rival not in given.corrected:
            gone = rival in absent
            needed = _to_replace(here, rival, given) if gone else _to_repeat(here, rival, given)
            if (affinity := here.affinity(rival)) >= needed and not reconciled(
                here, rival, given, absent
            ):
                found.append((gone, affinity, rival))
    return max(found, key=lambda entry: entry[:2])[2] if found else None


def _may_replace(value: Value, other: Value) -> bool:
    counts = {value.unit, other.unit} <= {Unit.NUMBER, Unit.COUNT}
    days = value.unit is Unit.DATE and value.month is None and other.unit is Unit.DAYS
    sole = SOLE_COUNTERS & {value.label, other.label}
    return value.is_like(other) or days or (counts and not sole)


def _same_measure(value: Value, other: Value) -> bool:
    return value.unit is other.unit and value.is_like(other)


def _to_repeat(here: Placed, rival: Placed, given: Given) -> float:
    """The affinity needed where the mail has the right value too."""
    value, other = here.value, rival.value
    alike = is_figure(value) and is_figure(other) and value.is_like(other)
    return SAME_PHRASE if alike and not (proposes(here.passage) or given.implies(value)) else inf


def _to_replace(here: Placed, rival: Placed, given: Given) -> float:
    """The affinity needed where it does not: the more innocent readings there are, the more."""
    value, other = here.value, rival.value
    figures = is_figure(value) and is_figure(other)
    quoted = rival.passage in given.situation.quoted
    if value.unit is other.unit is Unit.COUNT and value.label != other.label:
        # 15cm may be a slip for 1.5m, but 約1kg and 1kg未満 are true of 900g.
        exact = not (value.vague or BOUND.match(here.following))
        convertible = value.metric and other.metric and value.metric[0] == other.metric[0]
        if convertible:
            return SAME_PLACE if exact else inf
        return SAME_PHRASE
    if value.unit is Unit.DATE and other.unit is Unit.DAYS and ON_THE_DAY.match(here.following):
        return inf
    # The second day of a trip is no length of it.
    if rival.following.startswith("目") != here.following.startswith("目"):
        return inf
    if given.implies(value) and not _is_no_result(here, other):
        return _to_replace_if_derived(here, rival, given)
    # Somebody else's 明日 is not the writer's.
    if not figures and (quoted or HEARD.search(rival.following)):
        return inf
    if not given.detailed and (not figures or (quoted and value.unit is Unit.WEEKDAY)):
        return SAME_PHRASE
    if given.situation.foreign and figures and not proposes(here.passage):
        return 0
    if not figures or value.unit is Unit.NUMBER or not _same_measure(value, other):
        return SAME_PLACE
    # A thread is full of other people's counts, and a sparse prompt leaves them to the writer.
    if ((quoted or given.required) and value.unit is Unit.COUNT) or not (
        given.detailed or value.unit in SPECIFIC
    ):
        return NEARBY
    if _is_the_writers_own(here, rival, given):
        return SAME_PLACE
    return RELATED if quoted or proposes(here.passage) else 0


def _is_the_writers_own(here: Placed, rival: Placed, given: Given) -> bool:
    """A day or an hour that the prompt leaves open: one to reply by, to meet at, or to move to."""
    if here.value.unit not in (Unit.DATE, Unit.TIME, Unit.WEEKDAY):
        return False
    due = BY.match(here.following) and not DUE.search(rival.passage.plain)
    side = any(word not in given.situation.text for word in SIDE_EVENT.findall(here.passage.plain))
    alone = not any(one is not rival and one.value.is_like(rival.value) for one in given.values)
    return bool(due or side or (alone and ANOTHER_DAY.search(given.situation.instruction)))


def _is_no_result(here: Placed, other: Value) -> bool:
    """No arithmetic gives 第3, or the given day in another month."""
    value = here.value
    moved = value.amount == other.amount and None not in (value.month, other.month)
    return here.preceding.endswith("第") or (moved and not MONTHLY.search(here.passage.plain))


def _follows_a_day(here: Placed) -> bool:
    """明日火曜 is worked out from today."""
    return any(
        one.unit is Unit.DAYS_AHEAD and 0 <= here.value.start - one.end <= 1
        for one in here.passage.values
    )


def _is_shifted(here: Placed, other: Value, given: Given) -> bool:
    """9時半に着く for being 30分 late for 9時, or for a journey of several legs."""
    apart = abs(here.value.amount - other.amount)
    legs = [one.value.amount for one in given.values if one.value.unit is Unit.MINUTES]
    if here.value.unit is Unit.TIME and len(legs) > 1 and sum(legs) == apart:
        return True
    return here.value.unit is Unit.TIME and any(
        (one.value.unit, one.value.amount) == (Unit.MINUTES, apart)
        and DELAY.match(one.following)
        and not any(map(one.value.agrees, here.passage.values))
        for one in given.values
    )


def _to_replace_if_derived(here: Placed, rival: Placed, given: Given) -> float:
    """Many a slip is also some sum of the prompt's figures."""
    value, other = here.value, rival.value
    counted = any(one.unit is Unit.COUNT and given.has(one) for one in here.passage.values)
    multiple = counted and other.amount and value.amount % other.amount == 0
    parts = [one.value.amount for one in given.values if _same_measure(value, one.value)]
    total = value.unit is Unit.COUNT and len(parts) > 1 and sum(parts) == value.amount
    if (
        given.required
        or given.is_a_sum_to_do
        or multiple
        or total
        or INCREMENT.search(here.preceding)
    ):
        return inf
    # 3割で済む for 7割減る, and 20日まで for 3日間.
    if (
        value.unit is Unit.PERCENT
        and value.amount + other.amount == 100
        and here.after[:1] != rival.after[:1]
    ) or (other.unit is Unit.DAYS and value.unit is Unit.DATE):
        return inf
    if {value.unit, other.unit} == {Unit.DAYS, Unit.MONTHS}:
        return inf
    if value.unit not in QUANTITIES:
        return (
            inf
            if (value.unit is Unit.WEEKDAY and _follows_a_day(here))
            or _is_shifted(here, other, given)
            else SAME_PLACE
        )
    if EXCESS.match(here.following):
        return inf
    if WORKED_OUT.search(here.passage.plain):
        return SAME_PHRASE
    # No words compare with those of a foreign prompt.
    return 0 if given.situation.foreign and _same_measure(value, other) else SAME_PLACE
