"""Collect the text that is not part of the mail."""

from jasocial.mail.parts import AsideKind, SetAside


class Aside:
    """What the steps of one extraction have set aside so far."""

    def __init__(self) -> None:
        self._texts: dict[AsideKind, list[str]] = {}

    def add(self, kind: AsideKind, text: str) -> None:
        """Keep a text, unless it is blank."""
        if text := text.strip():
            self._texts.setdefault(kind, []).append(text)

    def parts(self) -> list[SetAside]:
        """One part for each kind, so that no output can make thousands."""
        return [SetAside(kind=kind, text="\n".join(texts)) for kind, texts in self._texts.items()]
