"""--tone-model, with a classifier so small that its ONNX is written here."""

import json
import math
import struct

import pytest
from planted import shared_project
from program import fire_json

LOGITS = {"[CLS]": (0, 0), "[SEP]": (0, 0), "[UNK]": (0, 0), "good": (0, 6), "bad": (6, 0)}
FLOAT, INT64 = 1, 7


def field(number, value):
    """One field of a protocol buffer, whose numbers and lengths are below 2 ** 14."""
    if isinstance(value, int):
        return bytes([number << 3, value])
    data = value.encode() if isinstance(value, str) else value
    return bytes([number << 3 | 2, len(data) & 127 | 128, len(data) >> 7]) + data


def tensor(name, kind):
    return field(1, name) + field(2, field(1, field(1, kind)))


def write_classifier(folder, labels, logits=LOGITS):
    """It looks up each token's logits; FIRE averages them."""
    values = struct.pack(f"<{2 * len(logits)}f", *(x for pair in logits.values() for x in pair))
    table = field(1, len(logits)) + field(1, 2) + field(2, FLOAT) + field(8, "table")
    node = field(1, "table") + field(1, "input_ids") + field(2, "logits") + field(4, "Gather")
    graph = field(1, node) + field(2, "tone") + field(5, table + field(9, values))
    graph += field(11, tensor("input_ids", INT64)) + field(12, tensor("logits", FLOAT))
    (folder / "model.onnx").write_bytes(field(1, 8) + field(7, graph) + field(8, field(2, 17)))
    (folder / "vocab.txt").write_text("\n".join(logits))
    (folder / "config.json").write_text(json.dumps({"id2label": dict(enumerate(labels))}))


def evaluate(folder, labels):
    write_classifier(folder, labels)
    (folder / "outputs.csv").write_text(
        "reference,text,rating\nx,good,5\nx,good,4\nx,bad,4\nx,bad,1\nx,good,3\n"
    )
    return fire_json("evaluate", "--outputs", folder / "outputs.csv", "--tone-model", folder)


def test_agreement_is_over_positive_and_negative_predictions(tmp_path):
    report = evaluate(tmp_path, ["LABEL_0", "LABEL_1"])
    found = report["systems"]["outputs"]
    assert [found["tone_positive"], found["tone_negative"]] == pytest.approx([2 / 3, 1])
    assert found["tone_agreement"] == 3 / 4
    assert [5, round(1 / (1 + math.exp(-2)), 3), "positive"] in report["tones"]


def test_the_classes_are_known_by_their_names(tmp_path):
    assert (
        evaluate(tmp_path, ["POSITIVE", "NEGATIVE"])["systems"]["outputs"]["tone_agreement"] == 0.25
    )


def test_the_classifier_reads_the_held_out_reviews_in_place_of_the_extractor(tmp_path):
    """This one finds nearly every passage positive, so always saying praise is right."""
    write_classifier(tmp_path, ["NEGATIVE", "POSITIVE"], {**LOGITS, "[UNK]": (0, 9), "bad": (0, 9)})
    report = fire_json("evaluate", shared_project(), "--no-refits", "--tone-model", tmp_path)
    ours = report["systems"]["fire"]
    assert ours["claim_praise"] < 0.8 and ours["claim_praise_outside"] == 1
    assert ours["claim_lead"] > 0 > ours["claim_lead_outside"]
    assert "Be careful" in report["verdict"]["headline"]
