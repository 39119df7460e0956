"""The SOAP optimiser (Vyas et al., 2024): Adam along the principal axes of each matrix's gradients.

PyTorch has none of its own.
"""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

MOMENTUM = 0.95
MEMORY = 0.99
# The axes are refined at each of the first steps.
EAGER_STEPS = 20


def refined(axes: Tensor, covariance: Tensor) -> tuple[Tensor, Tensor]:
    """One round of subspace iteration: better axes, and which of the old ones each continues."""
    stretched = covariance @ axes
    order = (stretched * axes).sum(1).argsort(descending=True)
    largest = stretched.abs().amax((1, 2), keepdim=True) + 1e-30
    return torch.linalg.qr(stretched.take_along_dim(order[:, None], 2) / largest)[0], order


def first_state(gradients: Tensor) -> dict[str, Any]:
    count, *lengths = gradients.shape
    identities = [torch.eye(n, device=gradients.device).repeat(count, 1, 1) for n in lengths]
    return {
        "steps": 0,
        "velocity": torch.zeros_like(gradients),
        "squares": torch.zeros_like(gradients),
        # For the rows, then for the columns. The trace of the identity keeps them invertible.
        "covariances": [identity * 1e-12 for identity in identities],
        "axes": identities,
    }


def directions(gradients: Tensor, state: dict[str, Any], steps_between_axes: int) -> Tensor:
    """For a stack of matrices of one shape."""
    steps = state["steps"] = state["steps"] + 1
    for side, lines in enumerate((gradients, gradients.mT)):
        covariance = state["covariances"][side].baddbmm_(lines, lines.mT, beta=MEMORY)
        if steps % steps_between_axes == 0 or steps < EAGER_STEPS:
            state["axes"][side], order = refined(state["axes"][side], covariance)
            state["squares"] = state["squares"].take_along_dim(order.unsqueeze(2 - side), 1 + side)
    left, right = state["axes"]
    velocity = state["velocity"].lerp_(gradients, 1 - MOMENTUM) / (1 - MOMENTUM**steps)
    squares = state["squares"].lerp_((left.mT @ gradients @ right).square_(), 1 - MEMORY)
    spread = (squares / (1 - MEMORY**steps)).sqrt_() + 1e-9
    # While the axes still turn, `spread` lags behind them, and an unbounded step wrecks a network.
    step = (left.mT @ velocity @ right / spread).clamp_(-1, 1)
    result: Tensor = left @ step @ right.mT
    return result


class Soap(torch.optim.Optimizer):
    def __init__(
        self, parameters: Iterable[Tensor], weight_decay: float, steps_between_axes: int
    ) -> None:
        super().__init__(parameters, {"lr": 0.0, "weight_decay": weight_decay})
        self.steps_between_axes = steps_between_axes

    @torch.no_grad()
    def step(self, closure: None = None) -> None:
        for group in self.param_groups:
            by_shape: dict[torch.Size, list[Tensor]] = {}
            for weight in group["params"]:
                by_shape.setdefault(weight.shape, []).append(weight)
            for shape, weights in by_shape.items():
                gradients = torch.stack([weight.grad for weight in weights]).flatten(2)
                # The first of a shape keeps the state of all.
                state = self.state[weights[0]]
                if not state:
                    state.update(first_state(gradients))
                updates = directions(gradients, state, self.steps_between_axes).view(-1, *shape)
                torch._foreach_mul_(weights, 1 - group["lr"] * group["weight_decay"])
                torch._foreach_sub_(weights, updates.unbind(), alpha=group["lr"])
