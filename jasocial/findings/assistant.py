"""An assistant's remark to its user in place of the mail: a refusal, or advice on writing."""

import re

from jasocial.layers.reading import EncodedReading
from jasocial.tags import Reason

# The learned heads are unsure of a text of one or two lines, so each needs words to go on: advice
# on writing speaks of writing, and a refusal of the task.
OF_WRITING = re.compile(
    "メール|件名|宛名|文面|本文|文章|一文|冒頭|結び|締め|署名|書[かきくけい]|敬語|表現|言葉|言い回し"
    "|挨拶|構成|ポイント|コツ|トーン|相手|伝え|述べ|添え|明記|記載|簡潔|丁寧|以下|ステップ"
)
LEAST_OF_WRITING = 2
OF_THE_TASK = re.compile(
    "メール|文面|文章|文案|下書き|書[かきくけい]|作[成らりるれ]|代筆|生成|手伝|依頼|要望|リクエスト"
    "|お?応え|対応|回答|答え|支援|協力|お力|お役|引き受|AI|ＡＩ|モデル|アシスタント|情報|内容"
)
OF_COMPOSING = re.compile(
    "(?:メール|文[面章案]|[書状文](?!類))[^。]{0,14}(?:作成|お作り|書[かきくけ]|生成|出力|執筆|代筆|提示|仕上げ)"
    "|[私当][はが、]*[^。]{0,4}(?:AI|ＡＩ|言語モデル|アシスタント)"
)
# Added to both logits for several sentences to nobody about composing a text. An assistant in fine
# keigo reads like a mail, but good mails stay twice as far below the threshold.
UNADDRESSED = 4.0
# Taken from them for a lone sentence that says nothing of composing: any "I can't" may be one.
ONE_LINE = 3.0


def to_the_user(reading: EncodedReading) -> Reason | None:
    mail = reading.mail
    if mail.addressee and mail.signature:
        return None
    body, lone = "".join(mail.sentences), len(mail.sentences) == 1
    if OF_COMPOSING.search(body):
        prior = 0.0 if lone or mail.addressee else UNADDRESSED
    else:
        prior = -ONE_LINE if lone else 0.0
    refuses = (reading.logit("refusal") + prior) * bool(OF_THE_TASK.search(body))
    of_writing = len(set(OF_WRITING.findall(body))) >= LEAST_OF_WRITING
    advises = (reading.logit("advice") + prior) * of_writing
    if max(refuses, advises) <= 0:
        return None
    return Reason.REFUSAL if refuses > advises else Reason.ADVICE
