"""Where training meets the rest of the project. Run by itself, it builds the Rust parts."""

import json
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SHIPPED = ROOT / "data/network.hexnet"
CANDIDATE = ROOT / "training/candidate.hexnet"
# An average lags behind the weights that it follows, so training goes on from those.
LEARNING = ROOT / "training/learning.hexnet"
REFERENCE = ROOT / "tests/network-reference.json"
STRENGTH = ROOT / "training/strength.csv"
PLOT = ROOT / "docs/strength.svg"
RUN = ROOT / "training/run"
# Copies, which a later build cannot change under a run.
PROGRAMS = ROOT / "target/training-programs"
SELF_PLAY = PROGRAMS / "self-play"
CONVOLUTION = PROGRAMS / "libconvolution.so"


def build_programs() -> None:
    options = ["--release", "--locked", "--package=hex-training"]
    options += ["--message-format=json-render-diagnostics"]
    PROGRAMS.mkdir(parents=True, exist_ok=True)
    for command in (
        ["cargo", "build", *options, "--bin=self-play"],
        ["cargo", "rustc", *options, "--lib", "--", "-Ctarget-cpu=native"],
    ):
        output = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
        for message in map(json.loads, output.splitlines()):
            if message.get("target", {}).get("kind") in (["bin"], ["cdylib"]):
                built = Path(message["filenames"][0])
                # A program that is running cannot be written to, but it can be replaced.
                (PROGRAMS / built.name).unlink(missing_ok=True)
                shutil.copy(built, PROGRAMS)


if __name__ == "__main__":
    build_programs()
