"""Rebuilds the tagger's weights. Each stage is kept in WORK, and is skipped if it is there."""

import argparse
from pathlib import Path

import torch

import dmaste
from examples import example_of
from export import export, export_vocabulary
from loop import stage
from student import BROAD, HARD, Student, piece_features, taught, train_student
from teacher import train_teacher

SOURCE = Path(__file__).parent.parent / "src"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dmaste", type=Path, help="the folder of DMASTE's files")
    parser.add_argument("work", type=Path, help="a folder for checkpoints")
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(1)

    texts = dmaste.labelled(args.dmaste, "train", "test")
    labelled = [example_of(text) for text in texts]
    dev = [example_of(text) for text in dmaste.labelled(args.dmaste, "dev")]
    teacher = stage(args.work / "teacher.pt", lambda: train_teacher(labelled, dev))
    features = stage(args.work / "features.pt", lambda: piece_features(teacher))
    read = stage(args.work / "taught.pt", lambda: taught(teacher, dmaste.unlabelled(args.dmaste)))
    lesson = labelled + read, dmaste.targets(texts), dev
    first = stage(args.work / "broad.pt", lambda: train_student(Student(features), BROAD, *lesson))
    last = stage(args.work / "hard.pt", lambda: train_student(first, HARD, *lesson))
    export(last, SOURCE / "extract/builtin/model/tagger.bin")
    export_vocabulary(SOURCE / "text/convnet/vocab.txt")


if __name__ == "__main__":
    main()
