"""Usage: batches.py PROGRAM

Prints the CPU time that tf.data with parse_example and PROGRAM (batches.c) take to turn files of
Examples into arrays, and PROGRAM's peak memory on a tenth of each file and on all of it.
"""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

import tensorflow as tf  # type: ignore[import]

BATCH_SIZE = 256
DIFFERENT_RECORDS = 500
ROUNDS = 3
DTYPES = {"i": tf.int64, "f": tf.float32, "b": tf.string}

# A name, a kind, and a length or 0.
Spec = tuple[str, str, int]


class Workload(NamedTuple):
    name: str
    specs: list[Spec]
    records: int
    is_shuffled: bool = False  # as C++ writes them: each record's features in another order


FIVE = [("id", "i", 1), ("score", "f", 1), ("label", "b", 1), ("box", "f", 4), ("tokens", "i", 0)]
THOUSAND = [(f"feature_{i}", "fi"[i % 2], 1) for i in range(1000)]
MIXED = [(f"user/history/feature_{i}", "fifb"[i % 4], [1, 1, 1, 4, 0][i % 5]) for i in range(1000)]
WORKLOADS = [
    Workload("5 of mixed kinds", FIVE, 1_000_000),
    Workload("1,000 numbers", THOUSAND, 10_000),
    Workload("1,000 numbers, shuffled", THOUSAND, 10_000, True),
    Workload("1,000 mixed, long names", MIXED, 10_000),
]


def serialized(dice: random.Random, workload: Workload) -> bytes:
    entries = []
    for name, kind, length in workload.specs:
        one = tf.train.Features()
        feature = one.feature[name]
        for _ in range(length or dice.randrange(1, 16)):
            if kind == "i":
                feature.int64_list.value.append(dice.randrange(10 ** dice.randrange(1, 7)))
            elif kind == "f":
                feature.float_list.value.append(dice.random())
            else:
                feature.bytes_list.value.append(dice.randbytes(dice.randrange(3, 12)))
        entries.append(one.SerializeToString())
    if workload.is_shuffled:
        dice.shuffle(entries)
    # A BytesList of one value has the encoding of an Example with those bytes as its features.
    return bytes(tf.train.BytesList(value=[b"".join(entries)]).SerializeToString())


def write(path: Path, records: list[bytes], count: int) -> None:
    with tf.io.TFRecordWriter(str(path)) as writer:
        for index in range(count):
            writer.write(records[index % len(records)])


def time_tensorflow(path: Path, specs: list[Spec]) -> float:
    """The loop stays inside TensorFlow, and tracing the parser is not timed."""
    features: dict[str, Any] = {
        name: (
            tf.io.FixedLenFeature([length], DTYPES[kind])
            if length
            else tf.io.RaggedFeature(DTYPES[kind])
        )
        for name, kind, length in specs
    }
    records = tf.data.TFRecordDataset(str(path)).batch(BATCH_SIZE)
    batches = records.map(lambda batch: tf.io.parse_example(batch, features))
    seconds = []
    for _ in range(ROUNDS):
        iterator = iter(batches.filter(lambda _: False))
        start = time.process_time()
        next(iterator, None)
        seconds.append(time.process_time() - start)
    return min(seconds)


def time_ours(program: str, path: Path, specs: list[Spec]) -> list[float]:
    """The seconds to read and to write, and the peak memory in KiB."""
    command = [program, str(path), *(f"{name}:{kind}:{length}" for name, kind, length in specs)]
    # A child starts with its parent's peak memory, so a small shell stands between.
    command = ["sh", "-c", '"$@"; exit', "sh", *command]
    runs = [subprocess.check_output(command).split()[1:] for _ in range(ROUNDS)]
    return [min(map(float, figures)) for figures in zip(*runs)]


def main(program: str) -> None:
    print("| Features of a record | Records | tf.data | tfpb | tfpb is faster by | tfpb writing"
          " | Memory, a tenth of the file | Memory, all of it |\n|---" + "|---:" * 7 + "|")
    dice = random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "data"
        for workload in WORKLOADS:
            records = [serialized(dice, workload) for _ in range(DIFFERENT_RECORDS)]
            write(path, records, workload.records // 10)
            small_peak = time_ours(program, path, workload.specs)[2]
            write(path, records, workload.records)
            theirs = time_tensorflow(path, workload.specs)
            ours, writing, peak = time_ours(program, path, workload.specs)
            print(
                f"| {workload.name} | {workload.records:,} | {theirs * 1000:,.0f} ms"
                f" | {ours * 1000:,.0f} ms | {theirs / ours:.1f}x | {writing * 1000:,.0f} ms"
                f" | {small_peak / 1024:.1f} MiB | {peak / 1024:.1f} MiB |",
                flush=True,
            )


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
