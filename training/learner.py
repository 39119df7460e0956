"""Gradient steps, and the checkpoint from which they resume."""

import copy
import io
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


class Learner:
    def __init__(self, network: Network, samples_learned: int) -> None:
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self.uses_bfloat16 = torch.cuda.is_available() and torch.cuda.is_bf16_supported()
        self.network = network.to(self.device)
        self.average = copy.deepcopy(self.network)
        self.samples_learned = samples_learned
        self.inherited_samples = samples_learned
        self.steps = 0
        matrices = [parameter for parameter in network.parameters() if parameter.dim() > 1]
        others = [parameter for parameter in network.parameters() if parameter.dim() == 1]
        self.optimisers = [
            Soap(matrices, weight_decay=0.08),
            torch.optim.AdamW(others, betas=(0.9, 0.99), weight_decay=0.01, foreach=True),
        ]

    def step(self, batches: list[Batch], rate: float) -> Tensor:
        """Learns from the batches together, and returns the policy's and the value's loss."""
        self.network.zero_grad()
        losses = torch.stack([self._accumulate(batch) for batch in batches]).mean(0)
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 4.0 * len(batches))
        self.steps += 1
        self.samples_learned += sum(len(batch.values) for batch in batches)
        for optimiser in self.optimisers:
            optimiser.param_groups[0]["lr"] = rate * min(1, self.steps / WARM_UP_STEPS)
            optimiser.step()
        with torch.no_grad():
            share = 1 / min(AVERAGED_STEPS, 1 + self.steps / 20)
            for mean, latest in zip(
                self.average.parameters(), self.network.parameters(), strict=True
            ):
                mean.lerp_(latest, share)
        return losses

    def _accumulate(self, batch: Batch) -> Tensor:
        with torch.autocast(self.device.type, torch.bfloat16, enabled=self.uses_bfloat16):
            outputs = self.network(batch.planes)
        policy, reply, value = (output.float() for output in outputs)
        policy_loss = functional.cross_entropy(policy, batch.policies)
        reply_loss = functional.cross_entropy(reply, batch.replies)
        value_loss = functional.binary_cross_entropy_with_logits(2 * value, (1 + batch.values) / 2)
        (policy_loss + REPLY_WEIGHT * reply_loss + VALUE_WEIGHT * value_loss).backward()
        return torch.stack([policy_loss, value_loss]).detach()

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
