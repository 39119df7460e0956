"""Reads the batches that self_play/batches.rs writes."""

import math
import queue
import struct
import threading
from dataclasses import dataclass
from typing import IO

import torch
from torch import Tensor

from model import MAPS, PLANES, SCALARS

HEADER = struct.Struct("=QQ")
PLANE_ONE = 512
READ_AHEAD = 6


@dataclass
class Batch:
    """The targets are those of `Targets` in self_play/targets.rs."""

    planes: Tensor
    maps: Tensor
    scalars: Tensor
    # See `Sample` in self_play/replay.rs.
    unseen_weights: Tensor


def read_batch(stream: IO[bytes], count: int, device: str) -> Batch:
    def take(length: int) -> bytearray:
        data = stream.read(length)
        if len(data) < length:
            raise EOFError
        return bytearray(data)

    def tensor(dtype: torch.dtype, *shape: int) -> Tensor:
        data = take(dtype.itemsize * count * math.prod(shape))
        return torch.frombuffer(data, dtype=dtype).view(count, *shape).to(device)

    rows, columns = HEADER.unpack(take(HEADER.size))
    planes = tensor(torch.int16, rows, columns, PLANES) / PLANE_ONE
    maps = tensor(torch.float32, MAPS, rows * columns)
    scalars = tensor(torch.float32, SCALARS)
    return Batch(planes, maps, scalars, tensor(torch.float32))


def read_ahead(stream: IO[bytes], count: int, device: str) -> queue.Queue[Batch | None]:
    """A queue that a thread fills with batches, and with None when they end."""
    batches: queue.Queue[Batch | None] = queue.Queue(READ_AHEAD)

    def read() -> None:
        try:
            while True:
                batches.put(read_batch(stream, count, device))
        except EOFError:
            pass
        finally:
            batches.put(None)

    threading.Thread(target=read, daemon=True).start()
    return batches
