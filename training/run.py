"""One stretch of self-play and learning in a run's folder."""

import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import torch

import weights
from batches import read_batch
from learner import Learner

# A batch holds one board shape, so a step takes several.
BATCH_SIZE = 32
BATCHES_PER_STEP = 4
# The learner waits rather than see a position more often than this on average.
MOST_REUSE = 4.5
PUBLISH_SECONDS = 15
SNAPSHOT_SAMPLES = 500_000
# The rate falls to a tenth over this last share of a stretch.
COOL_DOWN = 0.2


@dataclass
class Run:
    folder: Path
    self_play: Path

    @property
    def games(self) -> Path:
        return self.folder / "games.jsonl"

    @property
    def checkpoint(self) -> Path:
        return self.folder / "learner.pt"

    @property
    def latest(self) -> Path:
        return self.folder / "latest.hexnet"

    def publish(self, learner: Learner) -> None:
        samples = learner.samples_learned
        weights.save(learner.average, samples, self.latest)
        learner.save(self.checkpoint)
        snapshot = self.folder / f"snapshot-{samples // SNAPSHOT_SAMPLES:04}.hexnet"
        if not snapshot.exists():
            weights.save(learner.average, samples, snapshot)

    def train(self, learner: Learner, seconds: float, base_rate: float, cores: int) -> None:
        self.publish(learner)
        self.games.touch()
        with ExitStack() as stack:
            # The players at low priority take the learner's cores whenever it waits.
            for core in range(cores):
                niceness = 19 if core < torch.get_num_threads() else 0
                stack.enter_context(self._helper(["play", self.latest, self.games], niceness))
            source = stack.enter_context(self._helper(["batches", self.games, str(BATCH_SIZE)], 0))
            stack.callback(self.publish, learner)
            self._learn(learner, source, seconds, base_rate)

    def _learn(
        self, learner: Learner, source: subprocess.Popen[bytes], seconds: float, base_rate: float
    ) -> None:
        assert source.stdout is not None
        start = published = time.monotonic()
        losses = []
        while (left := 1 - (time.monotonic() - start) / seconds) > 0:
            batches = [
                read_batch(source.stdout, BATCH_SIZE, learner.device)
                for _ in range(BATCHES_PER_STEP)
            ]
            played = batches[-1].positions_played
            if learner.samples_learned - learner.inherited_samples > MOST_REUSE * played:
                time.sleep(0.5)
                continue
            rate = base_rate / (1 + learner.samples_learned / 500_000) ** 0.5
            losses.append(learner.step(batches, rate * min(1, 0.1 + 0.9 * left / COOL_DOWN)))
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
    def _helper(
        self, arguments: list[str | Path], niceness: int
    ) -> Iterator[subprocess.Popen[bytes]]:
        with subprocess.Popen([self.self_play, *arguments], stdout=subprocess.PIPE) as process:
            os.setpriority(os.PRIO_PROCESS, process.pid, os.nice(0) + niceness)
            try:
                yield process
            finally:
                process.kill()
