"""Gradient steps, and the checkpoint from which they resume."""

import copy
import io
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

import weights
from batches import Batch
from model import Network
from soap import Soap

VALUE_WEIGHT = 1.5
REPLY_WEIGHT = 0.15
WARM_UP_STEPS = 300
# The weights that play are an average over about this many steps, which is much less noisy.
AVERAGED_STEPS = 500
# New axes take a GPU as long as dozens of steps.
STEPS_BETWEEN_AXES = {"cpu": 20, "cuda": 100}


def losses_of(outputs: Sequence[Tensor], targets: Sequence[Tensor]) -> Tensor:
    """Rows with each sample's whole loss, its policy's and its value's. Both arguments hold the
    policy, the reply and the value."""
    policy, reply = (
        functional.cross_entropy(outputs[n], targets[n], reduction="none") for n in range(2)
    )
    value = functional.binary_cross_entropy_with_logits(
        2 * outputs[2], (1 + targets[2]) / 2, reduction="none"
    )
    return torch.stack([policy + REPLY_WEIGHT * reply + VALUE_WEIGHT * value, policy, value])


class Learner:
    def __init__(self, network: Network, samples_learned: int) -> None:
        device = "cuda" if torch.cuda.is_available() else "cpu"
        self.network = network.to(device)
        self.average = copy.deepcopy(self.network)
        self.samples_learned = samples_learned
        self.inherited_samples = samples_learned
        self.steps = 0
        matrices = [parameter for parameter in network.parameters() if parameter.dim() > 1]
        others = [parameter for parameter in network.parameters() if parameter.dim() == 1]
        self.optimisers = [
            Soap(matrices, weight_decay=0.08, steps_between_axes=STEPS_BETWEEN_AXES[device]),
            torch.optim.AdamW(others, betas=(0.9, 0.99), weight_decay=0.01, foreach=True),
        ]

    def step(self, batches: list[Batch], rate: float) -> Tensor:
        """Learns from the batches together, and returns the policy's and the value's loss."""
        self.network.zero_grad()
        losses = torch.zeros(3)
        for batch in batches:
            targets = (batch.policies, batch.replies, batch.values)
            share = losses_of(self.network(batch.planes), targets).mean(1) / len(batches)
            share[0].backward()
            losses += share.detach()
        self.descend(sum(len(batch.values) for batch in batches), rate)
        return losses[1:]

    @torch.no_grad()
    def descend(self, samples: int, rate: float) -> None:
        """One step along the weights' present gradients."""
        latest = list(self.network.parameters())
        torch.nn.utils.clip_grad_norm_(latest, 4.0)
        self.steps += 1
        self.samples_learned += samples
        for optimiser in self.optimisers:
            optimiser.param_groups[0]["lr"] = rate * min(1, self.steps / WARM_UP_STEPS)
            optimiser.step()
        share = 1 / min(AVERAGED_STEPS, 1 + self.steps / 20)
        torch._foreach_lerp_(list(self.average.parameters()), latest, share)

    def save(self, path: Path) -> None:
        state = {
            "shape": (len(self.network.blocks), self.network.channels),
            "counts": (self.samples_learned, self.inherited_samples, self.steps),
            "parts": [part.state_dict() for part in (self.network, self.average, *self.optimisers)],
        }
        buffer = io.BytesIO()
        torch.save(state, buffer)
        weights.write_atomically(path, buffer.getvalue())

    @classmethod
    def resume(cls, path: Path) -> "Learner":
        state = torch.load(path, map_location="cpu")
        learner = cls(Network(*state["shape"]), 0)
        learner.samples_learned, learner.inherited_samples, learner.steps = state["counts"]
        parts = (learner.network, learner.average, *learner.optimisers)
        for part, saved in zip(parts, state["parts"], strict=True):
            part.load_state_dict(saved)
        return learner
