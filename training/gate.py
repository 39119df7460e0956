"""The match that a checkpoint must win to be shipped."""

import json
import shlex
import subprocess
from pathlib import Path

import torch

import project
import strength
import weights
from batches import planes_from
from run import Run

SECONDS_PER_MOVE = 0.05
# The share of the games to win: over 200 games, an equal network does so one time in eleven.
WINNING_PERCENT = 55
REFERENCE_POSITIONS = [
    (5, 5, ""),
    (9, 7, "c3 e4 d5 f2"),
    (11, 11, "a3 f6 g4 e5 e4 c5 d7 c7"),
    (13, 13, "c2 d10 j9 j4 h6 i7"),
]


def challenge(run: Run, games: int, cores: int) -> None:
    """Plays the run's latest weights against the shipped ones, at equal time."""

    def engine(path: Path) -> str:
        return shlex.join([str(run.engine), "--threads=1", f"--weights={path}"])

    command = [str(run.engine), "match", engine(run.latest), engine(project.SHIPPED), "--json"]
    command += [f"--games={games}", f"--time={SECONDS_PER_MOVE}", f"--parallel={cores}"]
    result = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    wins, losses = result["a"]["wins"], result["b"]["wins"]
    is_better = 100 * wins >= WINNING_PERCENT * games
    print(f"{wins} to {losses} against the shipped network: {'ships' if is_better else 'stays'}")
    strength.record(run.take_spent(), run.latest, wins, losses, is_better)
    if is_better:
        ship(run)
    elif wins > losses:
        # Gains too small for one match add up if a new folder starts from them.
        weights.write_atomically(project.CANDIDATE, run.latest.read_bytes())


def ship(run: Run) -> None:
    """Also stores what the network computes here, for the engine's tests to compare with."""
    network, _ = weights.load(run.latest)
    cases = []
    for columns, rows, moves in REFERENCE_POSITIONS:
        size = f"{columns}x{rows}"
        command = [str(run.self_play), "planes", size, *moves.split()]
        planes = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
        with torch.no_grad():
            policy, _, value = network(planes_from(planes, rows, columns))
        chances = [round(chance, 4) for chance in policy.softmax(1)[0].tolist()]
        outputs = {"value": round(value.tanh().item(), 4), "policy": chances}
        cases.append(json.dumps({"size": size, "moves": moves, **outputs}))
    project.REFERENCE.write_text("[\n" + ",\n".join(cases) + "\n]\n")
    weights.write_atomically(project.SHIPPED, run.latest.read_bytes())
    project.CANDIDATE.unlink(missing_ok=True)
