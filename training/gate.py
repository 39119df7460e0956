"""Matches a run's newest weights against the frozen network, and puts them into the repository:
as the shipped network if they do better than it did, and else as a candidate."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import torch

import project
import strength
import weights
from batches import PLANE_ONE
from model import PLANES, Network, among_empty
from run import Run

VISITS = 32
# A network that wins less than this on any board does not ship, whatever it does on the others.
LEAST_SHARE = 0.4
# In Elo. With the usual number of games, a smaller gain may be luck.
LEAST_GAIN = 35
REFERENCE_POSITIONS = [
    (5, 5, ""),
    (9, 7, "c3 e4 d5 f2"),
    (11, 11, "a3 f6 g4 e5 e4 c5 d7 c7"),
    (13, 13, "c2 d10 j9 j4 h6 i7"),
]


def play_matches(challenger: Path, games: int, cores: int) -> dict[int, int]:
    """The wins on each of `strength.SIDES`."""

    def wins(side: int) -> int:
        arguments = ["match", challenger, side, games // 2, VISITS]
        count = int(subprocess.check_output([project.SELF_PLAY, *map(str, arguments)]))
        print(f"{side}x{side}: {count} of {games} against the frozen network", flush=True)
        return count

    # The largest board takes as long as the others together, so it starts first.
    sides = sorted(strength.SIDES, reverse=True)
    with ThreadPoolExecutor(cores) as pool:
        return dict(zip(sides, pool.map(wins, sides), strict=True))


@torch.no_grad()
def write_reference(network: Network) -> None:
    """Stores what the network computes here, for the engine's tests to compare with."""
    cases = []
    for columns, rows, moves in REFERENCE_POSITIONS:
        size = f"{columns}x{rows}"
        data = subprocess.check_output([project.SELF_PLAY, "planes", size, *moves.split()])
        integers = torch.frombuffer(bytearray(data), dtype=torch.int16)
        planes = integers.view(1, rows, columns, PLANES) / PLANE_ONE
        maps, scalars = network(planes)
        outputs = {
            "value": scalars[0, 0].tanh(),
            "careless_value": scalars[0, 1].tanh(),
            "moves_left": scalars[0, 2].exp(),
            "value_error": 2 * scalars[0, 3].sigmoid(),
            "policy": among_empty(maps[:, 0], planes).softmax(1)[0],
            "ownership": maps[0, 2:].sigmoid(),
        }
        numbers = {name: x.double().round(decimals=4).tolist() for name, x in outputs.items()}
        cases.append(json.dumps({"size": size, "moves": moves, **numbers}))
    project.REFERENCE.write_text("[\n" + ",\n".join(cases) + "\n]\n")


def challenge(run: Run, games: int, cores: int) -> None:
    # The run may still be going, so the weights are read once.
    content, learning = run.latest.read_bytes(), run.learning.read_bytes()
    progress = run.read_progress()
    with tempfile.NamedTemporaryFile() as file:
        challenger = Path(file.name)
        challenger.write_bytes(content)
        network, samples = weights.load(challenger)
        wins = play_matches(challenger, games, cores) if games else {}
    ships = (
        games > 0
        and strength.mean_elo(wins, games) >= strength.shipped_elo() + LEAST_GAIN
        and min(wins.values()) >= LEAST_SHARE * games
    )
    if ships:
        write_reference(network)
        project.CANDIDATE.unlink(missing_ok=True)
    target = project.SHIPPED if ships else project.CANDIDATE
    weights.write_atomically(target, content)
    weights.write_atomically(project.LEARNING, learning)
    strength.record(progress, samples, network, games, wins, ships)
    print(f"The weights are now {target.relative_to(project.ROOT)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--folder", type=Path, default=project.RUN, help="the run's folder, or an export of it")
    add("--games", type=int, default=100, help="on each board; 0 only keeps the weights")
    add("--cores", type=int, default=len(os.sched_getaffinity(0)), help="how many to use")
    add("--no-build", action="store_true", help="use the programs that project.py has built")
    arguments = parser.parse_args()
    run = Run(arguments.folder)
    if arguments.games % 2 or arguments.games < 0:
        parser.error("--games must be even and not negative, since games are played in pairs")
    if not run.latest.exists():
        parser.error(f"{run.latest} is missing")
    if arguments.games and not arguments.no_build:
        project.build_programs()
    challenge(run, arguments.games, arguments.cores)


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(str(error))
