"""Small dense layers. The sums run in a fixed order, so every machine gets the same numbers."""

from __future__ import annotations

from typing import Any

import cython
from cython import address, declare, pointer

# isort: off
from cython.cimports.libc.math import exp, log
from cython.cimports.tingpai.nets.layout import Layer


def bind_layer(
    layer: pointer[Layer], tensors: Any, name: Any, inputs: cython.int, outputs: cython.int
) -> cython.int:
    """Point a layer at arrays, which the caller must keep alive."""
    weights = declare("const float[:, ::1]", tensors[f"{name}.weight"])
    bias = declare("const float[::1]", tensors[f"{name}.bias"])
    if (len(weights), len(weights[0]), len(bias)) != (inputs, outputs, outputs):
        raise ValueError(f"the layer {name} is not {inputs} by {outputs}")
    layer.weights = cython.cast(cython.p_float, address(weights[0, 0]))
    layer.bias = cython.cast(cython.p_float, address(bias[0]))
    layer.inputs = inputs
    layer.outputs = outputs
    return 0


def run_layer(
    layer: pointer[Layer], values: cython.p_float, out: cython.p_float, rectify: cython.bint
) -> cython.void:
    start_layer(layer, out)
    feed_layer(layer, 0, layer.inputs, values, out)
    if rectify:
        rectify_all(out, layer.outputs)


def start_layer(layer: pointer[Layer], out: cython.p_float) -> cython.void:
    for place in range(layer.outputs):
        out[place] = layer.bias[place]


def feed_layer(
    layer: pointer[Layer],
    first: cython.int,
    count: cython.int,
    values: cython.p_float,
    out: cython.p_float,
) -> cython.void:
    """Add the share of some of the inputs. Most are zero, and the rest go four at a time."""
    starts = declare("int[1028]")
    factors = declare("float[1028]")
    width: cython.int = layer.outputs
    weights: cython.p_float = layer.weights
    size: cython.int = 0
    for index in range(count):
        starts[size] = (first + index) * width
        factors[size] = values[index]
        size += values[index] != 0
    for index in range(size, size + 3):
        starts[index] = 0
        factors[index] = 0
    for index in range(0, size, 4):
        a, b, c, d = factors[index], factors[index + 1], factors[index + 2], factors[index + 3]
        row_a = cython.cast(cython.p_float, address(weights[starts[index]]))
        row_b = cython.cast(cython.p_float, address(weights[starts[index + 1]]))
        row_c = cython.cast(cython.p_float, address(weights[starts[index + 2]]))
        row_d = cython.cast(cython.p_float, address(weights[starts[index + 3]]))
        for place in range(width):
            out[place] += (a * row_a[place] + b * row_b[place]) + (
                c * row_c[place] + d * row_d[place]
            )


def rectify_all(values: cython.p_float, count: cython.int) -> cython.void:
    zero: cython.float = 0
    for place in range(count):
        values[place] = values[place] if values[place] > zero else zero


def logistic(odds: cython.double) -> cython.double:
    return 1 / (1 + exp(-odds))


def log_odds(chance: cython.double) -> cython.double:
    return log(chance / (1 - chance))
