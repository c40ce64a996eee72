"""Usage: profiles.py TFPB PROGRAM SHARED

Times `tfpb top` and the C calls in PROGRAM, on real runs that are repeated up to a size. Python is
timed without its start and imports: once for the self times alone, and once for what top prints.
After each of its times is how many times as long as `tfpb top` it takes.
"""
import json
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

from tensorflow.core.framework.cost_graph_pb2 import CostGraphDef  # type: ignore[import]
from tensorflow.core.framework.step_stats_pb2 import StepStats  # type: ignore[import]
from tensorflow.tsl.profiler.protobuf.xplane_pb2 import XSpace  # type: ignore[import]

OP = re.compile(r"[A-Za-z0-9.][\w./>-]*:[A-Z_]\w*|Iterator:.*")


def repeat_space(path: Path, size: int) -> bytes:
    space = XSpace.FromString(path.read_bytes())
    lines = [line for plane in space.planes for line in plane.lines]
    period = max(event.offset_ps + event.duration_ps for line in lines for event in line.events)
    copies = size // sum(line.ByteSize() for line in lines)
    for line in lines:
        events = list(type(line).FromString(line.SerializeToString()).events)
        for _ in range(copies - 1):
            for event in events:
                event.offset_ps += period
            line.events.extend(events)
    return bytes(space.SerializeToString())


def chain_cost_graphs(path: Path, count: int) -> bytes:
    """Each copy starts where the one before it ends."""
    graph = CostGraphDef.FromString(path.read_bytes())
    size = len(graph.node)
    names = [node.name for node in graph.node]
    parts = []
    for copy in range(count // size):
        for node, name in zip(graph.node, names):
            node.name = f"{copy}/{name}"
        parts.append(graph.SerializeToString())
        for node in graph.node:
            node.id += size
            node.control_input[:] = [source + size for source in node.control_input]
            for edge in node.input_info:
                edge.preceding_node += size
        graph.node[0].control_input[:] = [graph.node[1].id - size]
    return b"".join(parts)


def repeat_step(path: Path, count: int) -> bytes:
    """As the turns of a loop."""
    stats = StepStats.FromString(path.read_bytes())
    nodes = stats.dev_stats[0].node_stats
    period = max(n.all_start_nanos + n.all_end_rel_nanos for n in nodes) - nodes[0].all_start_nanos
    parts = []
    for _ in range(count // len(nodes)):
        parts.append(stats.SerializeToString())
        for node in nodes:
            node.all_start_nanos += period
            for record in (record for used in node.memory for record in used.allocation_records):
                record.alloc_micros += period // 1000
    return b"".join(parts)


def python_self_times(space: Any) -> Counter[tuple[str, str]]:
    sums: Counter[tuple[str, str]] = Counter()
    for plane in space.planes:
        device = plane.name
        stats = {key: value.name for key, value in plane.stat_metadata.items()}
        op_stats = {key for key, name in stats.items() if name in ("tf_op", "level 0")}
        ops = {key: m.name for key, m in plane.event_metadata.items() if OP.fullmatch(m.name)}
        for line in plane.lines:
            if device.startswith("/device:"):
                for event in line.events if line.id >= 0 else ():
                    for stat in event.stats:
                        if stat.metadata_id in op_stats and (name := stats.get(stat.ref_value)):
                            sums[device, name] += event.duration_ps
                continue
            stack: list[tuple[int, str]] = []
            for event in line.events:
                if name := ops.get(event.metadata_id):
                    end = event.offset_ps + event.duration_ps
                    while stack and stack[-1][0] < end:
                        stack.pop()
                    if stack:
                        sums[device, stack[-1][1]] -= event.duration_ps
                    sums[device, name] += event.duration_ps
                    stack.append((end, name))
    return sums


def python_memory_and_steps(space: Any) -> tuple[Counter[str], dict[str, int], list[int]]:
    allocated: Counter[str] = Counter()
    peaks: dict[str, int] = {}
    steps = []
    for plane in (plane for plane in space.planes if plane.name.startswith("/host:")):
        names = {key: value.name for key, value in plane.stat_metadata.items()}
        ids = {name: key for key, name in names.items()}
        allocations = {k for k, m in plane.event_metadata.items() if m.name == "MemoryAllocation"}
        for event in (event for line in plane.lines for event in line.events):
            if event.metadata_id in allocations:
                stats = {names[stat.metadata_id]: stat for stat in event.stats}
                node, allocator = (stats[key].str_value or names[stats[key].ref_value]
                                   for key in ("tf_op", "allocator_name"))
                size, level = (stats[key].int64_value or stats[key].uint64_value
                               for key in ("requested_bytes", "bytes_allocated"))
                allocated[node] += size
                peaks[allocator] = max(peaks.get(allocator, 0), level)
            elif "step_num" in ids and event.duration_ps:
                if any(stat.metadata_id == ids["step_num"] for stat in event.stats):
                    steps.append(event.duration_ps)
    return allocated, peaks, steps


def command_seconds(*command: Any) -> float:
    def once() -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    return min(once() for _ in range(3))


def call_seconds(*command: Any) -> list[float]:
    runs = [subprocess.check_output(command).split() for _ in range(3)]
    return [min(map(float, column)) for column in zip(*runs)]


def time_space(tfpb: str, program: str, path: Path) -> str:
    parse, call = call_seconds(program, "XSpace", path)
    top, trace = (command_seconds(tfpb, name, path) for name in ("top", "trace"))
    start = time.process_time()
    space = XSpace.FromString(path.read_bytes())
    picos = sum(python_self_times(space).values())
    times = time.process_time() - start
    _, peaks, _ = python_memory_and_steps(space)
    whole = time.process_time() - start
    report = json.loads(subprocess.check_output([tfpb, "top", "--json", path]))
    if (abs(1000 * report["total"]["nanos"] - picos) > picos // 1000
            or peaks != {peak["allocator"]: peak["bytes"] for peak in report["peaks"]}):
        sys.exit("tfpb and Python disagree")
    return (f"{milliseconds(parse, call, trace, top)} | {times * 1000:,.0f} ms, {times / top:.0f}x"
            f" | {whole * 1000:,.0f} ms, {whole / top:.0f}x")


def milliseconds(*figures: float) -> str:
    return " | ".join(f"{seconds * 1000:,.0f} ms" for seconds in figures)


def print_heading(*titles: str) -> None:
    print("|", " | ".join(titles), "|\n|---" + "|---:" * (len(titles) - 1) + "|")


def main(tfpb: str, program: str, shared: Path, folder: Path) -> None:
    path = folder / "run.pb"
    print_heading("XSpace", "Size", "Parsing in C", "Ranking the parsed ops in C", "`tfpb trace`",
                  "`tfpb top`", "Python, self times only", "Python, all that `top` prints")
    for name, title in ("gpu", "GPU training"), ("after", "CPU training"):
        for size in 20, 200:
            source = shared / f"inputs/profiles/{name}.xplane.pb"
            path.write_bytes(repeat_space(source, size * 10**6))
            print(f"| {title} | {size} MB | {time_space(tfpb, program, path)} |", flush=True)
    print()
    print_heading("Message", "Nodes", "Parsing in C", "Critical path of the parsed run in C",
                  "`tfpb top --critical-path`", "`tfpb top`")
    for kind, name, repeat in [
        ("CostGraphDef", "cost_graph", chain_cost_graphs),
        ("StepStats", "step_stats", repeat_step),
    ]:
        for count in 10**5, 10**6:
            path.write_bytes(repeat(shared / f"corpus/densenet121.{name}.pb", count))
            figures = call_seconds(program, kind, path, "path")
            figures += [command_seconds(tfpb, "top", "--critical-path", path)]
            figures += [command_seconds(tfpb, "top", path)]
            print(f"| {kind} | {count:,} | {milliseconds(*figures)} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], sys.argv[2], Path(sys.argv[3]), Path(scratch))
