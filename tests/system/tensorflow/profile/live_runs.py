"""Usage: live_runs.py TFPB

Runs models with loops, conditionals and nested calls in TensorFlow, and checks what `TFPB top`
makes of their traces, profiles and logs.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np  # type: ignore[import]
import tensorflow as tf  # type: ignore[import]

v1 = tf.compat.v1
SIDE = 192
Model = Callable[[Any], Any]


def top(*arguments: str | Path) -> Any:
    return json.loads(subprocess.check_output([sys.argv[1], "top", "--json", *arguments]))


def square(side: int) -> Model:
    """A function with a node "mm", whose output's size tells which function it is."""

    def body(a: Any) -> Any:
        return a + tf.reduce_sum(tf.matmul(a[:side, :side], a[:side, :side], name="mm"))

    function: Model = tf.function(body, autograph=False)
    return function


def nested(x: Any) -> Any:
    return tf.function(lambda a: square(SIDE)(square(64)(a)), autograph=False)(x)


def branches(x: Any) -> Any:
    def turn(i: Any, a: Any) -> Any:
        return i + 1, tf.cond(i % 2 > 0, lambda: square(SIDE)(a), lambda: nested(a))

    return tf.while_loop(lambda i, _: i < 4, turn, (0, x))[1]


def called_branches(x: Any) -> Any:
    return tf.function(branches, autograph=False)(x)


def side_by_side(x: Any) -> Any:
    return tf.add_n([square(SIDE - 8 * i)(x) for i in range(4)] + [tf.matmul(x, x, name="own")])


def layers(widths: list[int]) -> Model:
    """Each layer gives back its input's shape, so that a wider one makes no other slower."""

    def layer(a: Any, number: int) -> Any:
        with tf.name_scope(f"layer{number}"):
            weights = tf.tile(a, [1, widths[number]])
            return tf.matmul(tf.matmul(a, weights), weights, transpose_b=True)

    def turn(i: Any, a: Any) -> Any:
        return i + 1, tf.cond(i >= 0, lambda: layer(layer(layer(a, 0), 1), 2), lambda: a)

    def model(x: Any) -> Any:
        return tf.while_loop(lambda i, _: i < 3, turn, (0, x))[1]

    function: Model = tf.function(model, autograph=False)
    return function


def trace(model: Model, log: Path, threads: int, optimizes: bool, steps: int = 3) -> list[int]:
    """Logs traced steps after a warm-up, and returns how long each took by this program's clock."""
    config = v1.ConfigProto(
        inter_op_parallelism_threads=threads, use_per_session_threads=threads > 0
    )
    config.graph_options.rewrite_options.disable_meta_optimizer = not optimizes
    options = v1.RunOptions(trace_level=v1.RunOptions.FULL_TRACE)
    durations = []
    with tf.Graph().as_default(), v1.summary.FileWriter(str(log)) as writer:
        x = v1.placeholder(tf.float32, [SIDE, SIDE], name="x")
        y = model(x)
        with v1.Session(config=config) as session:
            feed = {x: np.zeros((SIDE, SIDE), "f")}
            session.run(y, feed)
            for step in range(steps):
                run = v1.RunMetadata()
                start = time.time_ns()
                session.run(y, feed, options=options, run_metadata=run)
                durations.append(time.time_ns() - start)
                writer.add_run_metadata(run, f"step{step}", step)
    return durations


def profile(model: Model, log: Path, steps: int) -> None:
    x = tf.zeros((SIDE, SIDE))
    model(x)
    with tf.profiler.experimental.Profile(str(log)):
        for step in range(steps):
            with tf.profiler.experimental.Trace("train", step_num=step, _r=1):
                model(x)


def check_totals(model: Model, log: Path, threads: int, optimizes: bool) -> None:
    """`threads` is -1 for the caller's own, and 1 for a pool of one."""
    for number, duration in enumerate(trace(model, log, threads, optimizes), 1):
        report = top("--run", str(number), log)
        path = top("--run", str(number), "--critical-path", log)
        step = report["steps"]["longest_nanos"]
        assert path["total"]["nanos"] <= step <= duration, (log, step, duration)
        assert threads > 1 or report["total"]["nanos"] <= step, (log, report["total"], step)
        assert threads > 1 or any("MatMul" in row["op"] for row in path["nodes"]), log


def check_functions_stay_apart(log: Path) -> None:
    rows = [row for row in top(log)["nodes"] if row["name"] == "mm"]
    sizes = sorted(row["output_bytes"] // row["calls"] for row in rows)
    assert sizes == [4 * (SIDE - 8 * i) ** 2 for i in (3, 2, 1, 0)], rows


def check_baseline(record: Callable[[Model, Path, int], Any], folder: Path) -> None:
    """Memory is exact. Times are not on a busy machine, so they get several attempts."""
    for attempt in range(5):
        before, after = folder / f"before{attempt}", folder / f"after{attempt}"
        record(layers([2, 2, 2]), before, 4)
        record(layers([2, 8, 2]), after, 6)
        report = top("--baseline", before, after)
        assert (report["baseline_steps"]["count"], report["steps"]["count"]) == (4, 6)
        by_memory = top("--by", "scope", "--sort", "memory", "--baseline", before, after)
        assert by_memory["scopes"][0]["name"].endswith("layer1"), by_memory["scopes"][0]
        if "layer1/" in report["nodes"][0]["name"]:
            print(f"{folder.name}: {report['nodes'][0]['name']} tops --baseline")
            return
    raise AssertionError(report["nodes"][:3])


def main(folder: Path) -> None:
    tf.config.threading.set_intra_op_parallelism_threads(1)
    tf.config.threading.set_inter_op_parallelism_threads(1)
    for model in nested, branches, called_branches, side_by_side:
        for threads, optimizes in (-1, False), (1, False), (4, False), (-1, True):
            name = f"{model.__name__}_{threads}_{optimizes}"
            check_totals(model, folder / name, threads, optimizes)
        print(f"{model.__name__}: totals and critical paths are within their steps")
    check_functions_stay_apart(folder / "side_by_side_-1_False")
    check_functions_stay_apart(folder / "side_by_side_1_False")

    profile(tf.function(branches, autograph=False), folder / "one_thread", 3)
    report = top(folder / "one_thread")
    assert 0 < report["total"]["nanos"] <= 3 * report["steps"]["mean_nanos"], report["total"]

    check_baseline(lambda model, log, steps: trace(model, log, -1, True, steps), folder / "trace")
    check_baseline(profile, folder / "xspace")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
