"""Usage: records.py TFPB

Prints the CPU time and peak memory of each job of `tfpb records` and `tfpb scalars`.
"""

import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Callable

DIFFERENT_LINES = 1000
JOBS = [
    "records --write examples.jsonl -o examples",
    "records --count examples",
    "records --summary examples",
    "records examples",
    "records --text-bytes examples",
    "records --write events.jsonl -o events",
    "scalars events",
    "scalars --summary events",
]


def example(dice: random.Random) -> Any:
    features = {
        "id": {"int64List": {"value": [dice.randrange(10**9)]}},
        "tokens": {"int64List": {"value": [dice.randrange(50000) for _ in range(8)]}},
        "box": {"floatList": {"value": [round(dice.random(), 4) for _ in range(4)]}},
        "label": {"bytesList": {"value": ["Y2F0"]}},
    }
    return {"features": {"feature": features}}


def event(dice: random.Random) -> Any:
    value = {"tag": f"layer_{dice.randrange(20)}/norm", "simpleValue": dice.random()}
    time = 1.7e9 + dice.random()
    return {"wallTime": time, "step": dice.randrange(10**6), "summary": {"value": [value]}}


def write_lines(path: Path, make: Callable[[random.Random], Any], count: int) -> None:
    dice = random.Random(1)
    lines = "".join(json.dumps(make(dice)) + "\n" for _ in range(DIFFERENT_LINES))
    with path.open("w") as file:
        for _ in range(count // DIFFERENT_LINES):
            file.write(lines)


def main(program: Path) -> None:
    print("| records | job | CPU, s | KiB |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for count in [100_000, 1_000_000]:
            write_lines(Path(folder) / "examples.jsonl", example, count)
            write_lines(Path(folder) / "events.jsonl", event, count)
            for job in JOBS:
                command = ["time", "-f", "%U %S %M", str(program), *job.split()]
                result = subprocess.run(
                    command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
                )
                result.check_returncode()
                user, system, peak = map(float, result.stderr.split())
                print(f"| {count:,} | {job} | {user + system:.2f} | {peak:.0f} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve())
