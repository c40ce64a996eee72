"""Usage: large_files.py TFPB REFERENCE GRAPH

Times whole commands on two SavedModels, which it makes from copies of GRAPH's nodes in a temporary
folder: 400 MB that is mostly weights, and 200 MB of nodes. REFERENCE parses each one's graph in
full. The files are in the page cache, and output goes to a pipe.
It needs Linux's /proc.
"""
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

MEGABYTE = 1_000_000
TENSOR_FLOATS = 1 << 20


def varint(value: int) -> bytes:
    return bytes([value]) if value < 0x80 else bytes([value & 0x7F | 0x80]) + varint(value >> 7)


def field(number: int, *parts: bytes) -> bytes:
    return b"".join((varint(number << 3 | 2), varint(sum(map(len, parts))), *parts))


def entry(number: int, key: bytes, value: bytes) -> bytes:
    return field(number, field(1, key), field(2, value))


def split_first(message: bytes) -> tuple[bytes, bytes]:
    """The content of the first field, which has a length, and the fields after it."""
    start = 2 + next(i for i, byte in enumerate(message[1:6]) if byte < 0x80)
    size = sum((byte & 0x7F) << 7 * i for i, byte in enumerate(message[1:start]))
    return message[start:start + size], message[start + size:]


def copied_nodes(graph: bytes, size: int) -> Iterator[bytes]:
    nodes = []
    while graph[:1] == b"\n":
        node, graph = split_first(graph)
        nodes.append(split_first(node))
    copy = 0
    while size > 0:
        copy += 1
        part = b"".join(field(1, field(1, b"%d/" % copy, name), rest) for name, rest in nodes)
        size -= len(part)
        yield part


def constants(size: int) -> Iterator[bytes]:
    values = random.Random(1).randbytes(4 * TENSOR_FLOATS)
    shape = field(2, field(2, b"\x08", varint(TENSOR_FLOATS)))
    value = entry(5, b"value", field(8, b"\x08\x01", shape, field(4, values)))
    for i in range(size // len(values)):
        yield field(1, field(1, b"w%d" % i), field(2, b"Const"), value)


def write_model(folder: Path, graph: bytes) -> Path:
    port = field(1, b"1/x:0") + b"\x10\x01"
    signature = entry(5, b"serving_default", entry(1, b"x", port) + entry(2, b"y", port))
    meta_graph = field(2, field(1, field(4, b"serve")), field(2, graph), signature)
    folder.mkdir()
    (folder / "graph.pb").write_bytes(graph)
    (folder / "saved_model.pb").write_bytes(b"\x08\x01" + meta_graph)
    return folder


class Cost(NamedTuple):
    seconds: float
    private: int
    resident: int


def drain() -> "subprocess.Popen[bytes]":
    return subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)


def cpu_seconds(command: list[str]) -> float:
    with drain() as reader:
        process = subprocess.Popen(command, stdout=reader.stdin)
        _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        sys.exit(f"failed: {command}")
    return float(usage.ru_utime + usage.ru_stime)


def measure(command: list[str]) -> Cost:
    """The kernel keeps no peak of private memory, so one run is watched."""
    seconds = min(cpu_seconds(command) for _ in range(3))
    peaks = {"RssAnon": 0, "VmHWM": 0}
    with drain() as reader, subprocess.Popen(command, stdout=reader.stdin) as process:
        while process.poll() is None:
            status = Path(f"/proc/{process.pid}/status").read_text()
            for name, size in re.findall(r"(RssAnon|VmHWM):\s*(\d+)", status):
                peaks[name] = max(peaks[name], 1024 * int(size))
            time.sleep(seconds / 500)
    return Cost(seconds, peaks["RssAnon"], peaks["VmHWM"])


def report(tfpb: str, reference: str, model: Path, node: str) -> None:
    size = (model / "saved_model.pb").stat().st_size
    print(f"\n### {size / MEGABYTE:.0f} MB of {model.name}\n")
    print("| Job | CPU time | Against C++'s parse | Private MB | Resident, against the input |")
    print("|---|---:|---:|---:|---:|")
    jobs = {"C++ parse": [reference, str(model / "graph.pb")]}
    for name in ("signatures", "show"):
        jobs[name] = [tfpb, name, str(model)]
    jobs["get"] = [tfpb, "get", str(model), f'meta_graphs[0].graph_def.node["{node}"].op']
    for name in ("binary", "text", "json"):
        jobs[f"convert to {name}"] = [tfpb, "convert", "--to", name, str(model)]
    costs = {name: measure(command) for name, command in jobs.items()}
    for name, cost in costs.items():
        print(f"| {name} | {cost.seconds * 1000:.1f} ms"
              f" | {costs['C++ parse'].seconds / cost.seconds:.1f}x"
              f" | {cost.private / MEGABYTE:.0f} | {cost.resident / size:.2f}x |")


def main() -> None:
    tfpb, reference, graph_path = sys.argv[1:]
    graph = Path(graph_path).read_bytes()
    with tempfile.TemporaryDirectory() as folder:
        weights = b"".join((*copied_nodes(graph, 1), *constants(400 * MEGABYTE)))
        report(tfpb, reference, write_model(Path(folder, "weights"), weights), "w50")
        nodes = b"".join(copied_nodes(graph, 200 * MEGABYTE))
        report(tfpb, reference, write_model(Path(folder, "nodes"), nodes), "50/x")


if __name__ == "__main__":
    main()
