"""Hex's four symmetries, by which each learned filter serves four channels.

They are numbered by two bits: 1 turns the board by half, and 2 mirrors it in its long diagonal and
exchanges the colours. So doing one after another is the exclusive or of their numbers.
"""

import torch
from torch import Tensor

SYMMETRIES = 4
TURN, EXCHANGE = 1, 2
# Rows down and columns across to each tap.
TAP_OFFSETS = [(-1, 0), (-1, 1), (0, -1), (0, 0), (0, 1), (1, -1), (1, 0)]
# The input planes of src/engine/network/features.rs that change places.
PLANE_PAIRS = {
    TURN: [(3, 4), (5, 6), (8, 9), (12, 13), (16, 17), (20, 21)],
    EXCHANGE: [(0, 1), (3, 5), (4, 6), *((own, own + 8) for own in range(8, 16))],
}
# This one changes its sign with the colours.
SHAPE_PLANE = 7


def moved_tap(tap: int, symmetry: int) -> int:
    down, across = TAP_OFFSETS[tap]
    if symmetry & TURN:
        down, across = -down, -across
    return TAP_OFFSETS.index((across, down) if symmetry & EXCHANGE else (down, across))


def moved_plane(plane: int, symmetry: int) -> int:
    for bit, pairs in PLANE_PAIRS.items():
        if symmetry & bit:
            plane = next((sum(pair) - plane for pair in pairs if plane in pair), plane)
    return plane


def images(inputs: int, reads_planes: bool) -> tuple[Tensor, Tensor]:
    """For each symmetry, tap and input in turn: which of a filter's weights goes there, and with
    what sign. Channel 4n + s is filter n under symmetry s."""
    sources, signs = [], []
    for symmetry in range(SYMMETRIES):
        for tap in range(len(TAP_OFFSETS)):
            for channel in range(inputs):
                source = moved_plane(channel, symmetry) if reads_planes else channel ^ symmetry
                sources.append(moved_tap(tap, symmetry) * inputs + source)
                flips = reads_planes and channel == SHAPE_PLANE and symmetry & EXCHANGE
                signs.append(-1.0 if flips else 1.0)
    return torch.tensor(sources), torch.tensor(signs)
