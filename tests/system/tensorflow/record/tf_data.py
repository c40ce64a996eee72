"""Usage: tf_data.py check COPY_RECORDS TFPB [FILE...]
       tf_data.py fixtures

`check` passes records from TensorFlow's writer through the program COPY_RECORDS to tf.data, in
every pair of compressions, and does the same for the records of each plain FILE. It also has
tf.data read what `TFPB records --write` makes of protobuf's JSON.
`fixtures` rewrites the examples.* files in tests/data/records. Both need TensorFlow.
"""

import random
import subprocess
import sys
import tempfile
from pathlib import Path

import tensorflow as tf  # type: ignore[import]
from google.protobuf import json_format  # type: ignore[import]
from tensorflow.python.lib.io import _pywrap_record_io as record_io  # type: ignore[import]

# Our name for each compression, and TensorFlow's.
COMPRESSIONS = {"none": "", "gzip": "GZIP", "zlib": "ZLIB"}
FIXTURES = {"none": "examples.tfrecord", "gzip": "examples.gz", "zlib": "examples.zlib"}
FIXTURE_COUNT = 5

# As the first length of a plain file, these spell the start of a zlib or gzip stream.
LOOKALIKE_SIZES = [0x0178, 0x9C78, 0x8B1F, 0x088B1F]


def example(index: int) -> bytes:
    """example_test.c builds the same."""
    message = tf.train.Example()
    feature = message.features.feature
    feature["id"].int64_list.value.append(index)
    feature["ids"].int64_list.value.extend([-(2**63), -index, 2**63 - 1])
    feature["label"].bytes_list.value.append("café".encode())
    feature["none"].float_list.SetInParent()
    feature["raw"].bytes_list.value.extend([b"a\0b", b"", b"\xff"])
    feature["score"].float_list.value.append(index / 4)
    feature["weights"].float_list.value.extend([-0.0, 1.5])
    return bytes(message.SerializeToString(deterministic=True))


def write(path: Path, records: list[bytes], compression: str) -> None:
    with tf.io.TFRecordWriter(str(path), COMPRESSIONS[compression]) as writer:
        for record in records:
            writer.write(record)


def read(path: Path, compression: str) -> list[bytes]:
    return list(tf.data.TFRecordDataset(str(path), COMPRESSIONS[compression]).as_numpy_iterator())


def faults_in_copies(program: str, records: list[bytes], folder: Path) -> list[str]:
    faults = []
    for compression in COMPRESSIONS:
        write(folder / compression, records, compression)
    for source in COMPRESSIONS:
        for target in COMPRESSIONS:
            given = (folder / source).read_bytes()
            copied = subprocess.check_output([program, target], input=given)
            (folder / "copy").write_bytes(copied)
            if read(folder / "copy", target) != records:
                faults.append(f"{source} to {target}: tf.data reads other records")
            if target == "none" and copied != (folder / "none").read_bytes():
                faults.append(f"{source} to {target}: the bytes are not TensorFlow's")
    return faults


def faults_in_writing(command: str, folder: Path) -> list[str]:
    messages = [tf.train.Example.FromString(example(index)) for index in range(100)]
    lines = "".join(json_format.MessageToJson(message, indent=None) + "\n" for message in messages)
    faults = []
    for compression in COMPRESSIONS:
        path = folder / "written"
        arguments = ["records", "--write", "--compression", compression, "-o", str(path)]
        subprocess.run([command, *arguments], input=lines, text=True, check=True)
        if [tf.train.Example.FromString(record) for record in read(path, compression)] != messages:
            faults.append(f"{compression}: tf.data reads other Examples")
    return faults


def check(program: str, command: str, files: list[str]) -> int:
    generator = random.Random(1)
    sizes = [0, 1, 7, 8, 9, 65535, 65536, 65537, 0, 1 << 20]
    cases: dict[str, list[bytes]] = {
        "no records": [],
        "examples": [example(index) for index in range(1000)],
        "random bytes": [generator.randbytes(size) for size in sizes],
        **{f"length {size:#x}": [bytes(size), b"next"] for size in LOOKALIKE_SIZES},
        **{name: read(Path(name), "none") for name in files},
    }
    failed = False
    with tempfile.TemporaryDirectory() as folder:
        for name, records in cases.items():
            faults = faults_in_copies(program, records, Path(folder))
            print(f"{name}: {len(records)} records:", "; ".join(faults) or "agree")
            failed = failed or bool(faults)
        faults = faults_in_writing(command, Path(folder))
        print("records --write:", "; ".join(faults) or "agree")
    return int(failed or bool(faults))


def write_fixtures() -> None:
    records = [example(index) for index in range(FIXTURE_COUNT)]
    folder = Path(__file__).parents[3] / "data/records"
    for compression, name in FIXTURES.items():
        write(folder / name, records, compression)
    # Only the C++ writer offers Snappy.
    options = record_io.RecordWriterOptions("SNAPPY")
    with record_io.RecordWriter(str(folder / "examples.snappy"), options) as writer:
        for record in records:
            writer.write(record)


if __name__ == "__main__":
    if sys.argv[1:] == ["fixtures"]:
        write_fixtures()
    elif len(sys.argv) > 3 and sys.argv[1] == "check":
        sys.exit(check(sys.argv[2], sys.argv[3], sys.argv[4:]))
    else:
        sys.exit(__doc__)
