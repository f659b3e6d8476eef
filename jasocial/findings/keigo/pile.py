"""`over_polite`: a pile of させていただく. One or two are ordinary courtesy."""

from collections import Counter
from collections.abc import Iterator

from jasocial.findings.keigo.fix import Objection, as_verb
from jasocial.layers.acts.predicate import Predicate
from jasocial.layers.acts.scene import Scene
from jasocial.layers.honorific.pattern import Table

BY_LEAVE = Table([("#動詞 せる|させる て 頂く", None)])
# Careful mails use it twice, and a long one more often; it wears from the third in a short space.
FEWEST = 3
SENTENCES_TO_ONE = 2


def piled_up(scene: Scene) -> Iterator[Objection]:
    """One finding, on the last use that could simply be dropped."""
    sites = [
        Predicate(line, first, stop)
        for line in scene.lines
        for _, first, stop in line.matches(BY_LEAVE)
    ]
    if len(sites) < FEWEST:
        return
    crowded = max(Counter(site.line.index for site in sites).values()) >= FEWEST
    if not crowded and len(sites) * SENTENCES_TO_ONE < len(scene.lines):
        return
    # 〜させていただけますか does ask for leave.
    site = next((s for s in reversed(sites) if s.words[s.stop - 1].base[-1] == "く"), None)
    if site:
        verb = site.words[site.first]
        fix = as_verb(site, "いたす" if verb.lemma in ("為る", "来る") else verb.base)
        yield Objection.at("pile-of-leave", site.line, fix)
