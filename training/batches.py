"""Reads the batches that self_play/batches.rs writes."""

import math
import struct
from dataclasses import dataclass
from typing import IO

import torch
from torch import Tensor

from model import PLANES

HEADER = struct.Struct("=QQQ")
PLANE_ONE = 512


@dataclass
class Batch:
    planes: Tensor
    policies: Tensor
    replies: Tensor
    values: Tensor
    positions_played: int


def planes_from(data: bytes, rows: int, columns: int) -> Tensor:
    integers = torch.frombuffer(bytearray(data), dtype=torch.int16)
    return integers.view(-1, rows, columns, PLANES) / PLANE_ONE


def read_batch(stream: IO[bytes], count: int) -> Batch:
    def take(length: int) -> bytes:
        data = stream.read(length)
        if len(data) < length:
            raise SystemExit("the source of batches has stopped")
        return data

    def floats(*shape: int) -> Tensor:
        data = bytearray(take(4 * math.prod(shape)))
        return torch.frombuffer(data, dtype=torch.float32).view(shape)

    rows, columns, positions_played = HEADER.unpack(take(HEADER.size))
    area = rows * columns
    planes = planes_from(take(2 * count * area * PLANES), rows, columns)
    return Batch(planes, floats(count, area), floats(count, area), floats(count), positions_played)
