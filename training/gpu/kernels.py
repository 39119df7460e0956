"""Triton kernels for boards of any shapes, whose cells lie end to end with their channels last.

A cell's link holds its board's columns above bit 8, and below that a bit for each tap that stays on
the board. Blocks are `width` channels wide, the power of two that holds them.
"""

import triton
import triton.language as tl


@triton.jit
def tap_step(links: tl.tensor, tap: tl.tensor) -> tl.tensor:
    """The taps are cells 1 to 7 of a 3x3 square."""
    return ((tap + 1) // 3 - 1) * (links >> 8) + (tap + 1) % 3 - 1


@triton.jit
def convolve(
    x: tl.tensor,
    links: tl.tensor,
    weight: tl.tensor,
    bias: tl.tensor,
    owners: tl.tensor,
    skip: tl.tensor,
    output: tl.tensor,
    slopes: tl.tensor,
    inputs: tl.constexpr,
    input_width: tl.constexpr,
    outputs: tl.constexpr,
    width: tl.constexpr,
    ceiling: tl.constexpr,
    activates: tl.constexpr,
    block: tl.constexpr,
) -> None:
    """`weight` runs by tap, input and output. With `owners`, each board has its own bias. `slopes`
    gets the derivative of the output by the sum."""
    cells = tl.program_id(0) * block + tl.arange(0, block)[:, None]
    sources, channels = tl.arange(0, input_width), tl.arange(0, width)[None, :]
    is_source, is_channel = sources < inputs, channels < outputs
    link = tl.load(links + cells)
    sums = tl.zeros((block, width), tl.float32)
    for tap in range(7):
        seen = (cells + tap_step(link, tap)) * inputs + sources[None, :]
        values = tl.load(x + seen, ((link >> tap) & 1 == 1) & is_source[None, :], 0.0)
        rows = (tap * inputs + sources[:, None]) * outputs
        factors = tl.load(weight + rows + channels, is_source[:, None] & is_channel, 0.0)
        sums = tl.dot(values, factors, sums)

    places = cells * outputs + channels
    if owners is not None:
        sums += tl.load(bias + tl.load(owners + cells) * outputs + channels, is_channel)
    elif bias is not None:
        sums += tl.load(bias + channels, is_channel)
    if skip is not None:
        sums += tl.load(skip + places, is_channel)
    result, slope = sums, 1.0
    if ceiling is not None:
        result = tl.minimum(tl.maximum(sums, -ceiling), ceiling)
        if activates:
            result *= tl.minimum(tl.maximum(sums * (1 / 6) + 0.5, 0.0), 1.0)
            slope = tl.where(sums < -3, 0.0, tl.where(sums > 3, 1.0, sums * (1 / 3) + 0.5))
        if slopes is not None:
            tl.store(slopes + places, tl.where(tl.abs(sums) < ceiling, slope, 0.0), is_channel)
    tl.store(output + places, result, is_channel)


@triton.jit
def correlate(
    x: tl.tensor,
    links: tl.tensor,
    gradient: tl.tensor,
    shares: tl.tensor,
    inputs: tl.constexpr,
    input_width: tl.constexpr,
    outputs: tl.constexpr,
    width: tl.constexpr,
    taps: tl.constexpr,
    span: tl.constexpr,
    block: tl.constexpr,
) -> None:
    """The share that `span` cells have in the gradient by the weights of `taps` taps."""
    terms = tl.program_id(0) * taps * input_width + tl.arange(0, taps * input_width)
    tap, source = terms // input_width, terms % input_width
    is_term = (tap < 7) & (source < inputs)
    channels = tl.arange(0, width)[None, :]
    sums = tl.zeros((taps * input_width, width), tl.float32)
    for first in range(0, span, block):
        cells = tl.program_id(1) * span + first + tl.arange(0, block)[:, None]
        link = tl.load(links + cells)
        seen = (cells + tap_step(link, tap[None, :])) * inputs + source[None, :]
        values = tl.load(x + seen, ((link >> tap[None, :]) & 1 == 1) & is_term[None, :], 0.0)
        factors = tl.load(gradient + cells * outputs + channels, channels < outputs, 0.0)
        sums = tl.dot(tl.trans(values), factors, sums)
    rows = (tl.program_id(1) * 7 + tap) * inputs + source
    places = rows[:, None] * outputs + channels
    tl.store(shares + places, sums, is_term[:, None] & (channels < outputs))


@triton.jit
def pool(
    x: tl.tensor,
    starts: tl.tensor,
    areas: tl.tensor,
    totals: tl.tensor,
    peaks: tl.tensor,
    outputs: tl.constexpr,
    width: tl.constexpr,
    block: tl.constexpr,
) -> None:
    """For each board and channel: the sum, and the cell with the largest value."""
    board = tl.program_id(0)
    start, area = tl.load(starts + board), tl.load(areas + board)
    channels = tl.arange(0, width)
    sums = tl.zeros((block, width), tl.float32)
    # Half floats that compare as integers, above nine bits for the cell.
    keys = tl.zeros((block, width), tl.int32)
    for first in range(0, area, block):
        cells = first + tl.arange(0, block)[:, None]
        is_inside = (cells < area) & (channels[None, :] < outputs)
        values = tl.load(x + (start + cells) * outputs + channels[None, :], is_inside, 0.0)
        sums += values
        bits = values.to(tl.int16, bitcast=True).to(tl.int32)
        rank = tl.where(bits < 0, 0x7FFF - (bits & 0x7FFF), bits + 0x8000)
        keys = tl.maximum(keys, tl.where(is_inside, rank << 9 | cells, 0))
    places = board * outputs + channels
    tl.store(totals + places, tl.sum(sums, 0), channels < outputs)
    if peaks is not None:
        tl.store(peaks + places, start + (tl.max(keys, 0) & 511), channels < outputs)
