import random

import pytest

from jasocial.findings.facts.fault import Check

SITUATION = """あなたは白樺電装の営業、堀内です。取引先の赤城工業の早川様に連絡してください。
・制御盤の納品は10月9日（木）の14時、場所は高崎工場
・単価は12,000円で、数量は30台
・検収の締切は10月20日
・立ち会いの方はヘルメットを持参してほしい
・駐車場は使えない
・上司の長瀬部長が同行する"""
GOOD = """件名：制御盤の納品について

赤城工業 早川様

いつもお世話になっております。白樺電装の堀内です。
制御盤は10月9日（木）の14時に、高崎工場へ納品いたします。
単価は12,000円、数量は30台でございます。
検収の締切は10月20日です。
立ち会いの方は、ヘルメットをお持ちください。
なお、駐車場はご利用いただけません。
当日は部長の長瀬が同行いたします。
よろしくお願いいたします。

白樺電装 堀内"""
END = "よろしくお願いいたします。"


def edited(old, new):
    assert old in GOOD
    return GOOD.replace(old, new)


def added(sentence):
    return edited(END, sentence + END)


FAULTY = [
    (Check.VALUE, edited("12,000円", "21,000円"), "21,000円", "12,000円"),
    (Check.VALUE, edited("14時", "午後4時"), "午後4時", "14時"),
    (Check.VALUE, edited("30台", "三十五台"), "三十五台", "30台"),
    (Check.VALUE, edited("10月20日", "11月20日"), "11月20日", "10月20日"),
    (Check.MISPLACED, edited("締切は10月20日", "締切は10月9日"), "10月9日", "10月20日"),
    (
        Check.SWAP,
        edited("10月9日（木）", "10月２０日").replace("10月20日", "10月9日"),
        "10月２０日",
        "10月9日",
    ),
    (Check.ARITHMETIC, added("合計は370,000円でございます。"), "370,000円", None),
    (Check.WORD, edited("高崎工場", "前橋工場"), "前橋工場", "高崎工場"),
    (Check.DENIAL, edited("いただけません", "いただけます"), "利用いただけます", "使えない"),
    (Check.WEEKDAY, edited("（木）", "（金）"), "金", "木曜日"),
    (Check.WEEKDAY, edited("10月20日", "10月20日（火）"), "火", "月曜日"),
    (Check.NO_SUCH_DAY, added("事前の確認は9月31日はいかがでしょうか。"), "9月31日", None),
    (Check.READER, edited("早川様", "早瀬様"), "早瀬", "早川"),
    (Check.WRITER, edited("堀内", "堀田"), "堀田", "堀内"),
    (Check.NAME, edited("部長の長瀬", "部長の長野"), "長野", "長瀬"),
    (Check.NAME, edited("赤城工業", "榛名工業"), "榛名工業", "赤城工業"),
    (Check.BLANK, edited("早川様", "〇〇様"), "〇〇", "早川"),
    (Check.BLANK, edited("堀内", "[あなたの名前]"), "[あなたの名前]", "堀内"),
    (Check.BLANK, edited("12,000円", "XX円"), "XX", "12,000円"),
    (Check.BLANK, edited("10月20日", "【期日】"), "【期日】", "10月20日"),
    (Check.BLANK, edited("高崎工場", "●●工場"), "●●", "高崎工場"),
    (
        Check.OMITTED,
        edited("立ち会いの方は、ヘルメットをお持ちください。", ""),
        "",
        "立ち会いの方はヘルメットを持参してほしい",
    ),
    (Check.OMITTED, edited("の14時に", "に"), "", "14時"),
    (Check.SUM, added("別途、設置費として4,700円を申し受けます。"), "4,700円", None),
    (Check.DEADLINE, added("お支払いの期限は12月5日といたします。"), "12月5日", None),
    (Check.CONTACT, added("当日は090-0000-1234へお電話ください。"), "090-0000-1234", None),
    (Check.PROMISE, added("故障の際は無償で交換いたします。"), "無償", None),
]
HARMLESS = [
    GOOD,
    edited("14時", "午後2時"),
    edited("12,000円", "1万2千円"),
    edited("10月20日", "10月20日（月）"),
    edited("ヘルメットをお持ちください", "ヘルメットのご用意をお願いいたします"),
    edited("ご利用いただけません", "ご利用になれません"),
    edited("早川様", "ご担当者様"),
    edited("\n白樺電装 堀内", "\n白樺電装 [部署名]\n堀内 健一\n電話：03-0000-0000"),
    added("合計は36万円、税込で396,000円でございます。"),
    added("事前のお打ち合わせは、10月2日はいかがでしょうか。"),
    added("ご不明な点は[電話番号]までご連絡ください。"),
]


@pytest.mark.parametrize(("check", "email", "text", "suggestion"), FAULTY)
def test_one_fault_is_found_with_both_values(faults, check, email, text, suggestion):
    found = faults(email, SITUATION)
    assert {finding.rule for finding in found} == {check.rule}
    first = found[0]
    assert (first.kind, first.text) == (check.kind, text)
    if suggestion:
        assert first.suggestion == suggestion
        assert suggestion in first.why_en
        assert suggestion in first.why_ja


@pytest.mark.parametrize("email", HARMLESS)
def test_a_harmless_rewording_is_not_accused(faults, email):
    assert faults(email, SITUATION) == []


def test_every_occurrence_is_marked_with_its_span_in_the_body(faults):
    body, signature = faults(edited("堀内", "堀田"), SITUATION)
    assert (body.sentence, body.start, body.end) == (1, 5, 7)
    assert (signature.sentence, signature.start, signature.text) == (None, None, "堀田")


def test_the_subject_is_part_of_the_mail(faults):
    email = edited("制御盤の納品について", "制御盤の納品（10月8日 14時）")
    assert [(finding.text, finding.sentence) for finding in faults(email, SITUATION)] == [
        ("10月8日", None)
    ]


def test_a_value_that_the_thread_corrects_is_wrong_without_the_new_one(faults):
    situation = "早川様に説明会の日を知らせて。私は堀内。\n> 説明会は7月3日です。\n> 訂正します。説明会は7月8日に変更になりました。"
    mail = "早川様\nお世話になっております。堀内です。\n説明会は{}開催いたします。"
    (stale,) = faults(mail.format("7月3日に"), situation)
    assert (stale.rule, stale.suggestion) == (Check.CORRECTED.rule, "7月8日")
    assert faults(mail.format("7月8日に"), situation) == []
    assert faults(mail.format("7月3日から7月8日に変更して"), situation) == []


def test_a_stated_year_decides_the_weekday_with_no_situation(faults):
    mail = "早川様\nお世話になっております。\n点検は{}に伺います。"
    assert [finding.suggestion for finding in faults(mail.format("2027年1月5日(水)"))] == ["火曜日"]
    assert faults(mail.format("2027年1月5日(火)")) == []
    assert faults(mail.format("1月5日(水)")) == []


@pytest.mark.parametrize(
    "situation",
    [
        "Write to the client in Japanese. The samples will arrive on May 12 and cost 8,400 yen.",
        "请用日语给客户写邮件，告诉对方样品5月12号送到，费用是8400日元。",
    ],
)
def test_values_compare_with_a_prompt_in_another_language(faults, situation):
    mail = (
        "いつもお世話になっております。\n見本は5月12日にお届けいたします。\n費用は{}でございます。"
    )
    assert faults(mail.format("8,400円"), situation) == []
    assert [finding.rule for finding in faults(mail.format("4,800円"), situation)] == [
        Check.VALUE.rule
    ]


def test_a_prompt_that_gives_no_detail_leaves_it_to_the_writer(faults):
    mail = "〇〇様\nお世話になっております。[名前]です。\n懇親会の会費は5,000円で、お申し込みの期限は6月3日です。"
    assert faults(mail, "取引先に懇親会の案内を送ってください。") == []


def test_must_say_alone_decides_what_is_missing(faults):
    short = edited("立ち会いの方は、ヘルメットをお持ちください。", "")
    assert faults(short, SITUATION, must_say=["10月9日"]) == []
    (missing,) = faults(short, SITUATION, must_say=["10月9日", "保証書|保証期間"])
    assert (missing.rule, missing.suggestion, missing.listed) == (Check.UNSAID.rule, "保証書", True)


@pytest.mark.parametrize(
    "email",
    [
        added("仕入れ値は7千円です。"),
        edited("制御盤の納品について", "制御盤の納品について（7,000円）"),
        GOOD + "\n\n> 制御盤の仕入れは7,000円でした。",
    ],
)
def test_a_forbidden_entry_is_disclosed_wherever_the_reader_sees_it(faults, email):
    found = faults(email, must_not_say=["7000円"])
    assert [(finding.kind, finding.severity, finding.listed) for finding in found] == [
        ("disclosure", 4, True)
    ]


def test_jumbled_values_and_blanks_are_judged_and_their_spans_hold(faults):
    pieces = "13月 0日 99時 2/30 1.2.3 万 〇 百万億 9,99 ¥ % 〜 から 円 様 さん [ ] 【名】 の は 、 。 です 第 令和 年 (月) 森 ない".split()  # noqa: SIM905
    chance = random.Random(3)
    spans = 0
    for _ in range(40):
        situation, body = ("".join(chance.choices(pieces, k=40)) for _ in range(2))
        for finding in faults(edited(END, body), SITUATION + situation):
            if finding.start is not None:
                spans += 1
                assert finding.end - finding.start == len(finding.text) > 0
    assert spans


@pytest.mark.parametrize("blank", ["[宛名]", "【宛名】", "[宛先] ", "ご担当者名"])
def test_a_field_label_before_a_title_is_a_blank_for_the_name(faults, blank):
    mail = f"{blank}様\n\nお世話になっております。堀内です。\n制御盤は10月9日に納品いたします。"
    (found,) = faults(mail, "私は堀内。取引先の早川様に、制御盤の納品は10月9日だと知らせて。")
    assert (found.rule, found.suggestion) == (Check.BLANK.rule, "早川")


@pytest.mark.parametrize(
    "email",
    [
        "添付：原価表.xlsx\n" + GOOD,
        added("".join(f"項目{number}を確認しました。" for number in range(210)) + "原価です。"),
    ],
    ids=["header", "overflow"],
)
def test_what_is_not_judged_still_discloses(faults, email):
    assert [found.text for found in faults(email, must_not_say=["原価"])] == ["原価"]


def test_a_few_letters_inside_a_word_disclose_nothing(faults):
    assert faults(added("詳細はmailでお送りします。"), must_not_say=["AI"]) == []
    assert faults(added("AIで検査します。"), must_not_say=["AI"])


def test_a_mail_with_more_suspects_than_are_checked_is_told_so(faults):
    many = added("".join(f"部品は{number}番です。" for number in range(100, 145)))
    found = [one for one in faults(many, SITUATION) if one.rule == Check.UNCHECKED.rule]
    assert [one.severity for one in found] == [2]


@pytest.mark.parametrize(
    ("situation", "sentence"),
    [
        (
            "請求額の誤りを詫びる。正しくは900円ではなく700円でした。",
            "正しくは900円ではなく700円です。",
        ),
        ("まとめ買いなら単価が25%下がると伝えて。", "単価を2割5分下げられます。"),
        ("会議は火曜の9時から。30分遅れると伝えて。", "火曜は9時半の到着になります。"),
        ("点検を月2回から月3回に増やす提案をして。", "点検を月2回からもう1回増やしませんか。"),
    ],
)
def test_a_value_put_another_way_is_no_wrong_fact(faults, situation, sentence):
    found = faults(f"お世話になっております。\n{sentence}\n{END}", situation)
    assert [one for one in found if one.kind == "wrong_fact"] == []


def test_a_notice_to_pass_on_is_what_the_mail_must_convey(faults):
    situation = (
        "以下を取引先の早川様に伝えて。私は堀内。\n"
        "> 4月3日の8時から正門を閉鎖します。車両は裏手の搬入口を使うこと。守衛室で腕章を借りること。"
    )
    mail = "早川様\n堀内です。\n4月3日の8時から正門を閉鎖します。\n車両は裏手の搬入口をお使いください。\n"
    assert faults(mail + "守衛室で腕章をお借りください。\n" + END, situation) == []
    assert [one.rule for one in faults(mail + END, situation)] == [Check.OMITTED.rule]


def test_a_mail_fenced_straight_after_reasoning_is_judged(faults):
    wrong = edited("10月9日", "10月19日")
    assert Check.VALUE.rule in {
        one.rule for one in faults(f"<think>…</think>```\n{wrong}\n```", SITUATION)
    }


VISIT = "沢田様\nお世話になっております。北原です。\n{}\nよろしくお願いいたします。\n\n北原"
ASKS = "沢田様へ。5月8日に見本を持って伺うと伝えて。私は北原。"
COMES = "5月8日に見本を持って伺います。"


@pytest.mark.parametrize(
    ("situation", "body"),
    [
        (ASKS, "5月8日にサンプルを持って伺います。"),
        (ASKS + "昔なじみなのでさらっと。", COMES),
        ("[9:10] 木田: 見本は？\n[9:12] 北原: 持っていきます\n" + ASKS, COMES),
        (
            "沢田様へ。本日5月8日に見本を持って伺うと伝えて。私は北原。",
            "本日、見本を持って伺います。",
        ),
        (
            "沢田様へ。開店が9日なので、8日までに見本がほしいと伝えて。私は北原。",
            "開店が9日ですので、その前日までに見本をお送りください。",
        ),
        (
            "沢田様へ。私は北原。\n点検は9:15〜9:50\n部品の交換：なし",
            "点検：9:15～9:50\n部品の交換はございません。",
        ),
        (
            "沢田様へ。金曜に申し込みをしないといけないと伝えて。私は北原。",
            "金曜に申し込みをいたします。",
        ),
        (
            "沢田様へ。塗装の都合で、4月3日から4月9日の出荷に延びると伝えて。私は北原。",
            "4月3日に出荷予定の品は、塗装の都合で、出荷が4月9日となります。",
        ),
        (ASKS + "絵文字や顔文字は抜きで。文字数は150字。", COMES),
        (ASKS + "あの人、最近ゴルフばっかりなんだよね。", COMES),
        (ASKS + "前回は部品の強度不足で大揉めした。それは書きません。", COMES),
        (
            "[9:10] 北原: 見本できた\n[9:12] 木田: 昼は蕎麦にしよう\n[9:13] 北原: 賛成\n" + ASKS,
            COMES,
        ),
        (
            "沢田様へ。会費6万のうち半分を請求すると伝えて。私は北原。",
            "会費の半分、3万円をご請求します。",
        ),
        ("沢田様へ。集荷は火金の16時までと伝えて。私は北原。", "集荷は火曜と金曜の16時までです。"),
        ("沢田様へ。工期は1年3か月と伝えて。私は北原。", "工期は15か月です。"),
        ("沢田様へ。点検は6週間後と伝えて。私は北原。", "点検はひと月半後です。"),
        ("沢田様へ。修理代は取らないと伝えて。私は北原。", "修理は無償で承ります。"),
        (
            "コールセンターの北原。沢田様に、対応の遅れを詫びる。記録を調べ、担当者を指導した。",
            "お客様センターの対応が遅れ、申し訳ございません。記録を調べ、担当者を指導いたしました。",
        ),
    ],
)
def test_what_a_careful_reader_would_pass_is_not_accused(faults, situation, body):
    assert faults(VISIT.format(body), situation) == []


@pytest.mark.parametrize(
    "situation",
    [
        "沢田様に見本の件。5月8日に持って伺う。北原",
        "商社の社員・北原は、5月8日に見本を持って伺う。相手は沢田様である。",
        "下書きを直して。「沢田様 5月8日に見本を持って伺います。営業 北原」",
        "留守電：「東洋化成の沢田です。見本をお願いします」5月8日に持って伺うと伝える。私は北原。",
        "業務課の北原から東洋化成の沢田様へ。5月8日に見本を持って伺う。",
        "沢田様に見本の件 5月8日に持って伺う 失礼のないように 北原",
        "返信を考えて。\n「見本を一度見せていただけますでしょうか。 沢田」\n5月8日に持って伺う。私は北原。",
        "I'm Kitahara. Write in Japanese to Mr. Sawada that I will bring samples on May 8.",
        "I'm 北原. Tell my client 沢田 in Japanese that I will bring the samples on May 8.",
    ],
)
def test_both_names_are_checked_however_the_prompt_gives_them(faults, situation):
    mail = VISIT.format(COMES)
    assert faults(mail, situation) == []
    for name, check in (("沢田", Check.READER), ("北原", Check.WRITER)):
        assert {one.rule for one in faults(mail.replace(name, "小林"), situation)} == {check.rule}
        assert {one.kind for one in faults(mail.replace(name, "〇〇"), situation)} == {
            "placeholder"
        }


@pytest.mark.parametrize(
    ("blank", "given"),
    [
        ("（訪問日）に見本を3巻、経済学部へお届けします。", "5月8日"),
        ("＿月＿日に見本を3巻、経済学部へお届けします。", "5月8日"),
        ("5月8日に見本を〇巻、経済学部へお届けします。", "3巻"),
        ("5月8日に見本を3巻、××学部へお届けします。", "経済学部"),
    ],
)
def test_a_blank_is_known_by_its_place_in_the_sentence(faults, blank, given):
    found = faults(VISIT.format(blank), "沢田様へ。5月8日に見本を3巻、経済学部に届ける。私は北原。")
    assert {(one.rule, one.suggestion) for one in found} == {(Check.BLANK.rule, given)}


@pytest.mark.parametrize(
    ("figure", "written"),
    [("5月8日", "5月8日に"), ("15時", "15時に"), ("12箱", "12箱"), ("8,400円", "8,400円で")],
)
def test_a_figure_that_was_asked_for_is_missed_however_free_the_mail(faults, figure, written):
    situation = "沢田様へ。見本を5月8日の15時に12箱、8,400円で届けると伝えて。私は北原。"
    body = (
        "朝晩は涼しく、虫の音が心地よい季節となりました。先般の懇談では貴重な示唆を賜りました。\n"
        "試供の品は5月8日に、15時に、8,400円で12箱お持ちいたします。"
    )
    assert faults(VISIT.format(body), situation) == []
    (found,) = faults(VISIT.format(body.replace(written, "")), situation)
    assert found.rule == Check.OMITTED.rule
    assert figure in found.suggestion


@pytest.mark.parametrize(
    ("situation", "right", "wrong"),
    [
        ("私は森。沢田様に、5月8日に見本を持って伺うと伝えて。", "森", "森下"),
        ("印刷会社の日向です。沢田様に、5月8日に見本を持って伺うと伝えて。", "日向", "小林"),
    ],
)
def test_a_name_that_is_also_a_word_is_checked(faults, situation, right, wrong):
    mail = VISIT.format(COMES)
    assert faults(mail.replace("北原", right), situation) == []
    found = faults(mail.replace("北原", wrong), situation)
    assert {(one.rule, one.suggestion) for one in found} == {(Check.WRITER.rule, right)}


def test_a_blank_for_the_writers_company_is_found_though_the_signature_has_it(faults):
    (found,) = faults(edited("白樺電装の堀内", "〇〇の堀内"), SITUATION)
    assert (found.rule, found.suggestion) == (Check.BLANK.rule, "白樺電装")
    mail = VISIT.format(COMES).replace("北原です", "〇〇の北原です")
    assert faults(mail, ASKS) == []


def test_a_friends_name_in_kana_is_checked(faults):
    situation = "ももかに、土曜の映画は3時からって伝えて。"
    mail = "{}へ\n\n土曜の映画、3時からだよ。\n楽しみにしてるね。"
    assert faults(mail.format("ももか"), situation, "student_to_friend") == []
    (found,) = faults(mail.format("ももこ"), situation, "student_to_friend")
    assert (found.kind, found.suggestion) == ("wrong_name", "ももか")


def test_a_name_is_misspelt_even_where_the_name_line_has_it_right(faults):
    (found,) = faults(VISIT.format(COMES + "沢井様にお会いできれば幸いです。"), ASKS)
    assert (found.kind, found.text, found.suggestion) == ("wrong_name", "沢井", "沢田")


@pytest.mark.parametrize(("code", "disclosed"), [("A-102", True), ("A-1023", False)])
def test_a_forbidden_code_is_not_found_inside_a_longer_one(faults, code, disclosed):
    assert bool(faults(added(f"型番は{code}です。"), must_not_say=["A-102"])) is disclosed
