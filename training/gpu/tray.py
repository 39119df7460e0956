"""Memory shared with a self-play process, which self_play/tray.rs fills.

It holds the input planes one after another, each slot's rows and columns, and three arrays of
floats: a reply and a policy for each cell, and a value for each slot. Those are a learner's
targets, or the last two the answers to a player. The sides take turns, by messages of one number.
"""

import ctypes
import mmap
import os
import struct
import subprocess
from typing import NamedTuple

import torch
from torch import Tensor

from model import PLANES

CELLS_PER_SLOT = 64
MESSAGE = struct.Struct("=Q")


class Contents(NamedTuple):
    whole: Tensor
    planes: Tensor
    shapes: Tensor
    replies: Tensor
    policies: Tensor
    values: Tensor


def part_bytes(cells: int) -> list[int]:
    slots = cells // CELLS_PER_SLOT
    return [2 * PLANES * cells, 8 * slots, 4 * cells, 4 * cells, 4 * slots]


def contents_of(whole: Tensor, cells: int) -> Contents:
    planes, shapes, *floats = whole.split(part_bytes(cells))
    return Contents(
        whole,
        planes.view(torch.int16).view(PLANES, -1).T,
        shapes.view(torch.int32).view(-1, 2),
        *(part.view(torch.float32) for part in floats),
    )


def blank_contents(cells: int, device: torch.device) -> Contents:
    return contents_of(torch.zeros(sum(part_bytes(cells)), dtype=torch.uint8, device=device), cells)


class Tray:
    """Lives as long as the process: CUDA keeps hold of its memory."""

    def __init__(self, cells: int) -> None:
        # Not every build of Python has os.memfd_create.
        file = ctypes.CDLL(None).memfd_create(b"tray", 0)
        os.ftruncate(file, sum(part_bytes(cells)))
        whole = torch.frombuffer(mmap.mmap(file, 0), dtype=torch.uint8).zero_()
        torch.cuda.check_error(
            torch.cuda.cudart().cudaHostRegister(whole.data_ptr(), len(whole), 0)
        )
        self.contents = contents_of(whole, cells)
        self.arguments = [f"/proc/{os.getpid()}/fd/{file}", str(cells)]


def take_turn(helper: subprocess.Popen[bytes]) -> int:
    """Waits until the helper has filled its tray, and returns its count."""
    assert helper.stdout is not None
    message = os.read(helper.stdout.fileno(), MESSAGE.size)
    if not message:
        raise SystemExit("a self-play process has stopped")
    return int(MESSAGE.unpack(message)[0])


def end_turn(helper: subprocess.Popen[bytes], samples_learned: int) -> None:
    assert helper.stdin is not None
    os.write(helper.stdin.fileno(), MESSAGE.pack(samples_learned))
