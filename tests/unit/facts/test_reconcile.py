import pytest

FRAME = "私は宮下です。取引先の野口様に、{}と連絡してください。担当は変わりません。"

# What the prompt says, a sentence that is right, and the same sentence with a wrong value.
CASES = [
    ("店は2/9まで改装で休む", "改装のため、店は{}から営業します。", "2月10日", "2月12日"),
    ("新料金は4/1からになる", "旧料金は{}までです。", "3月31日", "3月21日"),
    ("入場は20歳以上に限る", "{}以下の方は入場できません。", "19歳", "15歳"),
    ("納期の5/28を1週間延ばしたい", "納期を{}に変更させてください。", "6月4日", "6月9日"),
    ("応募が523件あった", "{}を上回る応募がありました。", "500件", "550件"),
    ("点検料は税込22,000円だ", "点検料は{}（税別）です。", "20,000円", "21,000円"),
    ("運賃は片道760円だ", "運賃は{}です。", "1,520円", "1,620円"),
    ("48人を6組に分ける", "各組{}の6組に分けます。", "8人", "9人"),
    ("私と同僚3名で伺う", "私を含め{}で伺います。", "4名", "6名"),
    ("原稿は200字詰めで6枚ほしい", "原稿は{}でお願いします。", "1,200字", "1,500字"),
    ("天板は幅1.5mにする", "天板は幅{}にします。", "150cm", "15cm"),
    ("切替は26時に始める", "切替は{}に始めます。", "深夜2時", "深夜3時"),
    ("講演は質疑込みで50分、質疑は10分だ", "講演は{}、質疑は10分です。", "40分", "45分"),
]


def wrong(faults, told, sentence):
    found = faults(f"野口様\n\nお世話になっております。宮下です。\n{sentence}", FRAME.format(told))
    return [finding.text for finding in found if finding.rule == "fact.value"]


@pytest.mark.parametrize(("told", "sentence", "right", "slip"), CASES)
def test_a_value_that_follows_is_left_alone_and_its_slip_is_not(
    faults, told, sentence, right, slip
):
    assert wrong(faults, told, sentence.format(right)) == []
    assert wrong(faults, told, sentence.format(slip))


@pytest.mark.parametrize(
    ("told", "sentence"),
    [
        ("3/2に送った図面の返事がほしい", "図面について、3月19日までにお返事をください。"),
        ("8/6の訪問は別の日にしたい", "次の日程でご検討ください。\n・8月8日\n・8月12日"),
        ("清掃を週2回にしたい", "清掃を月8回にしたく存じます。"),
        ("花代6,000円を3人で出す", "花代は6,000円なので、ひとり2,000円です。"),
    ],
)
def test_a_value_of_something_else_is_left_alone(faults, told, sentence):
    assert wrong(faults, told, sentence) == []
