"""Trains the network by self-play, on a CUDA GPU if there is one. gate.py then records the result.

It can be stopped at any time: the same command carries on from the run's folder, or else from the
newest weights in the repository.
"""

import argparse
import os
import signal
import subprocess
import sys
from pathlib import Path

import torch

import convolution
import plans
import project
import strength
import weights
from learner import Learner
from model import Network
from run import Progress, Run
from stretch import Stretch

# Ours runs on one thread, so with more than these PyTorch's catches up.
MOST_THREADS_FOR_OWN_CONVOLUTION = 3
# Unless told to keep freed memory, glibc spends a fifth of the learner's time on page faults.
ALLOCATOR = {"MALLOC_TRIM_THRESHOLD_": "2000000000", "MALLOC_MMAP_THRESHOLD_": "1000000000"}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--hours", type=float, default=2, help="how long to train, by the clock")
    add("--folder", type=Path, default=project.RUN, help="for games and checkpoints")
    add("--cores", type=int, default=len(os.sched_getaffinity(0)), help="how many to use")
    add("--rate", type=float, default=1.5e-3, help="the learning rate before it decays")
    add("--blocks", type=int, default=0, help="deepen the network to this many blocks")
    add("--channels", type=int, default=0, help="widen the network, to a multiple of 16")
    add("--from-scratch", action="store_true", help="start a new folder from random weights")
    add("--no-play", action="store_true", help="only learn the games that the folder has left")
    add("--no-build", action="store_true", help="use the programs that project.py has built")
    add("--export", type=Path, help="keep a copy of the newest weights and their cost here")
    add("--rehearse-gpu", action="store_true", help="run the code for a GPU on the processor")
    arguments = parser.parse_args()
    if arguments.channels % 16:
        parser.error("--channels must be a multiple of 16")
    if arguments.hours <= 0:
        parser.error("--hours must be above 0")
    if arguments.no_build and not project.SELF_PLAY.exists():
        parser.error(f"{project.SELF_PLAY} is missing: project.py builds it")
    return arguments


def make_learner(run: Run, arguments: argparse.Namespace, device: str) -> Learner:
    if run.checkpoint.exists():
        learner = Learner.resume(run.checkpoint, device)
    elif arguments.from_scratch:
        run.write_progress(Progress(core_hours=0, gpu_minutes=0))
        return Learner(Network(arguments.blocks or 6, arguments.channels or 32), 0, device)
    else:
        playing = project.CANDIDATE if project.CANDIDATE.exists() else project.SHIPPED
        learner = Learner(*weights.load(project.LEARNING), device, weights.load(playing)[0])
        run.write_progress(strength.spent())
    shape = (len(learner.network.blocks), learner.network.channels)
    wanted = (max(shape[0], arguments.blocks), max(shape[1], arguments.channels))
    if wanted == shape:
        return learner
    grown = Network(*wanted)
    grown.inherit(learner.average.cpu())
    # The folder's games hold more than the smaller network had room for.
    run.write_progress(run.read_progress()._replace(samples_drawn=0))
    return Learner(grown, learner.samples_learned, device)


def main() -> None:
    arguments = parse_arguments()
    if not ALLOCATOR.keys() <= os.environ.keys():
        os.execve(sys.executable, sys.orig_argv, os.environ | ALLOCATOR)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if not arguments.no_build:
        project.build_programs()
    if arguments.rehearse_gpu or torch.cuda.is_available():
        plan = plans.on_gpu(arguments.cores, arguments.rehearse_gpu)
    else:
        plan = plans.on_processor(arguments.cores)
        if plan.learner_threads <= MOST_THREADS_FOR_OWN_CONVOLUTION:
            convolution.use_library(project.CONVOLUTION)
    torch.set_num_threads(plan.learner_threads)
    torch.set_flush_denormal(True)

    arguments.folder.mkdir(parents=True, exist_ok=True)
    run = Run(arguments.folder)
    learner = make_learner(run, arguments, plan.device)
    shape = f"{len(learner.network.blocks)}x{learner.network.channels}"
    print(
        f"Training the {shape} network on {plan.device}, with {arguments.cores} cores", flush=True
    )
    stretch = Stretch(run, learner, plan, arguments.export)
    stretch.train(3600 * arguments.hours, arguments.rate, plays=not arguments.no_play)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit("stopped; the same command carries on")
    except subprocess.CalledProcessError as error:
        sys.exit(str(error))
