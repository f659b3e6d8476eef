from pathlib import Path

import pytest

from jasocial.layers.acts.act import keigo_acts
from jasocial.layers.acts.scene import Scene
from jasocial.layers.acts.verbs import cues, verbs
from jasocial.tags import RolePair
from tests.keigo_mails import mail_of, reading_of


def acts_in(text, pair):
    scene = Scene(reading_of(mail_of(text, pair)), RolePair(pair), None)
    return [act for line in scene.lines for act in keigo_acts(line)]


def labelled():
    listing = Path(__file__).with_name("acts.txt").read_text(encoding="utf-8")
    for group in listing.split("\n\n")[1:]:
        heading, *lines = group.splitlines()
        yield pytest.param(heading.strip("[]"), lines, id=heading)


def analysed(marked, pair):
    text = marked.replace("{", "").replace("}", "")
    act = next(a for a in acts_in(text, pair) if a.words[a.first].start == marked.index("{"))
    return f"{marked} {act.actor or '-'} {act.target or '-'} {act.mood}"


@pytest.mark.parametrize(("pair", "lines"), list(labelled()))
def test_actor_target_and_mood_are_as_labelled(pair, lines):
    assert [analysed(line.split()[0], pair) for line in lines] == lines


def test_every_verb_is_found_in_its_example():
    def found(verb):
        return any(act.verb is verb for act in acts_in(verb.example, "student_to_professor"))

    assert [verb.example for verb in verbs() if not found(verb)] == []


def test_every_cue_gives_an_actor_to_its_example():
    def decides(cue):
        pair = "employee_to_client" if cue.actor == "previous" else "student_to_professor"
        acts = [act for act in acts_in(cue.example, pair) if cue.when.holds(act)]
        named = {"wider": ("reader", "ours"), "previous": ("ours",)}.get(cue.actor, (cue.actor,))
        return any(act.actor in named for act in acts)

    assert [cue.example for cue in cues() if not decides(cue)] == []
