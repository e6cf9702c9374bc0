"""A student as the file that src/text/convnet/convnet.h describes, and its vocabulary.

Vectors and weights are bytes, which makes the file small and the products fast. Weights use seven
bits: with eight, the sum of two products would not fit in 16.
"""

import struct
from pathlib import Path

from torch import Tensor

from examples import tokenizer
from student import Student

# Phones type these, and the training text has none.
TYPESET_MARKS = {"’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "—": "-", "…": ".", "•": "-"}


def quantized(row: list[float], largest: int) -> bytes:
    """The row's bytes, and then their scale."""
    scale = max(map(abs, row)) / largest
    return struct.pack(f"<{len(row)}bf", *(round(value / scale) for value in row), scale)


def piece_vectors(student: Student) -> Tensor:
    vectors: Tensor = student.embed(student.features).detach()
    number = tokenizer().convert_tokens_to_ids
    for typeset, plain in TYPESET_MARKS.items():
        vectors[number(typeset)] = vectors[number(plain)]
    return vectors


def export(student: Student, path: Path) -> None:
    parts = [struct.pack(f"<{len(student.dilations)}I", *student.dilations)]
    for layer in [*student.layers, student.head]:
        for weights, bias in zip(layer.weight.tolist(), layer.bias.tolist(), strict=True):
            parts += [quantized(weights, 63), struct.pack("<f", bias)]
    parts += [quantized(vector, 127) for vector in piece_vectors(student).tolist()]
    path.write_bytes(b"".join(parts))


def export_vocabulary(path: Path) -> None:
    path.write_text("\n".join(tokenizer().convert_ids_to_tokens(range(len(tokenizer())))) + "\n")
