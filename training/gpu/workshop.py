"""Players and samplers on every core, and the threads that serve their trays."""

import itertools
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

import torch
from torch import Tensor

from gpu.check import check_kernels
from gpu.graphs import Answerer, Teacher
from gpu.network import TrayNetwork
from gpu.tray import Tray, end_turn, take_turn
from learner import Learner
from run import Run

PLAYING_CELLS = 1 << 16
# About a thousand samples a step.
LEARNING_CELLS = 1 << 17
# A player idles while its tray is away, so there are more of them than cores.
PLAYERS_PER_CORE = 1.25
# Each needs a stream to itself, and PyTorch has 32.
MOST_PLAYERS = 30
SAMPLERS = 4
STEPS_BETWEEN_REFRESHES = 50


class Workshop:
    def __init__(self, run: Run, learner: Learner, cores: int) -> None:
        self.run, self.learner = run, learner
        check_kernels(learner.network, LEARNING_CELLS)
        with torch.no_grad():
            self.playing = TrayNetwork(learner.average)
        count = min(MOST_PLAYERS, round(PLAYERS_PER_CORE * cores))
        self.players = [
            (Tray(PLAYING_CELLS), Answerer(PLAYING_CELLS, self.playing)) for _ in range(count)
        ]
        self.samples = [Tray(LEARNING_CELLS) for _ in range(SAMPLERS)]
        self.teacher = Teacher(LEARNING_CELLS, learner)
        # A thread that holds Python's lock for the usual 5 ms leaves the GPU idle.
        sys.setswitchinterval(0.0005)

    @contextmanager
    def open(self, least_window: int) -> Iterator[None]:
        with ExitStack() as stack:
            self.servers: list[threading.Thread] = []
            for tray, answerer in self.players:
                command = ["play-on-tray", str(self.run.games), *tray.arguments]
                player = stack.enter_context(self.run.helper(command, 10))
                server = threading.Thread(target=self._serve, args=(player, tray, answerer))
                server.start()
                stack.callback(server.join)
                stack.callback(player.kill)
                self.servers.append(server)
            command = ["batches-on-tray", str(self.run.games), str(least_window)]
            self.samplers = itertools.cycle(
                [
                    (tray, stack.enter_context(self.run.helper([*command, *tray.arguments], 0)))
                    for tray in self.samples
                ]
            )
            stack.callback(torch.cuda.synchronize)
            stack.enter_context(torch.cuda.stream(self.teacher.stream))
            yield

    def draw(self) -> int:
        if not all(server.is_alive() for server in self.servers):
            raise SystemExit("a self-play process has stopped")
        self.tray, self.sampler = next(self.samplers)
        return take_turn(self.sampler)

    def learn(self, rate: float) -> Tensor:
        losses = self.teacher.step(self.tray.contents, rate)
        self.discard()
        if self.learner.steps % STEPS_BETWEEN_REFRESHES == 0:
            self.playing.refresh()
        return losses

    def discard(self) -> None:
        end_turn(self.sampler, self.learner.samples_learned)

    def _serve(self, player: subprocess.Popen[bytes], tray: Tray, answerer: Answerer) -> None:
        with suppress(BrokenPipeError):
            while True:
                if take_turn(player) > 0:
                    answerer.answer(tray.contents)
                end_turn(player, self.learner.samples_learned)
