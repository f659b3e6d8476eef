"""`double_honorific`: one class of keigo twice on one word."""

from jasocial.findings.keigo.rule import Fix, Rule, Site, Why, verb
from jasocial.layers.honorific.forms import BECOMES, STEM
from jasocial.layers.honorific.pattern import Slot
from jasocial.tags import Kind

RESPECTFUL_TWICE = Why(
    Kind.DOUBLE_HONORIFIC,
    "すでに尊敬語である語に「れる」を重ねた二重敬語です。",
    "The verb is already respectful, and れる makes it so twice.",
)
HUMBLE_TWICE = Why(
    Kind.DOUBLE_HONORIFIC,
    "すでに謙譲語である語に「お・ご」を重ねた二重敬語です。",
    "The verb is already humble, and お or ご makes it so twice.",
)
# One becomes these, so that れる is the only honorific: ご病気になられた.
STATES = (
    f"{BECOMES}|#形状詞|#形状詞可能|病気|担当|一緒|縁|専門|父|母|祖父|祖母|隣|手隙|手すき|一人|年|"
    "医者|客|弟子|仲間|友達|夫婦"
)
ACTION = Slot("#動詞|#サ変可能|心配|苦労|満足|安心|存知")


def without_reru(site: Site) -> Fix:
    return site.as_verb(site.line.written(site.first, site.stop - 2) + "なる")


def if_an_act(site: Site) -> Fix | None:
    acts = site.words[site.first + 1] in ACTION or site.plain_verb()
    return without_reru(site) if acts else None


def if_in_charge(site: Site) -> Fix | None:
    """ご担当になられた方 may have become the 担当; what lasts, or is yet to come, is an act."""
    acts = site.ending[:1] == ["て"] or (site.modifies and not site.ending)
    return without_reru(site) if acts or site.words[site.first - 1].surface == "を" else None


def without_prefix(site: Site) -> Fix:
    return site.as_text(site.line.written(site.first + 1, site.stop))


RULES = [
    Rule(
        f"御 !{STATES} {STEM} 'に 成る れる",
        RESPECTFUL_TWICE,
        if_an_act,
        "先生がお読みになられた本です。",
        "先生がお読みになった本です。",
    ),
    Rule(
        "御 案内|報告|相談|連絡|挨拶|提案|回答|返信|依頼|支払い|届ける|渡す|勧め 'に 成る れる",
        RESPECTFUL_TWICE,
        without_reru,
        "先生がご提案になられた方法です。",
        "先生がご提案になった方法です。",
    ),
    Rule(
        "御 担当 'に 成る れる",
        RESPECTFUL_TWICE,
        if_in_charge,
        "先生がご担当になられている授業です。",
        "先生がご担当になっている授業です。",
    ),
    Rule(
        "御覧|お出掛け 'に 成る れる",
        RESPECTFUL_TWICE,
        without_reru,
        "資料はご覧になられましたか。",
        "資料はご覧になりましたか。",
    ),
    Rule(
        "仰る れる",
        RESPECTFUL_TWICE,
        verb("おっしゃる"),
        "先生がおっしゃられた通りです。",
        "先生がおっしゃった通りです。",
    ),
    Rule(
        "いらっしゃる れる",
        RESPECTFUL_TWICE,
        verb("いらっしゃる"),
        "何時にいらっしゃられますか。",
        "何時にいらっしゃいますか。",
    ),
    Rule(
        "召し上がる れる",
        RESPECTFUL_TWICE,
        verb("召し上がる"),
        "昼食は召し上がられましたか。",
        "昼食は召し上がりましたか。",
    ),
    Rule(
        "下さる れる",
        RESPECTFUL_TWICE,
        verb("くださる"),
        "先生がくださられた本です。",
        "先生がくださった本です。",
    ),
    Rule(
        "為さる れる",
        RESPECTFUL_TWICE,
        verb("なさる"),
        "先生は出席なさられますか。",
        "先生は出席なさいますか。",
    ),
    # After a particle, なされる is the passive of なす: 決定がなされた.
    Rule(
        "(#サ変可能|御覧|どう|如何|ゆっくり) 'なさ れる",
        RESPECTFUL_TWICE,
        verb("なさる"),
        "先生はご出席なされますか。",
        "先生はご出席なさいますか。",
    ),
    Rule(
        "(#サ変可能|御覧|どう|如何) 'なされ|'なされる (#助動詞|#助詞|#名詞)",
        RESPECTFUL_TWICE,
        verb("なさる"),
        "先生がご退職なされたと聞きました。",
        "先生がご退職なさったと聞きました。",
    ),
    Rule(
        "(を) 'なさ れる",
        RESPECTFUL_TWICE,
        verb("なさる"),
        "どうかご無理をなされないでください。",
        "どうかご無理をなさらないでください。",
    ),
    Rule(
        "御 拝見|拝読|拝受|拝聴|拝借|拝察|頂戴 (為る|致す|申す)",
        HUMBLE_TWICE,
        without_prefix,
        "資料をご拝見しました。",
        "資料を拝見しました。",
    ),
    Rule(
        "御 承る|頂く|賜る 為る|致す",
        HUMBLE_TWICE,
        lambda site: site.as_verb(site.words[site.first + 1].base),
        "ご依頼をお承りしました。",
        "ご依頼を承りました。",
    ),
]
