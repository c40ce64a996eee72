"""Usage: diff.py TFPB GRAPH

Times `tfpb diff` on graphs made from copies of GRAPH's nodes, beside a Python program that reads
both files and finds the nodes that were added, removed or changed. That is less than the whole job,
since it looks neither for moves nor for the fields that changed. Python is timed as a whole
process, and also without its start and imports.
"""
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from tensorflow.core.framework.graph_pb2 import GraphDef  # type: ignore[import]


def make_graph(model: Any, count: int) -> Any:
    graph = GraphDef()
    for i in range(count):
        copy, index = divmod(i, len(model.node))
        graph.node.append(model.node[index])
        graph.node[i].name = f"{copy}/{model.node[index].name}"
    return graph


def edit(graph: Any) -> None:
    count = len(graph.node)
    for i in range(50, count, 1000):
        graph.node[i].device = "/device:GPU:0"
    del graph.node[count - 10]
    graph.node.insert(10, GraphDef().node.add(name="inserted", op="NoOp"))


def python_diff(paths: list[Path]) -> int:
    graphs = [GraphDef.FromString(path.read_bytes()) for path in paths]
    left, right = ({node.name: node for node in graph.node} for graph in graphs)
    changed: int = sum(name in right and node != right[name] for name, node in left.items())
    return changed + len(left.keys() ^ right.keys())


def run(command: list[Any]) -> tuple[float, bytes]:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.run(command, capture_output=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, output


def report(tfpb: str, count: int, paths: list[Path]) -> None:
    ours, lines = min(run([tfpb, "diff", *paths]) for _ in range(3))
    whole, answer = min(run([sys.executable, __file__, "--python", *paths]) for _ in range(2))
    differences, inner = map(float, answer.split())
    if lines.count(b"\n") != differences:
        sys.exit("tfpb and Python disagree")
    print(f"| {count:,} | {ours * 1000:.0f} ms | {whole * 1000:.0f} ms, {whole / ours:.1f}x"
          f" | {inner * 1000:.0f} ms, {inner / ours:.1f}x |")


def main() -> None:
    if sys.argv[1] == "--python":
        start = time.process_time()
        print(python_diff([Path(path) for path in sys.argv[2:]]), time.process_time() - start)
        return
    tfpb, graph_path = sys.argv[1:]
    model = GraphDef.FromString(Path(graph_path).read_bytes())
    print("| Nodes | tfpb | Python | Python without imports |\n|---:|---:|---:|---:|")
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, "before.pb"), Path(folder, "after.pb")]
        for count in (30_000, 300_000):
            graph = make_graph(model, count)
            paths[0].write_bytes(graph.SerializeToString())
            edit(graph)
            paths[1].write_bytes(graph.SerializeToString())
            report(tfpb, count, paths)


if __name__ == "__main__":
    main()
