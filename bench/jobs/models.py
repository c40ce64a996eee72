"""Usage: models.py PROGRAM TFPB GRAPH

Times tfpb's functions, through PROGRAM, and its commands beside the same jobs in Python, without
Python's start or imports. The graphs are copies of GRAPH, each fed by the one before. All times are
processor times. Keeps its files in $MODELS_BENCH_DIR if that is set.
"""
import collections
import math
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import tensorflow as tf  # type: ignore

v1 = tf.compat.v1


def make_graph(model: Any, count: int) -> Any:
    graph = v1.GraphDef()
    for copy in range(round(count / len(model.node))):
        for original in model.node:
            node = graph.node.add()
            node.CopyFrom(original)
            node.name = f"{copy}/{node.name}"
            node.input[:] = [f"^{copy}/{name[1:]}" if name[0] == "^" else f"{copy}/{name}"
                             for name in node.input]
            if copy > 0 and original.name == "x":
                node.op = "Identity"
                node.input.append(f"{copy - 1}/Identity")
    return graph


def summarize(graph: Any) -> int:
    ops: collections.Counter[str] = collections.Counter()
    used = set()
    inputs = []
    parameters = 0
    for node in graph.node:
        op = node.op
        ops[op] += 1
        for name in node.input:
            used.add(name.lstrip("^").partition(":")[0])
        if op == "Const":
            parameters += math.prod(dim.size for dim in node.attr["value"].tensor.tensor_shape.dim)
        elif op == "Placeholder":
            inputs.append((node.name, node.attr["dtype"].type,
                           [dim.size for dim in node.attr["shape"].shape.dim]))
    assert [node.name for node in graph.node if node.name not in used]
    return len(ops) + len(inputs)


def read_all(prefix: str) -> int:
    reader = tf.train.load_checkpoint(prefix)
    return sum(reader.get_tensor(key) is not None for key in reader.get_variable_to_shape_map())


def in_python(job: Callable[[], int]) -> tuple[float, int]:
    runs = []
    for _ in range(2):
        start = time.process_time()
        count = job()
        runs.append((time.process_time() - start, count))
    return min(runs)


def in_c(*arguments: Any) -> tuple[float, int]:
    seconds, count = subprocess.check_output([sys.argv[1], *arguments]).split()
    return float(seconds), int(count)


def as_command(*arguments: Any) -> tuple[float, None]:
    def once() -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run([sys.argv[2], *arguments], stdout=subprocess.DEVNULL, check=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    return min(once() for _ in range(3)), None


def report(job: str, size: str, ours: tuple[float, int | None],
           python: Callable[[], int] | None = None) -> None:
    other = ""
    if python:
        seconds, count = in_python(python)
        if ours[1] not in (None, count):
            sys.exit(f"{job}: tfpb counts {ours[1]} and Python {count}")
        other = f"{seconds * 1000:,.0f} ms, {seconds / ours[0]:.1f}x"
    print(f"| {job} | {size} | {ours[0] * 1000:,.1f} ms | {other} |", flush=True)


def time_graph(graph: Any, path: Path) -> None:
    path.write_bytes(graph.SerializeToString())
    size = f"{len(graph.node):,} nodes"
    last = graph.node[-1].name.split("/")[0] + "/Identity"
    report("summarize", size, in_c("summarize", path, last), lambda: summarize(graph))
    report("tfpb show", size, as_command("show", path),
           lambda: summarize(v1.GraphDef.FromString(path.read_bytes())))
    report("prune", size, in_c("prune", path, last),
           lambda: len(v1.graph_util.extract_sub_graph(graph, [last]).node))
    for job in "order", "rename", "redirect":
        report(job, size, in_c(job, path, last))


def time_checkpoint(prefix: str, count: int, values: int) -> None:
    tf.raw_ops.SaveV2(prefix=prefix, tensor_names=[f"layer_{i}/kernel" for i in range(count)],
                      shape_and_slices=[""] * count, tensors=[tf.random.normal([values])] * count)
    size = f"{count:,} of {values:,} floats"
    report("list variables", size, in_c("list", prefix),
           lambda: len(tf.train.list_variables(prefix)))
    report("read them all", size, in_c("read", prefix), lambda: read_all(prefix))
    report("tfpb variables", size, as_command("variables", prefix))
    report("tfpb variables --verify", size, as_command("variables", "--verify", prefix))
    report("tfpb variables KEY", size, as_command("variables", prefix, "layer_1/kernel"))


def main() -> None:
    v1.logging.set_verbosity(v1.logging.ERROR)
    model = v1.GraphDef.FromString(Path(sys.argv[3]).read_bytes())
    print("| Job | Size | tfpb | Python |\n|---|---|---:|---:|")
    with tempfile.TemporaryDirectory() as scratch:
        folder = os.environ.get("MODELS_BENCH_DIR", scratch)
        for count in 30_000, 300_000:
            time_graph(make_graph(model, count), Path(folder, f"{count}.pb"))
        for count, values in (5_000, 100), (50_000, 100), (20, 5_000_000):
            time_checkpoint(f"{folder}/{count}", count, values)


if __name__ == "__main__":
    main()
