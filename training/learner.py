"""Gradient steps, and the checkpoint from which they resume."""

import copy
import io
from pathlib import Path

import torch

import losses
import weights
from batches import Batch
from model import Network
from soap import Soap

WARM_UP_STEPS = 300
# The learning weights fit the games in the replay buffer better than any others. The weights that
# play are their average over this share of all samples learned, which spans several buffers.
AVERAGED_SHARE = 0.03
# New axes take a GPU as long as dozens of steps.
STEPS_BETWEEN_AXES = {"cpu": 20, "cuda": 100}


class Learner:
    def __init__(
        self, network: Network, samples_learned: int, device: str, average: Network | None = None
    ) -> None:
        self.network = network.to(device)
        self.average = (copy.deepcopy(network) if average is None else average).to(device)
        self.samples_learned = samples_learned
        self.tally = losses.Tally(device)
        self.steps = 0
        # The rows of an output layer answer unrelated questions, so SOAP must not mix them.
        matrices = [parameter for parameter in network.parameters() if parameter.dim() > 2]
        others = [parameter for parameter in network.parameters() if parameter.dim() <= 2]
        self.optimisers = [
            Soap(matrices, weight_decay=0.08, steps_between_axes=STEPS_BETWEEN_AXES[device]),
            torch.optim.AdamW(others, betas=(0.9, 0.99), weight_decay=0.01, foreach=True),
        ]

    def step(self, batches: list[Batch], rate: float) -> None:
        """Learns from the batches together."""
        self.network.zero_grad()
        for batch in batches:
            own = losses.of(self.network(batch.planes), batch)
            (losses.total(own) / len(batches)).backward()
            self.tally.add(own, batch)
        self._descend(sum(len(batch.planes) for batch in batches), rate)

    @torch.no_grad()
    def _descend(self, samples: int, rate: float) -> None:
        """One step along the weights' present gradients."""
        latest = list(self.network.parameters())
        torch.nn.utils.clip_grad_norm_(latest, 4.0)
        self.steps += 1
        self.samples_learned += samples
        for optimiser in self.optimisers:
            optimiser.param_groups[0]["lr"] = rate * min(1, self.steps / WARM_UP_STEPS)
            optimiser.step()
        share = min(1, samples / (AVERAGED_SHARE * self.samples_learned))
        torch._foreach_lerp_(list(self.average.parameters()), latest, share)

    def save(self, path: Path) -> None:
        state = {
            "shape": (len(self.network.blocks), self.network.channels),
            "counts": (self.samples_learned, self.steps),
            "parts": [part.state_dict() for part in (self.network, self.average, *self.optimisers)],
        }
        buffer = io.BytesIO()
        torch.save(state, buffer)
        weights.write_atomically(path, buffer.getvalue())

    @classmethod
    def resume(cls, path: Path, device: str) -> "Learner":
        state = torch.load(path, map_location="cpu")
        learner = cls(Network(*state["shape"]), 0, device)
        learner.samples_learned, learner.steps = state["counts"]
        parts = (learner.network, learner.average, *learner.optimisers)
        for part, saved in zip(parts, state["parts"], strict=True):
            part.load_state_dict(saved)
        return learner
