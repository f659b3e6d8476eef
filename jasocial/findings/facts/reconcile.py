"""Whether the words around two unequal values say how one follows from the other."""

import re

from jasocial.findings.facts.given import Given
from jasocial.findings.facts.stance import BOUND
from jasocial.situation.context import Placed
from jasocial.situation.derived import TAX_RATES, days_between
from jasocial.situation.value import QUANTITIES, ROUNDING, Unit

# Each follows a value, perhaps past its weekday or its hour.
_PAST = r"(?:\(.\))?(?:の?[\d:時分半]{2,6})?"
LAST = re.compile(
    rf"{_PAST}(?:まで|いっぱい|末?(?:で|をもって|限り)|以[下前内]|未満|が最[終後]|締)"
)
FIRST = re.compile(rf"{_PAST}(?:分?から|より|以[降後上]|[にの]は?(?:戻|復帰|再開|出[社勤]))")
FRIDAY = 4
WEEKEND = 2
# After a round figure that the true one is under, or over.
UNDER = re.compile(f"{BOUND.pattern}|に(?:迫|届[かき]|近)|目前|まであと|以[内下][にで][収抑済]")
OVER = re.compile("を?(?:上回|突破|越)|台(?![数分])|の大台|もの|規模|少々|ちょっと")
WITH_TAX = re.compile("税込|込み")
TAX = re.compile("税")
WITHOUT_TAX = re.compile("税[抜別]|本体|[+]税|別途")
# Words that double or halve a figure.
TWOFOLD = re.compile("往復|片道|(?<![\\d三四五])倍|割り?勘|折半|半分|半額|ペア|両[方面日]")
EACH_BEFORE = re.compile(
    "(?:各.?|それぞれ|[あ当]たり|[1一][人名個本台泊回日]様?|ひとり"
    "|(?<![先今来])月[々額]?|単価)[はで、 ]?$"
)
FACTORS = frozenset((Unit.COUNT, Unit.MONTHS, Unit.DAYS))
PERIOD = re.compile(r"(?<![先今来昨毎\d])(半年|[年月週]|[1一]日)[間額々]?[にでは]?約?$")
GROSS = re.compile("(?:込み|含めて?|合わせて|全部|全体)[でのは]?$")
NET = re.compile("(?:実[働質]|正味|差し?引き?)[でのは]?$")
JOINS = re.compile("含め|入れて|加わ|加え|合わせて|除[いくき]|抜け")
EARLIER = re.compile("(?:ほど|程度|[くぐ]らい)?(?:早|前|繰り?上)")
LATER = re.compile("(?:ほど|程度|[くぐ]らい|だけ)?(?:遅|後|延|繰り?下|ずら|ずれ|伸|待)")
# Before a day or an hour that is placed by another.
BEFORE_IT = re.compile(r"(?:前[日夜週]?|前の[日晩週]|に先立[ちつ])[のは、 (]{0,2}$")
AFTER_IT = re.compile(r"(?:(?<![午最])後|翌[日朝週]?|明け|予備日|次回|順延)[のは、: (]{0,2}$")
BY = re.compile(r"(?:\(.\))?(?:[ご頃]ろ?)?までに")
DONE = re.compile(r"(?:\(.\))?に[^、。はを]{1,6}(?:た(?![いらめく])|んだ)")
PER = re.compile(r"[あ当]たり|ずつ|につき|様? ?[約¥]?\d[\d,.]*[万千]?円")
POINTS_AHEAD = re.compile("(?:次|以下|下記)の$")
POINTS = frozenset(("点", "つ"))
ITEM = re.compile("[、・]")


def reconciled(here: Placed, rival: Placed, given: Given, absent: set[Placed]) -> bool:
    """Whether both can be true. `absent` are the situation's values that the mail lacks."""
    if _counts_the_mail_itself(here, rival) or _is_a_rate(here, rival):
        return True
    if here.value.unit is not rival.value.unit:
        return False
    if here.value.unit in QUANTITIES and (
        _uses_up(here, rival, absent) or _has_another_basis(here, rival, given)
    ):
        return True
    return (
        _is_across_a_boundary(here, rival)
        or _is_placed_by(here, rival)
        or _is_moved(here, rival, given)
        or _is_a_true_bound(here, rival)
        or _differs_by_tax(here, rival)
        or _is_scaled(here, rival, given)
        or _counts_one_more(here, rival)
    )


def _counts_the_mail_itself(here: Placed, rival: Placed) -> bool:
    """The number of a list's item, or 予算、日程、体制の3点."""
    value = here.value
    if value.unit is Unit.NUMBER:
        return not here.preceding.strip("( ") and here.following.startswith((".", ")"))
    if value.label not in POINTS:
        return False
    listed = here.preceding.endswith("の") and len(ITEM.split(here.preceding)) == value.amount
    return listed or (
        value.label != rival.value.label and bool(POINTS_AHEAD.search(here.preceding))
    )


def _is_a_rate(here: Placed, rival: Placed) -> bool:
    """The 1 of ひとり2,000円 counts nobody."""
    one = here.value.unit is Unit.COUNT and here.value.amount == 1
    return one and bool(PER.match(here.following)) and not PER.match(rival.following)


def _uses_up(here: Placed, rival: Placed, absent: set[Placed]) -> bool:
    """2,000字 for 400字で5枚. A slip in one figure would have left the other in the mail."""
    operands = [
        one.value
        for one in absent
        if one.passage is rival.passage and one is not rival and one.value.unit in QUANTITIES
    ]
    amount, other = here.value.amount, rival.value.amount
    return rival in absent and any(
        other * one.amount == amount
        or (one.unit is Unit.COUNT and amount * one.amount == other)
        or (one.is_like(rival.value) and amount in (other + one.amount, abs(other - one.amount)))
        for one in operands
    )


def _has_another_basis(here: Placed, rival: Placed, given: Given) -> bool:
    """月4回 for 週1回, and a net figure for a gross one."""
    mine, theirs = PERIOD.search(here.preceding), PERIOD.search(rival.preceding)
    if mine and theirs and mine[1] != theirs[1]:
        return True
    return given.implies(here.value) and any(
        cue.search(one.preceding) and not cue.search(other.preceding)
        for cue, one, other in ((NET, here, rival), (GROSS, rival, here))
    )


def _ahead(here: Placed, rival: Placed) -> float:
    """How far the mail's value comes after the other, in days, minutes, months or the like."""
    value, other = here.value, rival.value
    if value.unit is Unit.DATE:
        return days_between(other, value)
    cycle = {Unit.WEEKDAY: 7, Unit.MONTH: 12}.get(value.unit)
    apart = value.amount - other.amount
    return (apart + cycle // 2) % cycle - cycle // 2 if cycle else apart


def _is_across_a_boundary(here: Placed, rival: Placed) -> bool:
    """16日から for 15日まで, and 17歳以下 for 18歳以上."""
    early, late = (rival, here) if _ahead(here, rival) > 0 else (here, rival)
    friday = early.value.unit is Unit.WEEKDAY and early.value.amount == FRIDAY
    weekend = friday or (early.value.unit is Unit.DATE and "(金)" in early.following[:3])
    next_to = _ahead(late, early) in (1, 1 + WEEKEND * weekend)
    return next_to and bool(LAST.match(early.following) and FIRST.match(late.following))


def _is_placed_by(here: Placed, rival: Placed) -> bool:
    """開店前の9時30分, 翌16日, and a deadline that comes after the day something was done."""
    if here.value.unit not in (Unit.DATE, Unit.TIME, Unit.WEEKDAY):
        return False
    if BY.match(here.following) and DONE.match(rival.following) and _ahead(here, rival) > 0:
        return True
    cue = AFTER_IT if _ahead(here, rival) > 0 else BEFORE_IT
    return bool(cue.search(here.preceding)) and not cue.search(rival.preceding)


def _is_moved(here: Placed, rival: Placed, given: Given) -> bool:
    """7月7日 for 6月30日 put off by a week, unless the prompt has the new day itself."""
    if here.value.unit is not Unit.DATE:
        return False
    ahead = _ahead(here, rival)
    cue = LATER if ahead > 0 else EARLIER
    return any(
        (one.value.unit, one.value.amount) == (Unit.DAYS, abs(ahead))
        and cue.match(one.following)
        and not any(map(one.value.agrees, here.passage.values))
        and "まま" not in here.following
        for one in given.values
    )


def _is_a_true_bound(here: Placed, rival: Placed) -> bool:
    """6万円を切る is true of 5万8千円, and 38度台 of 38.5度."""
    ahead = _ahead(here, rival)
    cue = UNDER if ahead > 0 else OVER
    near = here.value.unit in QUANTITIES and abs(ahead) <= ROUNDING * rival.value.amount
    return near and bool(cue.match(here.following)) and not cue.match(rival.following)


def _differs_by_tax(here: Placed, rival: Placed) -> bool:
    """The price with its tax or without, or the tax alone, where the mail says which."""
    if here.value.unit is not Unit.SUM:
        return False
    amount, other = here.value.amount, rival.value.amount
    return any(
        abs(amount - result) < 1 and cue.search(here.passage.plain)
        for rate in TAX_RATES
        for cue, result in (
            (WITH_TAX, other * (100 + rate) / 100),
            (WITHOUT_TAX, other * 100 / (100 + rate)),
            (TAX, other * rate / 100),
            (TAX, other * rate / (100 + rate)),
        )
    )


def _is_scaled(here: Placed, rival: Placed, given: Given) -> bool:
    """A multiple or a share, by a word such as 往復 or by a figure that says it is one."""
    low, high = sorted((here.value.amount, rival.value.amount))
    if here.value.unit not in QUANTITIES or not low:
        return False
    if high == 2 * low and TWOFOLD.search(rival.passage.plain):
        return True
    # 各2部 written as 各6部 is no product.
    return _is_each(here) != _is_each(rival) and any(
        one is not rival and one.value.unit in FACTORS and one.value.amount * low == high
        for one in given.values
    )


def _is_each(placed: Placed) -> bool:
    return bool(EACH_BEFORE.search(placed.preceding)) or placed.following.startswith("ずつ")


def _counts_one_more(here: Placed, rival: Placed) -> bool:
    """私を含め3名 for 私と部下2名."""
    people = here.value.label == rival.value.label == "人" and abs(_ahead(here, rival)) == 1
    return people and bool(JOINS.search(here.preceding)) and not JOINS.search(rival.preceding)
