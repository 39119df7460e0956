"""The network in floating point; src/engine/network runs the same one in integers.

It has no normalisation layers, so the weights that play are the weights that learn.
"""

from bisect import bisect_right
from itertools import combinations
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from convolution import TAPS, convolve
from symmetry import SYMMETRIES, images

PLANES = 24
EMPTY_PLANE = 2
MAPS = SCALARS = 4
# The engine cuts every layer's sums off here, on both sides of zero.
CEILING = 16
# The logit of a taken cell.
RULED_OUT = -1e4


def cut_off(x: Tensor) -> Tensor:
    return functional.hardtanh(x, -CEILING, CEILING)


def among_empty(logits: Tensor, planes: Tensor) -> Tensor:
    """One map's logits, with the taken cells ruled out."""
    return logits.masked_fill(planes[..., EMPTY_PLANE].flatten(1) == 0, RULED_OUT)


class HexConvolution(nn.Module):
    """A 3x3 convolution without the two corners that are no neighbours on a Hex board.

    What it learns about one edge holds for all four. Only the biases tell who is to move.
    """

    sources: Tensor
    signs: Tensor

    def __init__(self, inputs: int, outputs: int, gain: float, reads_planes: bool = False) -> None:
        super().__init__()
        spread = gain * (2 / (TAPS * inputs)) ** 0.5
        self.weight = nn.Parameter(torch.randn(outputs // SYMMETRIES, TAPS, inputs) * spread)
        self.bias = nn.Parameter(torch.zeros(outputs // 2))
        for name, buffer in zip(("sources", "signs"), images(inputs, reads_planes), strict=True):
            self.register_buffer(name, buffer, persistent=False)

    def expanded(self) -> tuple[Tensor, Tensor]:
        """The weights and the bias of every channel."""
        weight = self.weight.flatten(1).index_select(1, self.sources) * self.signs
        return weight.view(-1, *self.weight.shape[1:]), self.bias.repeat_interleave(2)

    def forward(self, x: Tensor) -> Tensor:
        return convolve(x, *self.expanded())


class PooledLinear(nn.Module):
    """A linear map from each channel's mean and maximum over the board."""

    def __init__(self, channels: int, outputs: int, gain: float) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(outputs, 2, channels) * gain / channels**0.5)

    def forward(self, x: Tensor) -> Tensor:
        # Of PyTorch's ways to these, this is the quickest on a processor, forwards and back.
        planes, cells = x.detach().permute(0, 3, 1, 2), x.flatten(1, 2)
        _, peaks = functional.max_pool2d(planes, planes.shape[2:], return_indices=True)
        pools = [cells.sum(1) / cells.shape[1], cells.gather(1, peaks.flatten(1)[:, None])[:, 0]]
        return functional.linear(torch.cat(pools, 1), self.weight.flatten(1))


class Block(nn.Module):
    """Starts as the identity, so that a trained tower can be given more of them."""

    def __init__(self, channels: int, pools: bool) -> None:
        super().__init__()
        self.first = HexConvolution(channels, channels, gain=1.5)
        self.from_pool = PooledLinear(channels, channels, 0.1) if pools else None
        self.second = HexConvolution(channels, channels, gain=0.0)

    def forward(self, x: Tensor) -> Tensor:
        middle = self.first(x)
        if self.from_pool is not None:
            middle = middle.add_(self.from_pool(x)[:, None, None])
        return cut_off(self.second(functional.hardswish(cut_off(middle))).add_(x))


class Outputs(NamedTuple):
    """Raw outputs, before any softmax, tanh or sigmoid."""

    # By sample, map and cell. The maps: the policy, the opponent's reply, and the winning chains
    # of the mover and of the opponent.
    maps: Tensor
    # By sample: the value, the careless value, the log of the moves left, and the value's error.
    scalars: Tensor


class Heads(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.maps = nn.Linear(channels, MAPS)
        self.hidden = PooledLinear(channels, 2 * channels, 0.5)
        self.hidden_bias = nn.Parameter(torch.zeros(2 * channels))
        self.scalars = nn.Linear(2 * channels, SCALARS)

    def forward(self, x: Tensor) -> Outputs:
        hidden = (self.hidden(x) + self.hidden_bias).relu()
        return Outputs(self.maps(x.flatten(1, 2)).transpose(-2, -1), self.scalars(hidden))

    def exported(self) -> list[Tensor]:
        hidden = [self.hidden.weight, self.hidden_bias]
        return [*self.maps.parameters(), *hidden, *self.scalars.parameters()]


class Network(nn.Module):
    def __init__(self, blocks: int, channels: int) -> None:
        super().__init__()
        self.channels = channels
        self.stem = HexConvolution(PLANES, channels, gain=1.5, reads_planes=True)
        self.blocks = nn.Sequential(*(Block(channels, has_pool(n)) for n in range(blocks)))
        self.heads = Heads(channels)

    def forward(self, planes: Tensor) -> Outputs:
        """`planes` run by sample, row, column and plane."""
        trunk = self.blocks(functional.hardswish(cut_off(self.stem(planes))))
        outputs: Outputs = self.heads(functional.hardswish(trunk))
        return outputs

    def exported(self) -> list[Tensor]:
        """The tensors of a weights file, in its order."""
        expansions = {
            parameter: expanded
            for layer in self.modules()
            if isinstance(layer, HexConvolution)
            for parameter, expanded in zip(layer.parameters(), layer.expanded(), strict=True)
        }
        return [expansions.get(parameter, parameter) for parameter in self._playing()]

    @torch.no_grad()
    def restore(self, numbers: Tensor) -> None:
        """The reverse of `exported`, from its tensors end to end."""
        shapes = [tensor.shape for tensor in self.exported()]
        pieces = numbers.split([shape.numel() for shape in shapes])
        for parameter, shape, piece in zip(self._playing(), shapes, pieces, strict=True):
            parameter.copy_(piece.view(shape)[:: shape[0] // len(parameter)])

    def _playing(self) -> list[Tensor]:
        return [*self.stem.parameters(), *self.blocks.parameters(), *self.heads.exported()]

    @torch.no_grad()
    def inherit(self, parent: "Network") -> None:
        """Computes what `parent` does, which must be no deeper and no wider."""
        embed(parent.stem, self.stem)
        embed(parent.heads, self.heads)
        places = places_among(len(parent.blocks), len(self.blocks))
        for place, block in enumerate(self.blocks):
            # A new block reads the trunk as the old one before it does, and adds nothing to it yet.
            model = parent.blocks[bisect_right(places, place) - 1]
            assert isinstance(block, Block) and isinstance(model, Block)
            # A trained trunk is several times as large as the one that fresh weights are sized for.
            block.first.weight.mul_(model.first.weight.std() / block.first.weight.std())
            embed(model.first, block.first)
            if block.from_pool:
                block.from_pool.weight.zero_()
            if place in places:
                embed(model, block)


def has_pool(place: int) -> bool:
    return place % 3 == 1


def places_among(old: int, new: int) -> tuple[int, ...]:
    """The most even places for `old` blocks among `new`, in which each block keeps its pool."""
    choices = ((0, *later) for later in combinations(range(1, new), old - 1))
    return min(
        (c for c in choices if all(has_pool(c[n]) for n in range(old) if has_pool(n))),
        key=lambda places: sum((place - n * new / old) ** 2 for n, place in enumerate(places)),
    )


def embed(narrow: nn.Module, wide: nn.Module) -> None:
    """Copies the weights. New units keep their random inputs, and nothing old listens to them."""
    for name, old in narrow.named_parameters():
        new = wide.get_parameter(name)
        (new[: len(old)] if new.dim() > 1 else new).zero_()
        new[tuple(slice(length) for length in old.shape)] = old
