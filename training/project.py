"""Where training meets the rest of the project."""

import json
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SHIPPED = ROOT / "data/network.hexnet"
REFERENCE = ROOT / "tests/network-reference.json"
STRENGTH = ROOT / "training/strength.csv"
PLOT = ROOT / "docs/strength.svg"


def build_programs(folder: Path) -> None:
    """Leaves copies of self-play and hex-engine in `folder`, where later builds do not reach."""
    command = ["cargo", "build", "--release", "--locked", "--no-default-features"]
    command += ["--example=self-play", "--bin=hex-engine"]
    command += ["--message-format=json-render-diagnostics"]
    output = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
    for line in output.splitlines():
        if program := json.loads(line).get("executable"):
            shutil.copy(program, folder)
