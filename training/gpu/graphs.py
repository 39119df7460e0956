"""The two jobs of the GPU. Each is one CUDA graph, since Python is too slow to launch its parts."""

from collections.abc import Callable

import torch
from torch import Tensor

from gpu.boards import Boards
from gpu.network import TrayNetwork
from gpu.tray import Contents, blank_contents
from learner import Learner, losses_of
from model import RULED_OUT, Network

# Lifts each sample's gradients into the range of half floats.
LOSS_SCALE = 8


def answer(network: TrayNetwork, tray: Contents) -> None:
    policy, _, value = network(tray.planes, Boards(tray.shapes, tray.planes))
    tray.policies.copy_(policy)
    tray.values.copy_(value.tanh())


def gradients_of(network: Network, tray: Contents) -> tuple[Tensor, list[Tensor]]:
    """The policy's and the value's loss, and the gradient of the whole loss."""
    boards = Boards(tray.shapes, tray.planes)
    policy, reply, value = TrayNetwork(network)(tray.planes, boards)
    outputs = (boards.in_rows(policy, RULED_OUT), boards.in_rows(reply, RULED_OUT), value)
    targets = (boards.in_rows(tray.policies, 0), boards.in_rows(tray.replies, 0), tray.values)
    is_used = boards.areas > 0
    losses, count = (losses_of(outputs, targets) * is_used).sum(1), is_used.sum().clamp(min=1)
    scaled = torch.autograd.grad(losses[0] * LOSS_SCALE, list(network.parameters()))
    divisor = LOSS_SCALE * count
    # What overflowed is left out of the step.
    gradients = [(part / divisor).nan_to_num(0, 0, 0).contiguous() for part in scaled]
    return losses[1:].detach() / count, gradients


class Graph:
    """Runs `work` on a copy of a tray, on a stream of its own."""

    def __init__(self, cells: int, work: Callable[[Contents], None], priority: int = 0) -> None:
        self.stream = torch.cuda.Stream(priority=priority)
        self.event = torch.cuda.Event(blocking=True)
        self.graph = torch.cuda.CUDAGraph()
        torch.cuda.synchronize()
        with torch.cuda.stream(self.stream):
            self.tray = blank_contents(cells, torch.device("cuda"))
            # The first run compiles, which a capture does not allow.
            work(self.tray)
        with torch.cuda.graph(self.graph, stream=self.stream):
            work(self.tray)


class Answerer(Graph):
    def __init__(self, cells: int, network: TrayNetwork) -> None:
        with torch.no_grad():
            super().__init__(cells, lambda tray: answer(network, tray))

    def answer(self, shared: Contents) -> None:
        with torch.cuda.stream(self.stream):
            self.tray.whole.copy_(shared.whole, non_blocking=True)
            self.graph.replay()
            shared.policies.copy_(self.tray.policies, non_blocking=True)
            shared.values.copy_(self.tray.values, non_blocking=True)
            self.event.record()
        self.event.synchronize()


class Teacher(Graph):
    """Goes before the answerers, or they would starve it. Call it on its own stream."""

    def __init__(self, cells: int, learner: Learner) -> None:
        def work(tray: Contents) -> None:
            self.losses, self.gradients = gradients_of(learner.network, tray)

        self.learner = learner
        super().__init__(cells, work, priority=-1)

    def step(self, shared: Contents, rate: float) -> Tensor:
        """Returns as soon as the tray is free again, with losses that are yet to be computed."""
        self.tray.whole.copy_(shared.whole, non_blocking=True)
        self.event.record()
        self.graph.replay()
        for weight, gradient in zip(self.learner.network.parameters(), self.gradients, strict=True):
            weight.grad = gradient
        self.learner.descend(int(shared.shapes[:, 0].count_nonzero()), rate)
        self.event.synchronize()
        return self.losses.clone()
