"""Usage: timeline_events.py check TFPB FILE...
       timeline_events.py fixtures

`check` compares `TFPB trace` with TensorFlow's timeline.py on each FILE, whose name holds
"step_stats" or "run_metadata". `fixtures` rewrites the .tsv files beside this script from
timeline.py's results. Both need TensorFlow.
"""

import json
import re
import subprocess
import sys
from collections import Counter
from decimal import Decimal
from pathlib import Path
from typing import Any

from google.protobuf import text_format  # type: ignore[import]
from tensorflow.core.framework import step_stats_pb2  # type: ignore[import]
from tensorflow.core.protobuf import config_pb2  # type: ignore[import]
from tensorflow.python.client import timeline  # type: ignore[import]

FIXTURES = Path(__file__).parents[3] / "data/profiles"
SMALL = FIXTURES.parent / "small.run_metadata.pb"
GPU = FIXTURES / "gpu.step_stats.pbtxt"


def type_of(path: Path) -> str:
    return "RunMetadata" if "run_metadata" in path.name else "StepStats"


def load(path: Path) -> Any:
    if type_of(path) == "RunMetadata":
        return config_pb2.RunMetadata.FromString(path.read_bytes()).step_stats
    if path.suffix == ".pbtxt":
        return text_format.Parse(path.read_text(), step_stats_pb2.StepStats())
    return step_stats_pb2.StepStats.FromString(path.read_bytes())


def reference_trace(path: Path) -> Any:
    analysis = timeline.Timeline(load(path)).analyze_step_stats(show_dataflow=False)
    return json.loads(analysis.chrome_trace.format_to_string())


def rows(trace: Any) -> list[str]:
    """Each execution and each level of a counter, in whole microseconds since 1970."""
    origin = trace.get("otherData", {}).get("origin_micros", 0)
    processes = {
        event["pid"]: re.sub(r"^.* \((/.*)\)$| Compute$", r"\1", event["args"]["name"])
        for event in trace["traceEvents"]
        if event["name"] == "process_name"
    }
    executions = []
    levels = {}
    for event in trace["traceEvents"]:
        process = processes[event["pid"]]
        if event["ph"] == "X":
            args = event["args"]
            start, end = origin + int(event["ts"]), origin + int(event["ts"] + event["dur"])
            inputs = [value for key, value in args.items() if key.startswith("input")]
            executions.append(["X", process, start, end, args["name"], args["op"], *inputs])
        elif event["ph"] == "C" and process == "Allocators":
            (levels[event["name"], origin + event["ts"]],) = event["args"].values()
    # timeline.py also samples tensors of no size, so only a change of level counts.
    changes = []
    previous: dict[str, int] = {}
    for (allocator, time), level in sorted(levels.items()):
        if level != previous.get(allocator, 0):
            changes.append(["C", allocator, time, level])
        previous[allocator] = level
    return sorted("\t".join(map(str, row)) for row in executions + changes)


def op_rows(path: Path) -> list[str]:
    """Op, calls, nanoseconds and allocated bytes, with the ops as timeline.py names them."""
    events = [event for event in reference_trace(path)["traceEvents"] if event["ph"] == "X"]
    nodes = [node for device in load(path).dev_stats for node in device.node_stats]
    calls: Counter[str] = Counter()
    nanos: Counter[str] = Counter()
    allocated: Counter[str] = Counter()
    for event, node in zip(events, nodes, strict=True):
        calls[event["name"]] += 1
        nanos[event["name"]] += node.all_end_rel_nanos
        allocated[event["name"]] += sum(memory.total_bytes for memory in node.memory)
    return [f"{op}\t{calls[op]}\t{time}\t{allocated[op]}" for op, time in nanos.most_common()]


def check(tfpb: str, path: Path) -> bool:
    text = subprocess.check_output([tfpb, "trace", "--type", type_of(path), path])
    ours = Counter(rows(json.loads(text, parse_float=Decimal)))
    expected = Counter(rows(reference_trace(path)))
    for sign, extra in ("-", expected - ours), ("+", ours - expected):
        for row in list(extra)[:10]:
            print(sign, row)
    kinds = Counter(row[0] for row in expected.elements())
    verdict = "agree" if ours == expected else "DIFFER"
    print(f"{path}: {kinds['X']} executions and {kinds['C']} counter levels {verdict}")
    return ours == expected


def write_fixtures() -> None:
    fixtures = {
        "small.timeline.tsv": rows(reference_trace(SMALL)),
        "gpu.timeline.tsv": rows(reference_trace(GPU)),
        "small.ops.tsv": op_rows(SMALL),
    }
    for name, lines in fixtures.items():
        (FIXTURES / name).write_text("".join(line + "\n" for line in lines))


if __name__ == "__main__":
    if sys.argv[1:] == ["fixtures"]:
        write_fixtures()
    elif len(sys.argv) > 3 and sys.argv[1] == "check":
        results = [check(sys.argv[2], Path(name)) for name in sys.argv[3:]]
        sys.exit(0 if all(results) else 1)
    else:
        sys.exit(__doc__)
