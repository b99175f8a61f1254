"""Run the benchmarks and print each figure beside its target. Needs Linux or macOS, and the `bench` extra."""

import argparse
import platform
import tempfile
from pathlib import Path

from benchmarks import balancing, building, playing
from engine.simulate.pool import cores

PARTS = {"play": playing.rows, "build": building.rows, "balance": balancing.rows}
_USUAL = ["play", "build"]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)} (default: all but balance)")
    parts = parser.parse_args().parts or _USUAL
    if unknown := set(parts) - set(PARTS):
        parser.error(f"there is no part {', '.join(sorted(unknown))}")
    print(f"{platform.system()} {platform.machine()}, {cores()} cores, Python {platform.python_version()}\n")
    print("| Figure | Measured | Target | |\n|---|---|---|---|")
    for part in parts:
        with tempfile.TemporaryDirectory() as folder:
            for row in PARTS[part](Path(folder)):
                verdict = "" if row.met is None else "met" if row.met else "**missed**"
                print(f"| {row.figure} | {row.measured} | {row.target} | {verdict} |", flush=True)


if __name__ == "__main__":
    main()
