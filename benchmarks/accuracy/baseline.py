"""The baseline: tf-idf of character 1- to 3-grams and logistic regression, on the train split."""

from collections.abc import Sequence
from typing import Any

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier

from jasocial.layers.function import choose
from jasocial.tags import Honorific, Tag
from jasocial_training.agreement import FIELDS, Item, figures
from jasocial_training.corpus import LabelledMail

Labelled = list[tuple[str, list[Tag]]]


def baseline_figures(train: Sequence[LabelledMail], test: Sequence[LabelledMail]) -> Any:
    return figures(
        {field: _predict(field, _rows(field, train), _rows(field, test)) for field in FIELDS}
    )


def _rows(field: str, mails: Sequence[LabelledMail]) -> Labelled:
    if field in ("standing", "role_pair"):
        return [
            (
                "\n".join([mail.addressee, *(sentence.text for sentence in mail.sentences)]),
                [mail.role_pair.standing if field == "standing" else mail.role_pair],
            )
            for mail in mails
        ]
    return [(f"^{s.text}$", getattr(s, field)) for mail in mails for s in mail.sentences]


def _predict(field: str, train: Labelled, test: Labelled) -> list[Item]:
    tags = list(FIELDS[field])
    grams = TfidfVectorizer(analyzer="char", ngram_range=(1, 3), binary=True, min_df=2)
    model = OneVsRestClassifier(
        LogisticRegression(C=30, solver="liblinear", class_weight="balanced", random_state=0)
    ).fit(
        grams.fit_transform([text for text, _ in train]),
        [[tag in own for tag in tags] for _, own in train],
    )
    items = []
    logits = model.decision_function(grams.transform([text for text, _ in test]))
    for (text, own), row in zip(test, logits, strict=True):
        if field in ("standing", "role_pair"):
            chosen = [tags[row.argmax()]]
        elif FIELDS[field] is Honorific:
            chosen = [tag for tag, logit in zip(tags, row, strict=True) if logit > 0]
        else:
            chosen = choose(tags, row)
        items.append(Item(mail="", text=text, labelled=[*own], predicted=[*chosen]))
    return items
