"""Usage: make_runs.py

Rewrites calls.run_metadata.pb, train.xplane.pb, train.ops.tsv and runs.tfevents beside this script.
It needs TensorFlow.
"""

import shutil
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np  # type: ignore[import]
import tensorflow as tf  # type: ignore[import]
from tensorflow.tsl.profiler.protobuf import xplane_pb2  # type: ignore[import]

HERE = Path(__file__).parent
v1 = tf.compat.v1


def large(a: Any) -> Any:
    return tf.tanh(tf.matmul(a, a, name="mm"))


def small(a: Any) -> Any:
    return tf.matmul(a[:20, :20], a[:20, :20], name="mm")


def trace_calls() -> Any:
    """A loop that calls one function three times, and a call of another. Nothing is inlined."""
    with tf.Graph().as_default():
        x = v1.placeholder(tf.float32, [200, 200], name="x")
        body = tf.function(large)
        _, y = tf.while_loop(lambda i, a: i < 3, lambda i, a: (i + 1, body(a)), (0, x))
        y = tf.function(small)(y)
        config = v1.ConfigProto(inter_op_parallelism_threads=-1)
        config.graph_options.rewrite_options.disable_meta_optimizer = True
        options = v1.RunOptions(trace_level=v1.RunOptions.FULL_TRACE)
        with v1.Session(config=config) as session:
            for _ in range(2):
                run = v1.RunMetadata()
                session.run(y, {x: np.zeros((200, 200))}, options=options, run_metadata=run)
    return run


def profile_training(folder: Path) -> bytes:
    weights = tf.Variable(tf.ones((300, 300)))

    def train(x: Any) -> None:
        with tf.GradientTape() as tape, tf.name_scope("net"), tf.name_scope("dense"):
            loss = tf.reduce_sum(tf.nn.relu(tf.matmul(x, weights)))
        weights.assign_sub(0.01 * tape.gradient(loss, weights))

    step = tf.function(train)
    x = tf.ones((300, 300))
    step(x)
    with tf.profiler.experimental.Profile(str(folder)):
        for number in range(3):
            with tf.profiler.experimental.Trace("train", step_num=number, _r=1):
                step(x)
    space = xplane_pb2.XSpace.FromString(next(folder.rglob("*.xplane.pb")).read_bytes())
    space.ClearField("hostnames")
    return bytes(space.SerializeToString())


def op_rows(data: bytes) -> str:
    """Op, calls and nanoseconds. No op of this model runs within another."""
    calls: Counter[str] = Counter()
    picos: Counter[str] = Counter()
    for plane in xplane_pb2.XSpace.FromString(data).planes:
        for event in (event for line in plane.lines for event in line.events):
            # The profiler gives its ops, and nothing else here, their type as a display name.
            if op := plane.event_metadata[event.metadata_id].display_name:
                calls[op] += 1
                picos[op] += event.duration_ps
    return "".join(f"{op}\t{calls[op]}\t{time // 1000}\n" for op, time in picos.most_common())


def log_runs(folder: Path) -> Path:
    """A run of 10 us, one without a trace, and one of 30 us, each of a node with its own name."""
    with tf.Graph().as_default(), v1.summary.FileWriter(str(folder)) as writer:
        for step, (name, micros) in enumerate([("first", 10), ("", 0), ("last", 30)]):
            run = v1.RunMetadata(partition_graphs=[v1.GraphDef()])
            if name:
                run.step_stats.dev_stats.add().node_stats.add(
                    node_name=name, all_start_micros=1, all_end_rel_micros=micros
                )
            writer.add_run_metadata(run, f"step{step}", step)
    return next(folder.glob("*tfevents*"))


if __name__ == "__main__":
    (HERE / "calls.run_metadata.pb").write_bytes(trace_calls().SerializeToString())
    with tempfile.TemporaryDirectory() as scratch:
        profile = profile_training(Path(scratch, "profile"))
        (HERE / "train.xplane.pb").write_bytes(profile)
        (HERE / "train.ops.tsv").write_text(op_rows(profile))
        shutil.copy(log_runs(Path(scratch, "events")), HERE / "runs.tfevents")
