"""The table and the plot of strength over training time."""

import csv
import itertools
import math
from pathlib import Path

from matplotlib import pyplot

import project
import weights
from run import Spent


def record(spent: Spent, checkpoint: Path, wins: int, losses: int, shipped: bool) -> None:
    """Adds a checkpoint's match against the shipped network. Elo counts from the first row."""
    rows = read_rows()
    network, samples = weights.load(checkpoint)
    shipped_elo = next(int(row["elo"]) for row in reversed(rows) if row["shipped"] == "yes")
    row = {
        "core_hours": f"{float(rows[-1]['core_hours']) + spent.cpu_seconds / 3600:.2f}",
        "gpu_minutes": int(rows[-1]["gpu_minutes"]) + round(spent.gpu_seconds / 60),
        "samples": samples,
        "network": f"{len(network.blocks)}x{network.channels}",
        "wins": wins,
        "losses": losses,
        # Half a game for each side keeps a clean sweep finite.
        "elo": shipped_elo + round(400 * math.log10((wins + 0.5) / (losses + 0.5))),
        "shipped": "yes" if shipped else "no",
    }
    with project.STRENGTH.open("a", newline="") as table:
        csv.DictWriter(table, list(rows[0]), lineterminator="\n").writerow(row)
    plot()


def read_rows() -> list[dict[str, str]]:
    with project.STRENGTH.open(newline="") as table:
        return list(csv.DictReader(table))


def plot() -> None:
    rows = read_rows()
    with pyplot.rc_context({"svg.fonttype": "none", "svg.hashsalt": "hex"}):
        figure, axes = pyplot.subplots(figsize=(6, 3.2), layout="constrained")
        for shipped, style, label in [("yes", "o-", "shipped"), ("no", "x", "not shipped")]:
            chosen = [row for row in rows if row["shipped"] == shipped]
            if chosen:
                hours = [float(row["core_hours"]) for row in chosen]
                axes.plot(hours, [int(row["elo"]) for row in chosen], style, label=label)
        for earlier, row in itertools.pairwise(rows):
            if minutes := int(row["gpu_minutes"]) - int(earlier["gpu_minutes"]):
                point = (float(row["core_hours"]), int(row["elo"]))
                note = f"with {minutes} minutes of a GPU"
                axes.annotate(note, point, (-8, -3), textcoords="offset points", ha="right")
        axes.set(xlabel="Core hours of training", ylabel="Elo on 11x11")
        axes.grid(alpha=0.3)
        axes.legend()
        figure.savefig(project.PLOT, metadata={"Date": None, "Creator": None})
        pyplot.close(figure)
