"""What kind of act a word names. That decides whether お/ご〜する can be right for it."""

from jasocial.layers.honorific.forms import ADORNS, STEM

# Acts with no one to receive them, so that お/ご〜する has no one to raise: ご利用する.
UNDIRECTED = (
    "利用|使用|使う|使い|乗車|乗る|乗り|搭乗|入場|入館|入室|入会|参加|出席|欠席|来場|来店|来社|来校|"
    "購入|求める|求め|買う|記入|入力|登録|応募|予約|申し込み|閲覧|視聴|受講|宿泊|帰る|帰り|"
    "帰宅|戻る|戻り|出発|到着|出張|読む|読み|飲む|食べる|座る|掛ける&'掛け|考える|考え|決める|選ぶ|"
    "選び|決め|買い|飲み|座り|"
    "理解|了承|了解|承認|検討|判断|安心|注意|留意|遠慮|容赦|覧|活用|署名|捺印|押印|確認|"
    "受け取り|試す|試し|楽しむ|楽しみ|集まる|集まり|越す|越し|気付く|気付き|着席|退職|査収|指導|教示|"
    "探す|探し|過ごす|過ごし|'停め|入る|入り|召し上がる|泊まる|泊まり|下りる|通る|休憩|"
    "分かる|分かり|喫煙|飲食|撮影|駐車|入店|来館|受験|受診|退室|退席|同伴|観覧|鑑賞|履修|聴講|帰国|出社|出勤"
)
# The writer is commonly said to do these for the reader too: 私がご確認します.
EITHER_WAY = (
    "確認|予約|登録|記入|入力|検討|読む|読み|受け取り|選ぶ|選び|指導|理解|考える|考え|探す|探し"
)
# お/ご may only adorn these, so that anyone can be said to do them.
ADORNED = f"{ADORNS}|電話|食事|一緒|馳走|付き合い|手伝い|手伝う|弁当|出掛け|邪魔|世話|試し|披露目"
PREFIXED = f"御 !{ADORNED} {STEM}"
"""お/ご and a stem, before する, できる or される."""
