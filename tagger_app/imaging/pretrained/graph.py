"""Writes an ONNX graph one operator at a time."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from onnx import helper, numpy_helper

Weights = NDArray[np.float32]
Value = str  # the name of a tensor in the graph

INPUT = "input"
_RUNTIME_DOMAIN = "com.microsoft"
_RUNTIME_OPERATORS = {"DynamicQuantizeMatMul", "FastGelu"}


class Affine(NamedTuple):
    """A linear layer, with a row of `weight` for each output, or a norm's gain and offset."""

    weight: Weights
    bias: Weights


class Graph:
    def __init__(self, input_type: type[np.generic], input_shape: Sequence[int]) -> None:
        element = helper.np_dtype_to_tensor_dtype(np.dtype(input_type))
        self._input = helper.make_tensor_value_info(INPUT, element, input_shape)
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def __call__(self, operator: str, *inputs: Value | ArrayLike, **attributes: Any) -> Value:
        """Add an operator. An input that is no `Value` becomes a constant."""
        return self.several(1, operator, *inputs, **attributes)[0]

    def several(
        self, outputs: int, operator: str, *inputs: Value | ArrayLike, **attributes: Any
    ) -> list[Value]:
        """Add an operator with this many outputs."""
        names = [f"{operator}{len(self._nodes)}.{number}" for number in range(outputs)]
        values = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        domain = _RUNTIME_DOMAIN if operator in _RUNTIME_OPERATORS else ""
        self._nodes.append(helper.make_node(operator, values, names, domain=domain, **attributes))
        return names

    def constant(self, value: ArrayLike) -> Value:
        array = np.asarray(value)
        name = f"constant{len(self._constants)}"
        typed = array.astype(np.float32) if array.dtype == np.float64 else array
        self._constants.append(numpy_helper.from_array(typed, name))
        return name

    def serialised(self, output: Value) -> bytes:
        result = helper.make_empty_tensor_value_info(output)
        graph = helper.make_graph(self._nodes, "tower", [self._input], [result], self._constants)
        versions = [helper.make_opsetid("", 20), helper.make_opsetid(_RUNTIME_DOMAIN, 1)]
        model = helper.make_model(graph, opset_imports=versions, ir_version=9)
        content: bytes = model.SerializeToString()
        return content
