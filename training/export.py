"""The student as an ONNX graph, for one text at a time, and its vocabulary.

Vectors and weights are bytes, which makes the file small and the products fast. Weights use seven
bits: with eight, processors without VNNI would saturate their sums, and read differently.
"""

from pathlib import Path

import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

import outputs
from examples import tokenizer
from student import DILATIONS, Student

# Phones type these, and the training text has none.
TYPESET_MARKS = {"’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "—": "-", "…": ".", "•": "-"}


class Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def name_of(self, value: str | Tensor | list[int]) -> str:
        if isinstance(value, str):
            return value
        name = f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(torch.as_tensor(value).numpy(), name))
        return name

    def add(self, operator: str, *inputs: str | Tensor | list[int], **attributes: int) -> str:
        name, names = f"node{len(self.nodes)}", [self.name_of(one) for one in inputs]
        self.nodes.append(helper.make_node(operator, names, [name], None, **attributes))
        return name

    def floats(self, integers: str) -> str:
        return self.add("Cast", integers, to=TensorProto.FLOAT)

    def linear(self, values: str, layer: nn.Linear, reach: int = 0) -> str:
        """With a reach, of each piece beside those so far before and after it.

        ONNX Runtime fuses the last four steps into one."""
        small, scale, zero = (f"{values}_{part}" for part in ("bytes", "scale", "zero"))
        self.nodes.append(helper.make_node("DynamicQuantizeLinear", [values], [small, scale, zero]))
        if reach:
            padded = self.add("Pad", small, [0, reach, 0, 0, reach, 0], zero)
            before = self.add("Slice", padded, [0], [-2 * reach], [1])
            after = self.add("Slice", padded, [2 * reach], [2**31], [1])
            small = self.add("Concat", before, small, after, axis=2)
        weights, scales = quantize(layer.weight.detach(), 63)
        no_offsets = torch.zeros_like(scales, dtype=torch.int8)
        sums = self.floats(self.add("MatMulInteger", small, weights.T, zero, no_offsets))
        scaled = self.add("Mul", sums, self.add("Mul", scale, scales))
        return self.add("Add", scaled, layer.bias.detach())


def quantize(rows: Tensor, largest: int) -> tuple[Tensor, Tensor]:
    scales = rows.abs().amax(1) / largest
    return (rows / scales[:, None]).round().to(torch.int8), scales


def piece_vectors(student: Student) -> Tensor:
    vectors: Tensor = student.embed(student.features).detach()
    number = tokenizer().convert_tokens_to_ids
    for typeset, plain in TYPESET_MARKS.items():
        vectors[number(typeset)] = vectors[number(plain)]
    return vectors


def graph_of(student: Student) -> Graph:
    graph = Graph()
    vectors, scales = quantize(piece_vectors(student), 127)
    states = graph.add(
        "Mul",
        graph.floats(graph.add("Gather", vectors, "input_ids")),
        graph.add("Gather", scales[:, None], "input_ids"),
    )
    for layer, reach in zip(student.layers, DILATIONS, strict=True):
        states = graph.add("Add", states, graph.add("Relu", graph.linear(states, layer, reach)))
    graph.linear(states, student.head)
    return graph


def export(student: Student, folder: Path) -> None:
    graph = graph_of(student)
    pieces = helper.make_tensor_value_info("input_ids", TensorProto.INT64, [1, "length"])
    rows = helper.make_tensor_value_info(
        graph.nodes[-1].output[0], TensorProto.FLOAT, [1, "length", outputs.WIDTH]
    )
    body = helper.make_graph(graph.nodes, "tagger", [pieces], [rows], graph.constants)
    model = helper.make_model(body, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
    onnx.save(model, folder / "tagger.onnx")
    vocabulary = tokenizer().convert_ids_to_tokens(range(len(student.features)))
    (folder / "vocab.txt").write_text("\n".join(vocabulary) + "\n")
