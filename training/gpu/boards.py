"""Where the boards of a tray lie among its cells."""

import torch
from torch import Tensor

from model import EMPTY_PLANE
from symmetry import TAP_OFFSETS

LARGEST_AREA = 19 * 19
# Top, bottom, left and right.
EDGE_PLANES = slice(3, 7)


def taps_where(axis: int, step: int) -> int:
    return sum(1 << tap for tap, offset in enumerate(TAP_OFFSETS) if offset[axis] == step)


TAPS_OVER_EDGES = [taps_where(axis, step) for axis in (0, 1) for step in (-1, 1)]


class Boards:
    """Nothing here reads the GPU's memory back, so a CUDA graph can hold it."""

    def __init__(self, shapes: Tensor, planes: Tensor) -> None:
        self.areas = shapes[:, 0] * shapes[:, 1]
        ends = self.areas.cumsum(0, dtype=torch.int32)
        self.starts = ends - self.areas
        cells = torch.arange(len(planes), dtype=torch.int32, device=planes.device)
        owners = torch.searchsorted(ends, cells, right=True, out_int32=True)
        self.owners = owners.clamp(max=len(shapes) - 1)
        self.is_empty = planes[:, EMPTY_PLANE] != 0

        columns = shapes[:, 1].index_select(0, self.owners)
        links = (columns << 8 | (1 << len(TAP_OFFSETS)) - 1) * (columns > 0)
        for on_edge, taps in zip(planes[:, EDGE_PLANES].T != 0, TAPS_OVER_EDGES, strict=True):
            links = torch.where(on_edge, links & ~taps, links)
        self.links = links

    def in_rows(self, numbers: Tensor, filler: float) -> Tensor:
        """From a number for each cell to a row for each board, with `filler` on all but its empty
        cells."""
        offsets = torch.arange(LARGEST_AREA, device=numbers.device)
        cells = (self.starts[:, None] + offsets) % len(numbers)
        counts = (offsets < self.areas[:, None]) & self.is_empty[cells]
        return numbers.gather(0, cells.flatten()).view_as(cells).masked_fill(~counts, filler)
