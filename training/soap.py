"""The SOAP optimiser (Vyas et al., 2024): Adam along the principal axes of each matrix's gradients.

PyTorch has none of its own.
"""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

MOMENTUM = 0.95
MEMORY = 0.99
STEPS_BETWEEN_AXES = 20


def refined(axes: Tensor, covariance: Tensor) -> tuple[Tensor, Tensor]:
    """One round of subspace iteration: better axes, and which of the old ones each continues."""
    stretched = covariance @ axes
    order = (stretched * axes).sum(0).argsort(descending=True)
    return torch.linalg.qr(stretched[:, order] / (stretched.abs().max() + 1e-30))[0], order


def first_state(gradient: Tensor) -> dict[str, Any]:
    identities = [torch.eye(length, device=gradient.device) for length in gradient.shape]
    return {
        "steps": 0,
        "velocity": torch.zeros_like(gradient),
        "squares": torch.zeros_like(gradient),
        # For the rows, then for the columns. The trace of the identity keeps them invertible.
        "covariances": [identity * 1e-12 for identity in identities],
        "axes": identities,
    }


def direction(gradient: Tensor, state: dict[str, Any]) -> Tensor:
    steps = state["steps"] = state["steps"] + 1
    for side, lines in enumerate((gradient, gradient.T)):
        covariance = state["covariances"][side].addmm_(lines, lines.T, beta=MEMORY)
        if steps % STEPS_BETWEEN_AXES == 0 or steps < STEPS_BETWEEN_AXES:
            state["axes"][side], order = refined(state["axes"][side], covariance)
            state["squares"] = state["squares"].index_select(side, order)
    left, right = state["axes"]
    velocity = state["velocity"].lerp_(gradient, 1 - MOMENTUM) / (1 - MOMENTUM**steps)
    squares = state["squares"].lerp_((left.T @ gradient @ right).square_(), 1 - MEMORY)
    spread = (squares / (1 - MEMORY**steps)).sqrt_() + 1e-9
    # While the axes still turn, `spread` lags behind them, and an unbounded step wrecks a network.
    step = (left.T @ velocity @ right / spread).clamp_(-1, 1)
    result: Tensor = left @ step @ right.T
    return result


class Soap(torch.optim.Optimizer):
    def __init__(self, parameters: Iterable[Tensor], weight_decay: float) -> None:
        super().__init__(parameters, {"lr": 0.0, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self, closure: None = None) -> None:
        for group in self.param_groups:
            for weight in group["params"]:
                gradient = weight.grad.flatten(1)
                if not self.state[weight]:
                    self.state[weight] = first_state(gradient)
                update = direction(gradient, self.state[weight])
                weight.mul_(1 - group["lr"] * group["weight_decay"])
                weight.sub_(update.view_as(weight), alpha=group["lr"])
