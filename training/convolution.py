"""The seven-tap convolution: PyTorch's own, or on a processor the quicker one in convolution/."""

import ctypes
from pathlib import Path

import torch
from torch import Tensor
from torch.autograd.function import FunctionCtx
from torch.nn import functional

TAPS = 7
GROUP = 16
CHANNELS_WITH_A_ROUTINE = range(32, 97, GROUP)
# A line of three weights at Winograd's six points, then the seven taps at a tile's 34.
LINE_TO_POINTS = (
    torch.tensor([[6, 0, 0], [-4, -4, -4], [-4, 4, -4], [1, 2, 4], [1, -2, 4], [0, 0, 24]]) / 24
)
TAPS_TO_POINTS = torch.kron(LINE_TO_POINTS, LINE_TO_POINTS)[1:-1, 1:-1].contiguous()


def convolve(x: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
    """`x` runs by board, row, column and channel; `weight` by output, tap and input."""
    outputs, _, inputs = weight.shape
    if Winograd.library and x.is_cpu and inputs == outputs and inputs in CHANNELS_WITH_A_ROUTINE:
        result: Tensor = Winograd.apply(x, weight)
        return result.add_(bias)
    square = functional.pad(weight, (0, 0, 1, 1)).unflatten(1, (3, 3)).permute(0, 3, 1, 2)
    return functional.conv2d(x.permute(0, 3, 1, 2), square, bias, padding=1).permute(0, 2, 3, 1)


class Winograd(torch.autograd.Function):
    library: ctypes.CDLL | None = None

    @staticmethod
    def forward(context: FunctionCtx, x: Tensor, weight: Tensor) -> Tensor:
        x = x.contiguous()
        context.save_for_backward(x, weight)
        return Winograd.call(x, to_points(weight))

    @staticmethod
    def backward(context: FunctionCtx, *gradients: Tensor) -> tuple[Tensor, Tensor]:
        # The gradient by `x` is a convolution with the mirrored weights, and the one by those
        # weights has `x` in the place of a gradient.
        x, weight = context.saved_tensors
        points = to_points(mirrored(weight))
        by_points = torch.zeros_like(points)
        by_x = Winograd.call(gradients[0].contiguous(), points, x, by_points)
        by_taps = (TAPS_TO_POINTS.T @ by_points).view(TAPS, -1, len(weight), GROUP)
        return by_x, mirrored(by_taps.permute(1, 3, 0, 2).flatten(0, 1))

    @staticmethod
    def call(x: Tensor, points: Tensor, *gradients: Tensor) -> Tensor:
        assert Winograd.library and x.dtype == points.dtype == torch.float32
        output = torch.empty_like(x)
        addresses = [tensor.data_ptr() for tensor in (x, points, output, *gradients)]
        Winograd.library.hex_convolve((ctypes.c_size_t * 9)(*x.shape, *addresses))
        return output


def to_points(weight: Tensor) -> Tensor:
    return TAPS_TO_POINTS @ weight.unflatten(0, (-1, GROUP)).permute(2, 0, 3, 1).flatten(1)


def mirrored(weight: Tensor) -> Tensor:
    return weight.flip(1).permute(2, 1, 0)


def use_library(path: Path) -> None:
    """Loads the quick routine, and checks its results and gradients against PyTorch's."""
    shapes = [(5, 7, 10, 48), (48, TAPS, 48), (48,)]
    arguments = [torch.randn(shape, requires_grad=True) for shape in shapes]
    gradient = torch.randn(shapes[0])

    def results() -> list[Tensor]:
        output = convolve(*arguments)
        return [output, *torch.autograd.grad(output, arguments, gradient)]

    Winograd.library = None
    expected = results()
    Winograd.library = ctypes.CDLL(str(path.resolve()))
    torch.testing.assert_close(results(), expected, rtol=0, atol=0.01)
