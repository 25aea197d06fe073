"""Builds an ONNX graph one operator at a time."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

# The name of a value in the graph, a constant, or None for an optional input that is left out.
Operand = str | Tensor | Sequence[int] | None
_RUNTIME = "com.microsoft"
_FUSED = {"DynamicQuantizeMatMul", "FusedMatMul", "Gelu", "MultiHeadAttention"}
# Seven bits, since full-range signed weights saturate on AVX2 without VNNI.
_LARGEST_WEIGHT = 64
# A table of so many bytes gets a file of its own, since git hosts refuse one of over 100 MB.
_KEPT_APART = 16_000_000


class Graph:
    def __init__(self) -> None:
        self._inputs: list[onnx.ValueInfoProto] = []
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []

    def input(self, name: str, kind: int, *width: int) -> str:
        """It has any number of rows."""
        self._inputs.append(helper.make_tensor_value_info(name, kind, [f"{name}_count", *width]))
        return name

    def optional_ids(self, name: str) -> str:
        """An input that a caller may leave out."""
        self._constants.append(numpy_helper.from_array(np.zeros(1, np.int64), name))
        return self.input(name, onnx.TensorProto.INT64)

    def __call__(self, operator: str, *operands: Operand, **attributes: Any) -> str:
        """Adds a node, and gives the name of its result."""
        result, names = f"t{len(self._nodes)}", [self.named(operand) for operand in operands]
        domain = _RUNTIME if operator in _FUSED else ""
        self._nodes.append(helper.make_node(operator, names, [result], domain=domain, **attributes))
        return result

    def halved(self, values: Tensor) -> str:
        """A constant kept in 16 bits, which ONNX Runtime widens once, on loading."""
        return self("Cast", values.half(), to=onnx.TensorProto.FLOAT)

    def linear(self, values: str, linear: nn.Linear) -> str:
        """In floating point, for maps too small or too near the output to be worth rounding."""
        return self("Gemm", values, self.halved(linear.weight.T), linear.bias)

    def rounded(
        self, values: str, weight: Tensor, bias: Tensor, usual: Tensor | None = None
    ) -> str:
        """A linear map in int8. What rounding adds to the `usual` input is taken off the bias."""
        scales = weight.abs().amax(1, keepdim=True) / _LARGEST_WEIGHT
        steps = (weight / scales).round()
        if usual is not None:
            bias = bias - (steps * scales - weight) @ usual
        return self(
            "DynamicQuantizeMatMul", values, steps.T.to(torch.int8), scales[:, 0], None, bias
        )

    def named(self, operand: Operand) -> str:
        """A constant is added to the graph, and gets a name."""
        if operand is None or isinstance(operand, str):
            return operand or ""
        values = np.asarray(operand.detach() if isinstance(operand, Tensor) else operand)
        self._constants.append(numpy_helper.from_array(values, f"c{len(self._constants)}"))
        return self._constants[-1].name

    def save(self, outputs: Mapping[str, str], path: Path) -> None:
        """`outputs` maps each public name to a result."""
        named = [helper.make_node("Identity", [value], [name]) for name, value in outputs.items()]
        declared = [helper.make_tensor_value_info(n, onnx.TensorProto.FLOAT, None) for n in outputs]
        graph = helper.make_graph(
            [*self._nodes, *named], path.stem, self._inputs, declared, self._constants
        )
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
        apart = path.with_suffix(".bin")
        apart.unlink(missing_ok=True)  # or it would be added to
        onnx.save(
            helper.make_model(graph, opset_imports=versions, ir_version=8),
            path,
            save_as_external_data=True,
            location=apart.name,
            size_threshold=_KEPT_APART,
        )
        if apart.exists():
            apart.chmod(path.stat().st_mode)  # onnx makes it for its owner alone
