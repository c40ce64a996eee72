"""Usage: tensorboard_logs.py check TFPB WRITE_LOG [EVENT_FILE...]
       tensorboard_logs.py fixtures

`check` compares `TFPB scalars` with TensorBoard's own loader, on logs from tf.summary, Keras and
TensorFlow 1 and on each EVENT_FILE, and has that loader read the log of write_log.c.
`fixtures` rewrites tests/data/records/logs.
"""

import csv
import io
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np  # type: ignore[import]
import tensorflow as tf  # type: ignore[import]
from tensorboard.backend.event_processing import (  # type: ignore[import]
    data_provider,
    plugin_event_multiplexer,
)
from tensorboard.context import RequestContext  # type: ignore[import]
from tensorboard.plugins.histogram.summary_v2 import histogram_pb  # type: ignore[import]
from tensorboard.plugins.scalar import metadata as scalar_metadata  # type: ignore[import]

ALL = 10**6


def write_with_summary(folder: Path) -> None:
    with tf.summary.create_file_writer(str(folder)).as_default():
        for step, loss in enumerate([0.75, 0.1, float("nan"), float("-inf")]):
            tf.summary.scalar("loss", loss, step)
        tf.summary.histogram("weights", [1.0, 2.0], 0, buckets=1)
        tf.summary.text("notes", "text", 0)
        tf.summary.write("no plugin", 1.0, 0)
        for dtype in [tf.float64, tf.int32, tf.float16]:
            metadata = scalar_metadata.create_summary_metadata("", "")
            tf.summary.write(dtype.name, tf.constant(-3, dtype), 2**40, metadata)


def write_with_tensorflow_1(folder: Path) -> None:
    """Its writer gives a tag's metadata only once."""
    v1 = tf.compat.v1
    with tf.Graph().as_default(), v1.Session() as session:
        value = v1.placeholder(tf.float32, [])
        v1.summary.scalar("old", value)
        metadata = scalar_metadata.create_summary_metadata("", "")
        v1.summary.tensor_summary("new", value * 2, summary_metadata=metadata)
        v1.summary.tensor_summary("plain", value)
        merged = v1.summary.merge_all()
        with v1.summary.FileWriter(str(folder)) as writer:
            for step in range(3):
                writer.add_summary(session.run(merged, {value: step + 0.5}), step)


def write_with_keras(folder: Path) -> None:
    model = tf.keras.Sequential([tf.keras.Input([2]), tf.keras.layers.Dense(1)])
    model.compile("sgd", "mse", metrics=["mae"])
    inputs = np.random.default_rng(1).random([40, 2])
    board = tf.keras.callbacks.TensorBoard(str(folder), histogram_freq=1, update_freq="batch")
    model.fit(inputs, inputs[:, 0], 8, 3, verbose=0, callbacks=[board], validation_split=0.2)


def load(folder: Path, plugin: str) -> dict[tuple[str, str], Any]:
    """What TensorBoard would show, by run and tag."""
    runs = plugin_event_multiplexer.EventMultiplexer(tensor_size_guidance={plugin: ALL})
    runs.AddRunsFromDirectory(str(folder)).Reload()
    provider = data_provider.MultiplexerDataProvider(runs, str(folder))
    read = provider.read_scalars if plugin == "scalars" else provider.read_tensors
    found = read(RequestContext(), experiment_id="", plugin_name=plugin, downsample=ALL)
    return {(run, tag): points for run in found for tag, points in found[run].items()}


def require(condition: bool, claim: str) -> None:
    if not condition:
        sys.exit(f"untrue: {claim}")
    print(claim)


def check_scalars(program: str, folder: Path) -> None:
    ours: dict[tuple[str, str], list[Any]] = {}
    output = subprocess.check_output([program, "scalars", str(folder)], text=True)
    for row in csv.DictReader(io.StringIO(output)):
        point = int(row["step"]), float(row["wall_time"]), repr(float(row["value"]))
        ours.setdefault((row["run"], row["tag"]), []).append(point)
    theirs = {
        key: [(point.step, point.wall_time, repr(float(point.value))) for point in points]
        for key, points in load(folder, "scalars").items()
    }
    runs = {run for run, _ in theirs}
    require(runs >= {".", "v1", "keras/train", "keras/validation", "c/run"}, "each run has scalars")
    count = sum(map(len, theirs.values()))
    require(ours == theirs, f"scalars equals TensorBoard on {count} points of {len(theirs)} series")


def check_our_log(folder: Path) -> None:
    losses = [point.value for point in load(folder, "scalars")["c/run", "loss/é"]]
    expected = np.float32([1, 1 / 2, 1 / 3, 1 / 4, np.nan])
    require(np.array_equal(losses, expected, equal_nan=True), "TensorBoard reads our scalars")
    many, one, none = (point.numpy for point in load(folder, "histograms")["c/run", "weights"])
    weights = [(i * i % 997 - 300) / 64 for i in range(1000)]
    buckets = np.float32(tf.make_ndarray(histogram_pb("", weights).value[0].tensor))
    require(np.array_equal(many, buckets), "our histogram has TensorBoard's buckets")
    require(one.tolist() == [[weights[0], weights[0], 1]] and none.size == 0, "small ones are read")
    [note] = load(folder, "text")["c/run", "notes"]
    require((note.step, note.numpy.item()) == (2**63 - 1, "**é**".encode()), "our text is read")


def check(program: str, write_log: str, *files: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_with_summary(folder)
        write_with_tensorflow_1(folder / "v1")
        write_with_keras(folder / "keras")
        subprocess.check_call([write_log, str(folder / "c/run")])
        for index, file in enumerate(files):
            (folder / f"given{index}").mkdir()
            shutil.copy(file, folder / f"given{index}")
        check_scalars(program, folder)
        check_our_log(folder)


def write_fixtures() -> None:
    for run, write in [("v1", write_with_tensorflow_1), ("v2", write_with_summary)]:
        target = Path(__file__).parents[3] / "data/records/logs" / run
        target.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory() as folder:
            write(Path(folder))
            shutil.copy(next(Path(folder).iterdir()), target / "events.out.tfevents")


if __name__ == "__main__":
    if sys.argv[1:] == ["fixtures"]:
        write_fixtures()
    elif len(sys.argv) > 3 and sys.argv[1] == "check":
        check(*sys.argv[2:])
    else:
        sys.exit(__doc__)
