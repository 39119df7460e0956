"""One stretch of self-play and learning in a run's folder."""

import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple, Protocol

import torch
from torch import Tensor

import weights
from learner import Learner

# The learner waits rather than see a position more often than this on average.
MOST_REUSE = 3.0
# Games go stale quickly under a new network. A trained one would learn a small window by heart.
LEAST_WINDOW_WHEN_NEW = 15_000
LEAST_WINDOW_WHEN_TRAINED = 600_000
PUBLISH_SECONDS = 15
# From about here on, the rate falls with the root of the samples learned.
DECAY_SAMPLES = 3_500_000
# The rate falls to a tenth over this last share of a stretch.
COOL_DOWN = 0.2


class Spent(NamedTuple):
    cpu_seconds: float
    gpu_seconds: float


def clocks() -> Spent:
    """The processor's counts this process, and its children that have ended."""
    return Spent(sum(os.times()[:4]), time.monotonic() if torch.cuda.is_available() else 0)


class Workshop(Protocol):
    """Plays games while it is open, and feeds them to its learner."""

    learner: Learner

    def open(self, least_window: int) -> AbstractContextManager[None]: ...

    def draw(self) -> int:
        """Waits for the samples of one step, and returns how many positions have been played."""

    def learn(self, rate: float) -> Tensor:
        """Takes the step, and returns the policy's and the value's loss."""

    def discard(self) -> None: ...


class Run:
    def __init__(self, folder: Path) -> None:
        self.self_play = folder / "self-play"
        self.engine = folder / "hex-engine"
        self.convolution = folder / "libconvolution.so"
        self.games = folder / "games.jsonl"
        self.checkpoint = folder / "learner.pt"
        self.latest = folder / "latest.hexnet"
        self._spent = folder / "seconds-spent"

    def take_spent(self) -> Spent:
        """What training has used since this was last asked."""
        lines = self._spent.read_text().splitlines() if self._spent.exists() else []
        self._spent.unlink(missing_ok=True)
        return Spent(*(sum(float(line.split()[n]) for line in lines) for n in range(2)))

    def _add_spent(self, since: Spent) -> None:
        with self._spent.open("a") as log:
            print(*(now - then for now, then in zip(clocks(), since, strict=True)), file=log)

    def publish(self, learner: Learner) -> None:
        weights.save(learner.average, learner.samples_learned, self.latest)
        learner.save(self.checkpoint)

    def train(self, workshop: Workshop, seconds: float, base_rate: float) -> None:
        learner = workshop.learner
        self.publish(learner)
        self.games.touch()
        least = LEAST_WINDOW_WHEN_TRAINED if learner.inherited_samples else LEAST_WINDOW_WHEN_NEW
        with ExitStack() as stack:
            stack.callback(self._add_spent, clocks())
            stack.enter_context(workshop.open(least))
            stack.callback(self.publish, learner)
            self._learn(workshop, seconds, base_rate)

    def _learn(self, workshop: Workshop, seconds: float, base_rate: float) -> None:
        learner = workshop.learner
        start = published = time.monotonic()
        losses = []
        while (left := 1 - (time.monotonic() - start) / seconds) > 0:
            played = workshop.draw()
            if learner.samples_learned - learner.inherited_samples > MOST_REUSE * played:
                workshop.discard()
                time.sleep(0.1)
                continue
            rate = base_rate / (1 + learner.samples_learned / DECAY_SAMPLES) ** 0.5
            losses.append(workshop.learn(rate * min(1, 0.1 + 0.9 * left / COOL_DOWN)))
            if time.monotonic() - published > PUBLISH_SECONDS:
                self.publish(learner)
                policy, value = torch.stack(losses).mean(0).tolist()
                print(
                    f"{1 - left:4.0%}  {played:>10,} positions played  "
                    f"{learner.samples_learned:>11,} samples learned  "
                    f"policy loss {policy:.3f}  value loss {value:.3f}",
                    flush=True,
                )
                published, losses = time.monotonic(), []

    @contextmanager
    def helper(self, arguments: list[str], niceness: int) -> Iterator[subprocess.Popen[bytes]]:
        pipe = subprocess.PIPE
        with subprocess.Popen([self.self_play, *arguments], stdin=pipe, stdout=pipe) as process:
            os.setpriority(os.PRIO_PROCESS, process.pid, os.nice(0) + niceness)
            try:
                yield process
            finally:
                process.kill()
