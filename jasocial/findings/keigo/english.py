"""Everyday English words, which a Japanese mail has its own words for."""

# Words of trades, such as commit, server or branch, are left out: engineers do write them.
_PAIRS = """
about:について absence:欠席 absent:欠席 accept:承諾 actually:実は advice:助言 afternoon:午後
again:再度 agenda:議題 already:すでに also:また always:いつも and:と announcement:お知らせ
answer:回答 anyway:ともかく apologies:お詫び apologize:お詫び apology:お詫び appointment:約束
appreciate:感謝 appreciated:ありがたい appreciation:感謝 approval:承認 arrange:手配
assignment:課題 assistance:お力添え attach:添付 attached:添付 attachment:添付 attend:出席
availability:ご都合 available:都合のつく because:なぜなら boss:上司 budget:予算 business:仕事
busy:多忙 but:しかし cancel:中止 careful:慎重 change:変更 check:確認 client:取引先
colleague:同僚 company:会社 complete:完了 condition:体調 conference:学会 confirm:確認
confirmation:確認 congratulations:おめでとうございます consider:検討 consideration:ご検討
contact:連絡 contract:契約 convenience:ご都合 convenient:好都合 cooperation:協力 customer:お客様
deadline:締切 dear:様 decide:決定 delay:遅れ department:部署 detail:詳細 details:詳細
difficult:困難 discuss:相談 discussion:議論 document:書類 documents:書類 effort:努力
enjoy:楽しむ estimate:見積もり evening:夕方 event:行事 everyone:皆様 exam:試験 excuse:失礼
experience:経験 explain:説明 family:家族 feedback:ご意見 fever:熱 finish:完了 friday:金曜日
friend:友人 grateful:ありがたい gratitude:感謝 great:すばらしい guidance:ご指導 happy:うれしい
health:健康 hello:こんにちは help:手助け helpful:有益 holiday:休日 homework:宿題 hope:希望
hospital:病院 however:しかし idea:考え important:重要 inconvenience:ご迷惑 inform:お知らせ
information:情報 interview:面接 invitation:招待 invoice:請求書 kindly:どうか kindness:ご親切
late:遅刻 later:後ほど lecture:講義 lunch:昼食 materials:資料 maybe:おそらく meeting:会議
mistake:誤り monday:月曜日 month:月 morning:朝 necessary:必要 office:事務所 opinion:意見
opportunity:機会 participate:参加 participation:参加 patience:ご辛抱 permission:許可
please:どうか possible:可能 postpone:延期 preparation:準備 prepare:準備 presentation:発表
problem:問題 professor:教授 progress:進捗 project:プロジェクト proposal:提案 question:質問
questions:質問 quickly:早く really:本当に reason:理由 regarding:について regards:敬具
reminder:念押し reply:返信 report:報告 request:依頼 reschedule:日程変更 research:研究
response:返答 result:結果 safety:安全 saturday:土曜日 schedule:予定 seminar:ゼミ send:送付
share:共有 sick:病気 sincere:心からの sincerely:敬具 situation:状況 soon:近いうちに
sorry:申し訳ありません student:学生 submission:提出 submit:提出 success:成功 suggestion:提案
sunday:日曜日 support:支援 teacher:先生 teamwork:協力 thank:ありがとうございます
thanks:ありがとうございます therefore:そのため thesis:論文 thursday:木曜日 today:本日
together:一緒に tomorrow:明日 tonight:今夜 trip:旅行 trouble:迷惑 tuesday:火曜日 understand:理解
understanding:ご理解 urgent:至急 vacation:休暇 very:とても wednesday:水曜日 week:週 weekend:週末
welcome:歓迎 wonderful:すばらしい yesterday:昨日
ability:能力 agree:同意 anxiety:不安 approach:方法 attitude:態度 benefit:利点 book:本 burden:負担
career:経歴 challenge:挑戦 chance:機会 classroom:教室 comment:意見 concern:懸念 cost:費用
dinner:夕食 draft:草稿 encouragement:励まし essay:作文 failure:失敗 favor:お願い
future:将来 gift:贈り物 goal:目標 good:良い grade:成績 graduation:卒業 honor:光栄 impact:影響
internship:インターン job:仕事 knowledge:知識 laboratory:研究室 lesson:授業 letter:手紙
procedure:手順 manager:上司 meal:食事 member:メンバー money:お金 nice:すてき
night:夜 notice:通知 paper:論文
party:懇親会 people:人々 place:場所 plan:計画 pleasure:喜び price:価格 purpose:目的
receive:受領 recommendation:推薦 respect:尊敬 room:部屋 sales:売上 scholarship:奨学金 school:学校
solution:解決策 speech:スピーチ staff:職員 strategy:戦略 study:勉強 summary:要約 team:チーム
theme:テーマ timing:時機 topic:題目 travel:旅行 university:大学 visit:訪問
bad:不調 class:授業 new:新規 day:日 now:今 yes:はい weather:天気 worry:心配 year:年
"""
JAPANESE_FOR = dict(pair.split(":") for pair in _PAIRS.split())
# These open or close an English mail, so a capital does not make them a name.
COURTESIES = frozenset(
    (
        "dear",
        "hello",
        "please",
        "regards",
        "sincerely",
        "sorry",
        "thank",
        "thanks",
        "however",
        "wishes",
    )
)
# No product or section of a paper is called by these.
NEVER_NAMES = frozenset(("meeting", "schedule", "deadline", "tomorrow", "yesterday", "appointment"))
# Terms of art that end like everyday abstract words.
_TERMS = """
attention function session version production development environment deployment instance
feature azure migration validation exception transaction extension option action comment
segmentation regression precision activation annotation augmentation inference fixture closure
archive drive native active table variable enable disable stable ansible unity security
issue branch server client bucket cluster container cache token cookie batch epoch loss layer log
master main slack zoom mail email online offline wiki chat cloud proxy port host node query script
shell source stack thread channel ticket sprint backlog label index header footer link page site
file folder drive sheet slide form user admin account password domain prompt baseline dataset
abstract introduction appendix figure
argument element document fragment sequence reference section expression application
"""
TERMS = frozenset(_TERMS.split())
# Two of these make a run of words a sentence rather than a term or a title.
_GRAMMAR = """
i you your we me my is are am be will would can could have it this that if to the for not let do
at as so
"""
GRAMMAR = frozenset(_GRAMMAR.split())
# Verbs that engineers write in English before する.
_JARGON = """
commit push pull merge rebase clone fork fetch checkout revert build deploy install import
export login logout ping grep ssh scp sudo make run test debug release review approve close open
update upgrade upload download join drop insert delete select mount kill restart reboot squash
stash lint sort dump parse print return call copy reset sync tag assign include load save fit
plot compile add apply start stop zip unzip post get put cherry pick mock fix fail pass skip
retry rename remove create init diff sleep wait lock unlock train tune
"""
JARGON = frozenset(_JARGON.split())
