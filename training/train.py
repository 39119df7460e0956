"""Trains the network by self-play, and ships it whenever it beats the shipped one.

It can be stopped at any time: the same command carries on from the run's folder, or else from the
best weights in the repository.
"""

import argparse
import math
import os
import signal
import subprocess
import sys
from pathlib import Path

import torch

import convolution
import gate
import project
import weights
import workshop
from learner import Learner
from model import Network
from run import Run, Workshop

# Each stretch ends with a match, and a point on the plot.
LONGEST_STRETCH_HOURS = 2
# Ours runs on one thread, so with more than these PyTorch's catches up.
MOST_THREADS_FOR_OWN_CONVOLUTION = 3
# Unless told to keep freed memory, glibc spends a fifth of the learner's time on page faults.
ALLOCATOR = {"MALLOC_TRIM_THRESHOLD_": "2000000000", "MALLOC_MMAP_THRESHOLD_": "1000000000"}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--hours", type=float, default=2, help="how long to train; 0 only plays the match")
    add("--folder", type=Path, default=project.ROOT / "training/run", help="games and checkpoints")
    add("--cores", type=int, default=len(os.sched_getaffinity(0)), help="how many to use")
    add("--rate", type=float, default=3e-3, help="the learning rate before it decays")
    add("--games", type=int, default=200, help="the length of each match; 0 plays none")
    add("--blocks", type=int, default=0, help="deepen the network to this many blocks")
    add("--channels", type=int, default=0, help="widen the network, to a multiple of 16")
    add("--from-scratch", action="store_true", help="start a new folder from random weights")
    arguments = parser.parse_args()
    if arguments.channels % 16:
        parser.error("--channels must be a multiple of 16")
    return arguments


def make_learner(run: Run, arguments: argparse.Namespace) -> Learner:
    if run.checkpoint.exists():
        learner = Learner.resume(run.checkpoint)
    elif arguments.from_scratch:
        return Learner(Network(arguments.blocks or 6, arguments.channels or 32), 0)
    else:
        start = project.CANDIDATE if project.CANDIDATE.exists() else project.SHIPPED
        learner = Learner(*weights.load(start))
    shape = (len(learner.network.blocks), learner.network.channels)
    wanted = (max(shape[0], arguments.blocks), max(shape[1], arguments.channels))
    if wanted == shape:
        return learner
    grown = Network(*wanted)
    grown.inherit(learner.average.cpu())
    return Learner(grown, learner.samples_learned)


def make_workshop(run: Run, learner: Learner, cores: int) -> Workshop:
    if torch.cuda.is_available():
        # It needs Triton, which only PyTorch's builds for a GPU bring.
        import gpu.workshop

        return gpu.workshop.Workshop(run, learner, cores)
    torch.set_num_threads(max(1, cores // 2))
    if torch.get_num_threads() <= MOST_THREADS_FOR_OWN_CONVOLUTION:
        convolution.use_library(run.convolution)
    return workshop.Workshop(run, learner, cores)


def main() -> None:
    arguments = parse_arguments()
    if not ALLOCATOR.keys() <= os.environ.keys():
        os.execve(sys.executable, sys.orig_argv, os.environ | ALLOCATOR)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)

    arguments.folder.mkdir(parents=True, exist_ok=True)
    project.build_programs(arguments.folder)
    run = Run(arguments.folder)
    shop = make_workshop(run, make_learner(run, arguments), arguments.cores)
    stretches = max(1, math.ceil(arguments.hours / LONGEST_STRETCH_HOURS))
    for _ in range(stretches):
        if arguments.hours > 0:
            run.train(shop, 3600 * arguments.hours / stretches, arguments.rate)
        if arguments.games > 0:
            gate.challenge(run, arguments.games, arguments.cores)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit("stopped; the same command carries on")
    except subprocess.CalledProcessError as error:
        sys.exit(str(error))
