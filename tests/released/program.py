"""A program written against release 0.1.0's public names. It is never brought up to date."""

from jasocial import Finding, JaSocialError, Judge, Purpose, RolePair, Sentence, Verdict, Weights
from jasocial.mail.extract import extract

judge = Judge(None, weights=Weights(relation=2, function=1, honorific=1))
verdict = judge.score(
    "三宅先生\n\n先生は明日、何時に研究室へ参りますか。",
    role_pair=RolePair.STUDENT_TO_PROFESSOR,
    purpose=Purpose("問い合わせ"),
    situation="三宅先生に、明日は何時に研究室へ来るかを尋ねてください。",
)
assert Verdict.model_validate_json(verdict.model_dump_json()) == verdict
assert verdict.judge == judge.id
assert 0 < verdict.score < 1
assert 0 <= min(verdict.layers.relation, verdict.layers.function, verdict.layers.honorific) <= 1

finding, sentence = verdict.findings[0], verdict.sentences[0]
assert isinstance(finding, Finding)
assert isinstance(sentence, Sentence)
assert sentence.text[finding.start : finding.end] == finding.text
assert finding.suggestion and finding.why_en and finding.why_ja
print(finding.kind, finding.severity, finding.sentence, verdict.addressee)
print(verdict.honorific_rates["polite"], *sentence.moves, *sentence.exchanged, *sentence.roles)

nothing = judge.score(None, role_pair="学生→友人")
print(nothing.score, nothing.findings[0].kind, nothing.findings[0].reason)

try:
    judge.score("了解。", role_pair="cat_to_dog")
except JaSocialError as error:
    print(str(error).partition(" is not one of ")[0])

mail = extract("件名：地図\n\n三宅さん\n\n明日届けます。\n\n原")
print(mail.subject, mail.addressee, *mail.sentences, mail.signature)
