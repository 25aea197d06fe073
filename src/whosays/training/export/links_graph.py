"""The frame model's `Links` as an ONNX graph.

Pairs far outnumber spans, so whatever can be done for a span is done before it is paired.
"""

from pathlib import Path

import torch
from onnx import TensorProto
from torch import nn

from whosays.pipeline.candidates import FEATURE_VALUES, PAIR_FEATURES
from whosays.training.export.graph import Graph
from whosays.training.frames.network import Links


def write_links(links: Links, path: Path) -> None:
    node = Graph()
    words = node.input("words", TensorProto.FLOAT, links.aimed.in_features)
    spans, pairs, aims = (
        _columns(node, name, width)
        for name, width in (("spans", 3), ("pairs", 2 + PAIR_FEATURES), ("aims", 3))
    )
    vectors = _span_vectors(node, links, words, spans)

    def paired(rows: list[str], one: nn.Linear, others: str, other: nn.Linear) -> tuple[str, str]:
        """The sum of two rows' first halves, and the product of their second halves."""
        half = one.out_features // 2
        added, multiplied = (
            [
                node("Gather", node.rounded(values, linear.weight[part], linear.bias[part]), row)
                for values, linear, row in ((vectors, one, rows[0]), (others, other, rows[1]))
            ]
            for part in (slice(half), slice(half, None))
        )
        return node("Add", *added), node("Mul", *multiplied)

    total, product = paired(pairs, links.pointing, vectors, links.pointed)
    joint = node("Add", total, node.rounded(product, links.product.weight, links.product.bias))
    tables = links.feature.weight.reshape(PAIR_FEATURES, FEATURE_VALUES, -1)
    for table, values in zip(tables, pairs[2:], strict=True):
        joint = node("Add", joint, node("Gather", table, values))
    total, product = paired(aims, links.aiming, words, links.aimed)
    placed = node("Gelu", node("Add", total, node("Gather", links.distance.weight, aims[2])))
    outputs = {
        "described": node.linear(vectors, links.describe),
        "related": node.linear(node("Gelu", joint), links.relate),
        "bounds": node.linear(node("Concat", placed, product, axis=1), links.bound),
    }
    node.save(outputs, path)


def _columns(node: Graph, name: str, width: int) -> list[str]:
    table = node.input(name, TensorProto.INT64, width)
    return [node("Gather", table, torch.tensor(column), axis=1) for column in range(width)]


def _span_vectors(node: Graph, links: Links, words: str, spans: list[str]) -> str:
    first, last, role = spans
    sums = node("CumSum", words, torch.tensor(0))
    opening, closing = node("Gather", words, first), node("Gather", words, last)
    after = node("Sub", node("Gather", sums, last), node("Gather", sums, first))
    count = node("Unsqueeze", node("Add", node("Sub", last, first), [1]), [1])
    mean = node("Div", node("Add", after, opening), node("Cast", count, to=TensorProto.FLOAT))
    ends = node.rounded(
        node("Concat", opening, closing, mean, axis=1), links.span.weight, links.span.bias
    )
    return node("Gelu", node("Add", ends, node("Gather", links.role.weight, role)))
