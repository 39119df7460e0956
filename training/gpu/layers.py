"""The kernels as functions that PyTorch can differentiate. Activations are half floats."""

from typing import Any

import torch
from torch import Tensor
from torch.autograd.function import FunctionCtx
from triton import next_power_of_2

from convolution import TAPS
from gpu import kernels
from gpu.boards import Boards
from model import CEILING

CONVOLVE = {"block": 128, "num_warps": 4, "num_stages": 3}
CORRELATE = {"taps": 2, "span": 2048, "block": 64, "num_warps": 4, "num_stages": 4}


def channel_counts(inputs: int, outputs: int) -> tuple[int, int, int, int]:
    return inputs, next_power_of_2(inputs), outputs, next_power_of_2(outputs)


def convolve(
    x: Tensor,
    boards: Boards,
    weight: Tensor,
    bias: Tensor | None = None,
    skip: Tensor | None = None,
    activates: bool = False,
    slopes: Tensor | None = None,
) -> Tensor:
    """With a bias, for all boards or for each, it is a layer and keeps within the ceiling."""
    output = x.new_empty(len(x), weight.shape[2])
    owners = boards.owners if bias is not None and bias.dim() == 2 else None
    tensors = (x, boards.links, weight, bias, owners, skip, output, slopes)
    finish = (None if bias is None else float(CEILING), activates)
    grid = (len(x) // CONVOLVE["block"],)
    kernels.convolve[grid](*tensors, *channel_counts(*weight.shape[1:]), *finish, **CONVOLVE)
    return output


def correlate(x: Tensor, boards: Boards, gradient: Tensor) -> Tensor:
    inputs, outputs = x.shape[1], gradient.shape[1]
    grid = (-(-TAPS // CORRELATE["taps"]), len(x) // CORRELATE["span"])
    shares = x.new_empty(grid[1], TAPS, inputs, outputs, dtype=torch.float32)
    counts = channel_counts(inputs, outputs)
    kernels.correlate[grid](x, boards.links, gradient, shares, *counts, **CORRELATE)
    return shares.sum(0)


def totals_of(x: Tensor, boards: Boards, peaks: Tensor | None = None) -> Tensor:
    count, channels = len(boards.areas), x.shape[1]
    totals = x.new_empty(count, channels, dtype=torch.float32)
    tensors = (x, boards.starts, boards.areas, totals, peaks)
    kernels.pool[(count,)](*tensors, channels, next_power_of_2(channels), block=64)
    return totals


class Layer(torch.autograd.Function):
    """Takes the weights twice: as half floats to compute with, and whole to get the gradient."""

    @staticmethod
    def forward(context: FunctionCtx, *arguments: Any) -> Tensor:  # noqa: ANN401
        x, boards, _, weight, bias, skip, activates = arguments
        learns = any(context.needs_input_grad)
        slopes = x.new_empty(len(x), weight.shape[2]) if learns else None
        context.save_for_backward(x, weight, slopes)
        context.boards, context.has_bias_by_board = boards, bias.dim() == 2
        return convolve(x, boards, weight, bias, skip, activates, slopes)

    @staticmethod
    def backward(context: FunctionCtx, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        (x, weight, slopes), boards = context.saved_tensors, context.boards
        by_sum = (gradients[0] * slopes).contiguous()
        by_x = None
        if context.needs_input_grad[0]:
            by_x = convolve(by_sum, boards, weight.flip(0).mT.contiguous())
        by_bias = totals_of(by_sum, boards)
        by_bias = by_bias if context.has_bias_by_board else by_bias.sum(0)
        by_skip = by_sum if context.needs_input_grad[5] else None
        return by_x, None, correlate(x, boards, by_sum), None, by_bias, by_skip, None


class Pool(torch.autograd.Function):
    """Each board's means, then its maxima."""

    @staticmethod
    def forward(context: FunctionCtx, x: Tensor, boards: Boards) -> Tensor:
        peaks = x.new_empty(len(boards.areas), x.shape[1], dtype=torch.int64)
        areas = boards.areas.clamp(min=1)[:, None]
        means = totals_of(x, boards, peaks) / areas
        # A slot without a board starts where the boards end, which may be past the last cell.
        peaks.clamp_(max=len(x) - 1)
        context.save_for_backward(peaks, areas, boards.owners)
        return torch.cat([means, x.gather(0, peaks).float()], 1)

    @staticmethod
    def backward(context: FunctionCtx, *gradients: Tensor) -> tuple[Tensor, None]:
        peaks, areas, owners = context.saved_tensors
        by_means, by_maxima = gradients[0].chunk(2, 1)
        by_x = (by_means / areas).half().index_select(0, owners)
        return by_x.scatter_add_(0, peaks, by_maxima.half()), None
