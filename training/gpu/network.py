"""What `model.Network` computes, for a tray of boards."""

import torch
from torch import Tensor
from torch.nn import functional

from batches import PLANE_ONE
from gpu.boards import Boards
from gpu.layers import Layer, Pool
from model import HexConvolution, Network, PooledLinear


class TrayNetwork:
    """Works out the weights of every channel once, for any number of trays."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.weights: dict[HexConvolution, tuple[Tensor, Tensor, Tensor]] = {}
        for layer in network.modules():
            if isinstance(layer, HexConvolution):
                weight, bias = layer.expanded()
                by_tap = weight.permute(1, 2, 0)
                self.weights[layer] = (by_tap, by_tap.detach().half().contiguous(), bias)

    @torch.no_grad()
    def refresh(self) -> None:
        """Follows the network in place, where CUDA graphs see it."""
        for layer, (_, halves, bias) in self.weights.items():
            new_weight, new_bias = layer.expanded()
            halves.copy_(new_weight.permute(1, 2, 0))
            bias.copy_(new_bias)

    def __call__(self, planes: Tensor, boards: Boards) -> tuple[Tensor, Tensor, Tensor]:
        """The logits of the move and of the reply for each cell, and each value before its tanh."""

        def pooled(layer: PooledLinear, x: Tensor) -> Tensor:
            return functional.linear(Pool.apply(x, boards), layer.weight.flatten(1))

        network, heads = self.network, self.network.heads
        x = planes.to(torch.float16, memory_format=torch.contiguous_format) / PLANE_ONE
        x = Layer.apply(x, boards, *self.weights[network.stem], None, True)
        for block in network.blocks:
            weight, halves, bias = self.weights[block.first]
            if block.from_pool is not None:
                bias = bias + pooled(block.from_pool, x)
            middle = Layer.apply(x, boards, weight, halves, bias, None, True)
            is_last = block is network.blocks[-1]
            x = Layer.apply(middle, boards, *self.weights[block.second], x, is_last)
        policy, reply = torch.stack([heads.policy, heads.reply]) @ x.float().T
        return policy, reply, heads.value_from(pooled(heads.hidden, x))
