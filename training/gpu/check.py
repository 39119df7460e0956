"""Compares the kernels with `model.Network`, in results and in gradients."""

import copy

import torch

from batches import PLANE_ONE
from gpu.boards import EDGE_PLANES
from gpu.graphs import gradients_of
from gpu.tray import blank_contents
from learner import losses_of
from model import EMPTY_PLANE, PLANES, Network

SHAPES = [(5, 5), (11, 11), (7, 10), (13, 12), (19, 19)]
TOLERANCE = 0.05


def check_kernels(network: Network, cells: int) -> None:
    """Raises an error if they differ by more than half floats explain."""
    plain, random = copy.deepcopy(network).cpu(), torch.Generator().manual_seed(1)
    tray = blank_contents(cells, network.stem.weight.device)
    expected, start = torch.zeros(3), 0
    for slot, (rows, columns) in enumerate(SHAPES):
        planes = torch.randint(PLANE_ONE // 4, (rows, columns, PLANES), generator=random)
        planes[..., EMPTY_PLANE] += 1
        edges = planes[..., EDGE_PLANES].zero_()
        edges[0, :, 0] = edges[-1, :, 1] = edges[:, 0, 2] = edges[:, -1, 3] = PLANE_ONE
        policies = torch.randn(2, 1, rows * columns, generator=random).softmax(2)
        value = torch.rand(1, generator=random) - 0.5
        own = slice(start, start := start + rows * columns)
        tray.shapes[slot], tray.planes[own] = torch.tensor([rows, columns]), planes.flatten(0, 1)
        tray.policies[own], tray.replies[own] = policies[:, 0]
        tray.values[slot] = value[0]
        expected += losses_of(plain(planes[None] / PLANE_ONE), [*policies, value])[:, 0] / len(
            SHAPES
        )

    losses, gradients = gradients_of(network, tray)
    torch.testing.assert_close(losses.cpu(), expected[1:].detach(), rtol=TOLERANCE, atol=0)
    wanted = torch.autograd.grad(expected[0], list(plain.parameters()))
    found, reference = (
        torch.cat([p.cpu().flatten() for p in parts]) for parts in (gradients, wanted)
    )
    error = float((found - reference).norm() / reference.norm())
    if not error < TOLERANCE:
        raise SystemExit(f"the GPU's gradients are off by {error:.1%}")
