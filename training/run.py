"""A run's folder, and the account of what training has cost."""

import json
import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import weights


class Progress(NamedTuple):
    # These two count from the first network on, across all runs.
    core_hours: float
    gpu_minutes: float
    # How many samples have been drawn from this folder's games.
    samples_drawn: int = 0


class Run:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.games = folder / "games.jsonl"
        self.checkpoint = folder / "learner.pt"
        # The averaged weights, which play, and the learner's own.
        self.latest = folder / "latest.hexnet"
        self.learning = folder / "learning.hexnet"
        self.progress = folder / "progress.json"

    def read_progress(self) -> Progress:
        return Progress(**json.loads(self.progress.read_text()))

    def write_progress(self, progress: Progress) -> None:
        weights.write_atomically(self.progress, json.dumps(progress._asdict()).encode())

    def export(self, folder: Path) -> None:
        """Copies the small files that the gate needs, and that a new run can start from."""
        folder.mkdir(parents=True, exist_ok=True)
        for file in (self.latest, self.learning, self.progress):
            shutil.copy(file, folder)


def cpu_hours() -> float:
    """The processor time of this process and of all below it, whether or not they have ended."""
    parents, ticks = {}, {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        # A process may end at any moment.
        with suppress(OSError):
            fields = stat.read_bytes().rpartition(b")")[2].split()
            process = int(stat.parent.name)
            parents[process], ticks[process] = int(fields[1]), sum(map(int, fields[11:15]))
    family = [os.getpid()]
    for member in family:
        family += [process for process, parent in parents.items() if parent == member]
    return sum(ticks[member] for member in family) / os.sysconf("SC_CLK_TCK") / 3600
