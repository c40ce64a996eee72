"""Usage: shared_runs.py TFPB SHARED

Compares `TFPB top` and `TFPB trace` with what TensorFlow made of a real GPU's profile, and with
critical paths and peaks that are worked out here.
"""

import csv
import gzip
import json
import subprocess
import sys
from collections import Counter
from decimal import Decimal
from graphlib import TopologicalSorter
from itertools import accumulate
from pathlib import Path
from typing import Any


def tfpb(*arguments: str | Path) -> Any:
    return json.loads(subprocess.check_output([sys.argv[1], *arguments]), parse_float=Decimal)


def check_op_stats(inputs: Path) -> None:
    places = {"/device:GPU:0": "Device", "/host:CPU": "Host"}
    rows = tfpb("top", "--json", inputs / "gpu.xplane.pb")["nodes"]
    ours = {(places[row["device"]], row["op"], row["name"]): row for row in rows}
    with open(inputs / "gpu.op_stats.tsv") as file:
        table = list(csv.DictReader(file, delimiter="\t"))
    # That version of TensorFlow did not take a name with a hyphen apart, as later ones do.
    for row in table:
        if row["op"] == "Unknown":
            row["node"], row["op"] = row["node"].split(":")
    expected = {(row["where"], row["op"], row["node"]): row for row in table}
    assert ours.keys() == expected.keys(), ours.keys() ^ expected.keys()
    for key, row in expected.items():
        found = [ours[key][member] for member in ("calls", "nanos", "inclusive_nanos")]
        wanted = [int(row["calls"]), *(1000 * Decimal(row[c]) for c in ("self_us", "total_us"))]
        assert found == wanted, (key, found, wanted)
    print(f"gpu.xplane.pb: {len(ours)} ops agree with TensorFlow's to the nanosecond")


def slices(trace: Any) -> list[tuple[tuple[Any, ...], dict[str, str]]]:
    """Each complete event's process, thread, title and times, and its arguments."""
    events = [event for event in trace["traceEvents"] if event]
    names = {
        (event["pid"], event.get("tid")): event["args"]["name"]
        for event in events
        if event["name"] in ("process_name", "thread_name")
    }
    found = []
    for event in events:
        if event["ph"] == "X":
            place = names[event["pid"], None], names[event["pid"], event["tid"]], event["name"]
            times = round(1000 * event["ts"]), round(1000 * event["dur"])
            found.append((place + times, {k: str(v) for k, v in event.get("args", {}).items()}))
    return sorted(found, key=lambda each: each[0])


def check_trace(inputs: Path) -> None:
    ours = slices(tfpb("trace", inputs / "gpu.xplane.pb"))
    expected = slices(json.load(gzip.open(inputs / "gpu.trace.json.gz"), parse_float=Decimal))
    for found, wanted in zip(ours, expected, strict=True):
        assert found[0] == wanted[0] and found[1].items() >= wanted[1].items(), (found, wanted)
    print(f"gpu.xplane.pb: {len(ours)} events agree with TensorFlow's trace")


def check_path(path: Path, nanos: dict[str, int], inputs: dict[str, list[str]]) -> None:
    ends: dict[str, int] = {}
    for name in TopologicalSorter(inputs).static_order():
        ends[name] = nanos[name] + max((ends[source] for source in inputs[name]), default=0)
    report = tfpb("top", "--json", "--critical-path", path)
    names = [row["name"] for row in report["nodes"]]
    assert report["total"]["nanos"] == max(ends.values()) == sum(nanos[name] for name in names)
    assert all(first in inputs[second] for first, second in zip(names, names[1:]))
    print(f"{path.name}: the critical path agrees, with {len(names)} of {len(nanos)} nodes")


def check_cost_graph(path: Path) -> None:
    nodes = tfpb("convert", "--to", "json", "--defaults", path)["node"]
    names = {node["id"]: node["name"] for node in nodes}
    inputs = {
        node["name"]: [names[edge["precedingNode"]] for edge in node["inputInfo"]]
        + [names[source] for source in node["controlInput"]]
        for node in nodes
    }
    check_path(path, {node["name"]: 1000 * int(node["computeCost"]) for node in nodes}, inputs)


def check_step(path: Path) -> None:
    """For a step on one device, without loops or calls. Partition graphs have the best inputs."""
    message = tfpb("convert", "--to", "json", "--defaults", path)
    (device,) = message.get("stepStats", message)["devStats"]
    nodes = {node["nodeName"]: node for node in device["nodeStats"]}
    edges = {n: node["timelineLabel"].split("(")[1][:-1].split(", ") for n, node in nodes.items()}
    for graph in message.get("partitionGraphs", []):
        edges.update((node["name"], node["input"]) for node in graph["node"])
    inputs = {
        name: [s for edge in edges[name] if (s := edge.lstrip("^").split(":")[0]) in nodes]
        for name in nodes
    }
    check_path(path, {name: int(node["allEndRelNanos"]) for name, node in nodes.items()}, inputs)

    memories = [memory for node in nodes.values() for memory in node["memory"]]
    records = [record for memory in memories for record in memory["allocationRecords"]]
    records.sort(key=lambda record: int(record["allocMicros"]))
    (peak,) = tfpb("top", "--json", path)["peaks"]
    assert peak["traced_bytes"] == max(accumulate(int(r["allocBytes"]) for r in records))


def check_copies(inputs: Path) -> None:
    rows = tfpb("top", "--json", inputs / "gpu_copies.run_metadata.json")["nodes"]
    assert len({row["device"] for row in rows}) == 3
    ops = Counter(row["op"] for row in rows)
    assert (ops["MemcpyDtoH"], ops["MemcpyHtoD"], ops[""]) == (2, 2, 0), ops


def main(shared: Path) -> None:
    check_op_stats(shared / "inputs/profiles")
    check_trace(shared / "inputs/profiles")
    check_copies(shared / "inputs/profiles")
    for model in "densenet121", "mobilenet_v2":
        check_cost_graph(shared / f"corpus/{model}.cost_graph.pb")
        check_step(shared / f"corpus/{model}.step_stats.pb")
    check_step(shared / "corpus/mobilenet_v2.run_metadata.pb")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[2]))
