"""Players and a sampler beside a learner that runs on the processor."""

import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import torch
from torch import Tensor

from batches import read_batch
from learner import Learner
from run import Run

# A batch holds one board shape, so a step takes several.
BATCH_SIZE = 48
BATCHES_PER_STEP = 3


class Workshop:
    sampler: subprocess.Popen[bytes]

    def __init__(self, run: Run, learner: Learner, cores: int) -> None:
        self.run, self.learner, self.cores = run, learner, cores

    @contextmanager
    def open(self, least_window: int) -> Iterator[None]:
        run = self.run
        with ExitStack() as stack:
            # The learner is the bottleneck, so players only take its cores while it waits.
            for core in range(self.cores):
                niceness = 19 if core < torch.get_num_threads() else 4
                stack.enter_context(run.helper(["play", str(run.latest), str(run.games)], niceness))
            command = ["batches", str(run.games), str(BATCH_SIZE), str(least_window)]
            self.sampler = stack.enter_context(run.helper(command, 0))
            yield

    def draw(self) -> int:
        assert self.sampler.stdout is not None
        self.batches = [
            read_batch(self.sampler.stdout, BATCH_SIZE) for _ in range(BATCHES_PER_STEP)
        ]
        return self.batches[-1].positions_played

    def learn(self, rate: float) -> Tensor:
        return self.learner.step(self.batches, rate)

    def discard(self) -> None:
        self.batches = []
