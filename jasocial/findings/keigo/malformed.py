"""`malformed`: a form that keigo does not have."""

from jasocial.findings.keigo.acts import EITHER_WAY, PREFIXED, UNDIRECTED
from jasocial.findings.keigo.conjugation import verb_of
from jasocial.findings.keigo.people import Who
from jasocial.findings.keigo.rule import Fix, Rule, Site, Why, verb, words
from jasocial.findings.keigo.subject import REACH
from jasocial.layers.honorific.pattern import Pattern, Slot
from jasocial.morphology import Token, tokenize
from jasocial.tags import Honorific, Kind


def _why(ja: str, en: str) -> Why:
    return Why(Kind.MALFORMED, ja, en)


SARERU = _why(
    "謙譲語の「お・ご〜する」に「れる」を付けても、尊敬語にはなりません。",
    "お/ご〜する is humble, and adding れる does not make it respectful.",
)
DEKIRU = _why(
    "「お・ご〜できる」は謙譲語の可能形で、相手の動作には使えません。",
    "お/ご〜できる is the potential of a humble form, so it cannot be the reader's act.",
)
NO_NARU = _why(
    "尊敬語にするには「お・ご〜になる」の形が要ります。",
    "The respectful form needs its になる.",
)
EXTRA_SA = _why(
    "五段動詞の使役は「せる」で、「さ」が余分です（さ入れ言葉）。",
    "This verb takes せる, so the さ is one too many.",
)
NO_RA = _why(
    "可能の「られる」から「ら」が抜けています（ら抜き言葉）。",
    "The potential られる has lost its ら.",
)
EXTRA_RE = _why(
    "すでに可能形の動詞に「れ」が余分です（れ足す言葉）。",
    "The verb is already potential, so the れ is one too many.",
)
SHOP_TALK = _why(
    "接客の場の言い回し（いわゆるバイト敬語）で、敬語の形ではありません。",
    "This is shop-counter speech, which only sounds like keigo.",
)
THING_COPULA = _why(
    "「ございます」は相手を高めません。人には「いらっしゃる」を使います。",
    "ございます raises no one; a person takes いらっしゃる.",
)
# Verbs in their own right, whose させる is sound: 済まさせていただく.
ENDS_IN_SU = (
    "動かす|済ます|乾かす|沸かす|減らす|鳴らす|散らす|飛ばす|照らす|励ます|驚かす|悩ます|"
    "交わす|澄ます|凝らす|漏らす|暮らす|浮かす|ずらす|回す|生かす|活かす|伸ばす|延ばす|果たす|"
    "満たす|晴らす|慣らす|明かす|冷ます|覚ます|任す|増やす|冷やす|燃やす|話す|離す|渡す|正す|"
    "出す|貸す|探す|表わす|現わす|表す|現す|壊す|成す|こなす|もたらす|費やす|促す|致す|目指す|"
    "差す|指す|負かす|溶かす"
)
A_ROW = tuple(kana + "さ" for kana in "かがたなばまらわ")
HANDED_OVER = (
    "資料|書|録|書類|データ|ファイル|レポート|原稿|論文|釣り|商品|コーヒー|メニュー|リスト|表|案|"
    "スライド|図面|写真|サンプル|地図|名簿|カタログ|パンフレット|レジュメ|伝票|会計|茶|控え|レシート|"
    "品|日程|請求|名刺|荷物"
)
IS_HANDED_OVER = Slot(HANDED_OVER)
SHOWN = Pattern("此方|添付|以下|下記|別紙 ファイル|資料? が|#読点")
AS_FOLLOWS = Slot("以下|下記")
BEING = Pattern("て 居る")
IF = Slot("と&#接続助詞|'たら|'なら")
# What a thing does turn into, or turn out to be.
RESULTS = (
    "参考|勉強|励み|助け|頼り|気|世話|基準|原因|必要|対象|変更|中止|延期|無料|有料|問題|負担|土台|"
    "基|元|切っ掛け|根拠|証拠|前提|課題|鍵|決め手|理由|契機|目安|手掛かり|役|力|助かる|迷惑|以降|"
    "初めて|初|長文"
)
CHOSEN = Slot("#形容詞|#連体詞|の")
IS_EITHER_WAY = Slot(EITHER_WAY)


def _noun(site: Site) -> str:
    return site.words[site.first].surface + site.stem()


def sareru(site: Site) -> Fix | None:
    # お話しされる is widely read as お話 with される.
    if site.words[site.first + 1].lemma in ("話す", "話"):
        return None
    if site.words[site.first + 1].lemma in ("存知", "存じる"):
        return site.as_verb(_noun(site) + "でいらっしゃる", site.before(BEING))
    return site.as_verb(_noun(site) + ("になる" if site.plain_verb() else "なさる"))


def dekiru(site: Site) -> Fix | None:
    subject = site.subject.who if site.subject else None
    if subject is Who.WRITER or (subject is None and Who.WRITER in site.line.people):
        return None
    invites = site.asks or site.line.mentions("から|より|希望|好き|自由|何方")
    if IS_EITHER_WAY.at(site.words, site.first + 1) and not (subject is Who.READER or invites):
        return None
    return site.as_verb(_noun(site) + "いただける")


def dekiru_asked(site: Site) -> Fix | None:
    """Any act at all, once the reader is named as the one who can: 部長はお待ちできますか."""
    subject = site.subject
    if not (subject and subject.who is Who.READER and subject.direct and site.asks):
        return None
    return None if Who.WRITER in site.line.people else site.as_verb(_noun(site) + "いただける")


def extra_sa(site: Site) -> Fix | None:
    stem = site.words[site.first]
    # Sudachi splits it as 読ま|させ or as 読まさ|せ.
    written = stem.surface + ("さ" if site.words[site.first + 1].lemma == "させる" else "")
    own_su = not {stem.lemma, written[:-1] + "す"}.isdisjoint(ENDS_IN_SU.split("|"))
    if not written.endswith("ささ") and (own_su or not written.endswith(A_ROW)):
        return None
    return site.as_verb(written[:-1] + "せる")


def _consonant_stem(word: Token) -> bool:
    return tokenize(word.lemma)[-1].pos[4].startswith("五段")


def no_ra(site: Site) -> Fix | None:
    """Sudachi gives 見れる the lemma 見る. Among friends the short form is ordinary speech."""
    word = site.words[site.first]
    doubled = word.base.endswith("れれる")
    if not word.base.endswith("れる") or word.lemma[-1] != "る":
        return None
    if word.lemma.endswith("れる") and not doubled:
        return None
    if not (site.scene.upward or Honorific.POLITE in site.line.tags.honorifics):
        return None
    stem = word.base.removesuffix("れる")
    vowel_stem = verb_of(stem) == stem + "る" or word.lemma == "来る"
    if not vowel_stem or _consonant_stem(word):
        return None
    return site.as_verb(stem + "られる")


def no_ra_split(site: Site) -> Fix | None:
    """Sudachi has no entry for a longer one such as 仕上げれる, and splits it."""
    formal = site.scene.upward or Honorific.POLITE in site.line.tags.honorifics
    if not formal or site.words[site.first + 1].lemma not in ("れる", "られる"):
        return None
    return site.as_verb(site.words[site.first].surface + "られる")


def extra_re(site: Site) -> Fix | None:
    """Sudachi takes 行けれ for the conditional of the potential 行ける."""
    word = site.words[site.first]
    if not (word.surface.endswith("れ") and _consonant_stem(word)):
        return None
    return site.as_text(word.surface[:-1]) if len(word.surface) > len(word.lemma) else None


def no_ra_misread(site: Site) -> Fix | None:
    """Sudachi takes 信じれ for a conditional, which ます cannot follow."""
    word = site.words[site.first]
    if not word.surface.endswith("れ") or _consonant_stem(word) or word.lemma == "為る":
        return None
    return site.as_text(word.surface[:-1] + ("" if word.lemma == "出来る" else "られ"))


def naru_for_desu(site: Site) -> Fix | None:
    """こちらが資料になります, where nothing turns into anything."""
    if site.line.mentions(f"ば|来年|来月|今後|最後|最終|新た|場合|{RESULTS}"):
        return None
    earlier = range(max(0, site.first - REACH), site.first)
    shown = site.follows(SHOWN)
    listed = site.line.mentions("此方|添付|以下") and IS_HANDED_OVER.at(site.words, site.first - 1)
    points = AS_FOLLOWS.at(site.words, site.first - 3) or AS_FOLLOWS.at(site.words, site.first - 4)
    if not (
        listed or points or (shown and not (site.subject and site.subject.who is not Who.THING))
    ):
        return None
    return None if any(IF.at(site.words, index) for index in earlier) else site.as_text("です")


def vague_hou(site: Site) -> Fix | None:
    # A案のほう and 新しい資料のほう choose one of two.
    chooses = site.line.mentions("より|先|どちら|案") or CHOSEN.at(site.words, site.first - 2)
    person = site.scene.cast.who(site.words, site.first) is not Who.THING
    return None if chooses or person else site.as_text("を")


def past_for_present(site: Site) -> Fix | None:
    recalls = site.line.mentions("先日|昨日|先週|前回|以前|先程|本当") or any(
        word.lemma == "た" for word in site.words[max(0, site.first - 12) : site.first]
    )
    return None if recalls else site.as_text("よろしいでしょうか")


def name_as_a_gift(site: Site) -> Fix:
    return site.as_verb("を伺える" if site.words[site.stop - 1].lemma == "出来る" else "を伺う")


def person_with_gozaru(site: Site) -> Fix | None:
    who = site.scene.cast.who(site.words, site.first)
    return site.as_verb("でいらっしゃる") if site.asks and who in (Who.READER, Who.GUEST) else None


RULES = [
    Rule(f"{PREFIXED} 為る れる", SARERU, sareru,
         "会議室をご利用されますか。", "会議室をご利用なさいますか。"),
    Rule("御覧 為る れる", SARERU, verb("ご覧になる"),
         "資料はご覧されましたか。", "資料はご覧になりましたか。"),
    Rule(f"御 {UNDIRECTED} は|も? 出来る", DEKIRU, dekiru,
         "回送車にはご乗車できません。", "回送車にはご乗車いただけません。"),
    Rule("御 持つ|申す 帰る|込む は|も? 出来る", DEKIRU, dekiru,
         "辞書はお持ち込みできません。", "辞書はお持ち込みいただけません。"),
    Rule("御 待つ|待ち|持つ|持ち|発表|対応|回答|調整|同席 出来る", DEKIRU, dekiru_asked,
         "先生は少しお待ちできますか。", "先生は少しお待ちいただけますか。"),
    Rule("御覧 出来る", DEKIRU, verb("ご覧いただける"),
         "どなたでもご覧できます。", "どなたでもご覧いただけます。"),
    Rule("御覧 為る !れる|せる", NO_NARU, verb("ご覧になる"),
         "資料をご覧してください。", "資料をご覧になってください。"),
    Rule("御 #動詞|求め|使い|分かり 易い|難い", NO_NARU,
         lambda site: Fix(site.first, site.stop - 1, _noun(site) + "になり"),
         "お求めやすい価格です。", "お求めになりやすい価格です。"),
    Rule("#五段&#未然形 させる|せる (て)", EXTRA_SA, extra_sa,
         "明日は休まさせていただきます。", "明日は休ませていただきます。"),
    Rule("#動詞&#下一段", NO_RA, no_ra,
         "資料が見れません。", "資料が見られません。"),
    Rule("#下一段|#上一段 'れる|'れ", NO_RA, no_ra_split,
         "明日までに仕上げれると思います。", "明日までに仕上げられると思います。"),
    Rule("#動詞&#仮定形 (ます|ない|ず)", NO_RA, no_ra_misread,
         "その話は信じれません。", "その話は信じられません。"),
    Rule("#動詞&#仮定形 (ます|ない)", EXTRA_RE, extra_re,
         "明日なら行けれます。", "明日なら行けます。"),
    Rule("(#普通名詞|#名詞的) 'に 成る&'なり 'ます !か|と", SHOP_TALK, naru_for_desu,
         "こちらが議事録になります。", "こちらが議事録です。"),
    Rule(f"({HANDED_OVER}) 'に 成る て おる 'ます !か|と", SHOP_TALK, naru_for_desu,
         "こちらが見積書になっております。", "こちらが見積書です。"),
    Rule("御 時間|都合|予定|体調|名前|会計|支払い|注文|質問|飲み物 の 方 は|#読点? "
         "(宜しい|大丈夫|御座る|如何|#数詞)",
         SHOP_TALK, lambda site: Fix(site.first + 2, site.stop, "は"),
         "お時間のほうは大丈夫でしょうか。", "お時間は大丈夫でしょうか。"),
    Rule(f"({HANDED_OVER}) の 方 を|#読点 (御|#サ変可能|送る)", SHOP_TALK, vague_hou,
         "資料のほうをお送りします。", "資料をお送りします。"),
    Rule(f"({HANDED_OVER}) の 方 (御|#サ変可能|送る)", SHOP_TALK, vague_hou,
         "資料のほうお持ちしました。", "資料をお持ちしました。"),
    Rule("(#普通名詞|#名詞的) の 'ほう を|#読点? (御|#サ変可能|#副詞可能)",
         SHOP_TALK, vague_hou, "会議室のほう、予約いたしました。", "会議室を予約いたしました。"),
    Rule("(確認|対応|検討|返信|記入|連絡|準備) の 方 を|#読点? (宜しく|御) (御|願う)", SHOP_TALK,
         vague_hou, "ご確認の方お願いします。", "ご確認をお願いします。"),
    Rule("(此方|彼方|突き当たり|右手|左手) 'に 成る&'なり 'ます !か|と", SHOP_TALK, words("です"),
         "受付はあちらになります。", "受付はあちらです。"),
    Rule("御 名前|宛て名|住所 様", SHOP_TALK,
         lambda site: site.as_text(site.line.written(site.first, site.stop - 1)),
         "お名前様をお書きください。", "お名前をお書きください。"),
    Rule("宜しい た です か", SHOP_TALK, past_for_present,
         "会議は三時でよろしかったでしょうか。", "会議は三時でよろしいでしょうか。"),
    Rule("(円) から (御) (預かる)", SHOP_TALK, words("を"),
         "一万円からお預かりします。", "一万円をお預かりします。"),
    Rule("(名前|番号|住所|先) を 頂戴 出来る|為る", SHOP_TALK, name_as_a_gift,
         "お名前を頂戴できますか。", "お名前を伺えますか。"),
    Rule("'ます 'です", SHOP_TALK, words("ます"),
         "承知しておりますです。", "承知しております。"),
    Rule("'ませ 'ん 'です (#句点)", SHOP_TALK, words("ません"),
         "問題ございませんです。", "問題ございません。"),
    Rule("成る程 です ね", SHOP_TALK, words("おっしゃる通りです"),
         "なるほどですね。", "おっしゃる通りです。"),
    Rule("'で 御座る", THING_COPULA, person_with_gozaru,
         "佐藤様でございますか。", "佐藤様でいらっしゃいますか。"),
]  # fmt: skip
