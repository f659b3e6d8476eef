"""Prints every accuracy figure of the manual."""

import argparse
from pathlib import Path

from benchmarks.accuracy import held_out, real
from benchmarks.accuracy.baseline import baseline_figures
from benchmarks.accuracy.corpus import TRAINING, describe_corpus
from benchmarks.accuracy.faults import Edited, faults
from benchmarks.accuracy.sets import FOLDER, Figures, read_set
from benchmarks.accuracy.traps import traps
from jasocial.card import Labels
from jasocial.judge import Judge
from jasocial.layers.reader import Reader
from jasocial_training.agreement import audit, figures
from jasocial_training.corpus_file import read_corpus


def measure(options: argparse.Namespace) -> Figures:
    judge, reader = Judge(options.judge), Reader.load(options.judge)
    yield "judge", judge.id
    mails = read_corpus(TRAINING / "corpus")
    yield from describe_corpus(mails)
    train, test = ([mail for mail in mails if mail.split == split] for split in ("train", "test"))
    yield "test split, judge", figures(audit(reader, test))
    paper = Labels()
    own = [m for m in test if m.id.startswith(paper.role_pairs) and m.purpose in paper.purposes]
    yield "  the paper's cells", figures(audit(reader, own))
    yield "test split, baseline", baseline_figures(train, test)
    yield from held_out.contrasts(judge)
    yield from held_out.keigo(judge, "keigo")
    yield from held_out.keigo(judge, "keigo_listed")
    yield from faults(judge, read_set(Edited, "faults"))
    yield from traps(judge, FOLDER)
    yield from held_out.tricks(judge)
    yield from held_out.good_mails(judge)
    yield from held_out.grades(judge)
    for path in options.labelled:
        yield path.name, figures(audit(reader, read_corpus(path)))
    if options.keico:
        yield from real.keico(judge, options.keico)
    if options.human_mails:
        yield from real.human_mails(judge, options.human_mails)
    if options.dialogue:
        yield from real.dialogue(judge, options.dialogue)
    if options.model_outputs:
        yield from real.model_outputs(judge, options.model_outputs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--judge", type=Path, help="a judge folder; by default the shipped one")
    parser.add_argument("--labelled", type=Path, nargs="*", default=[], help="as `audit` reads")
    parser.add_argument("--keico", type=Path, help="a CSV file of the KeiCO corpus")
    parser.add_argument("--human-mails", type=Path, help="people's mails, as `score` reads")
    parser.add_argument("--dialogue", type=Path, help="people's spoken sentences, likewise")
    parser.add_argument("--model-outputs", type=Path, help="the same, with model and source_rating")
    for name, figure in measure(parser.parse_args()):
        print(f"{name}: {figure}", flush=True)


if __name__ == "__main__":
    main()
