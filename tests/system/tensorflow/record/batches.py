"""Usage: batches.py PRINT_BATCHES [ROUNDS]

Compares the batches of print_batches.c with tf.io.parse_example and parse_sequence_example, on
seeded random records: the same must be refused, and the rest must give the same arrays. So must
the records that it writes back. The encoder here is our own, to make what protobuf's never would.
"""

import collections
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Callable, NamedTuple, Optional

import tensorflow as tf  # type: ignore[import]

RECORDS = 150
DTYPES = {"b": tf.string, "f": tf.float32, "i": tf.int64}
SEVENS = {"b": b"7", "f": 7.0, "i": 7}

# Values, row splits and step splits.
Column = list[list[Any]]


class Spec(NamedTuple):
    name: str
    kind: str
    length: int
    is_list: bool
    may_be_missing: bool

    def argument(self) -> str:
        flags = "l" * self.is_list + "m" * self.may_be_missing
        return f"{self.name}:{self.kind}:{self.length}:{flags}"

    def for_tensorflow(self) -> Any:
        dtype = DTYPES[self.kind]
        if not self.length:
            return tf.io.RaggedFeature(dtype, row_splits_dtype=tf.int64)
        if self.is_list:
            return tf.io.FixedLenSequenceFeature([self.length], dtype, self.may_be_missing)
        default = [SEVENS[self.kind]] * self.length if self.may_be_missing else None
        return tf.io.FixedLenFeature([self.length], dtype, default)


def varint(number: int) -> bytes:
    number %= 2**64
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def field(number: int, content: bytes) -> bytes:
    return varint(number << 3 | 2) + varint(len(content)) + content


class Maker:
    """Makes records, in which each chance of a fault is `risk`."""

    def __init__(self, dice: random.Random, specs: list[Spec]) -> None:
        self.dice = dice
        self.specs = specs
        self.risk = 0.05 / len(specs)

    def slips(self) -> bool:
        return self.dice.random() < self.risk

    def value(self, kind: str) -> bytes:
        if kind == "i":
            bits = self.dice.choice([1, 7, 8, self.dice.randrange(1, 65)])
            return varint(self.dice.getrandbits(bits))
        return self.dice.randbytes(4 if kind == "f" else self.dice.choice([0, 1, 5, 20, 200]))

    def feature(self, spec: Spec) -> bytes:
        if self.slips() or (not spec.length and self.dice.random() < 0.1):
            return b""
        kind = self.dice.choice("bfi") if self.slips() else spec.kind
        length = spec.length
        if not length or self.slips():
            length = self.dice.choice([0, 1, 2, 5, 9, 70])
        values = [self.value(kind) for _ in range(length)]
        if kind == "i" and values and self.slips():
            values[-1] = b"\x80"
        # TensorFlow writes past the end of its array if there are too many unpacked floats.
        may_unpack = kind == "i" or spec.length in (0, length)
        if kind == "b":
            content = b"".join(field(1, value) for value in values)
        elif may_unpack and self.dice.random() < 0.2:
            content = b"".join((b"\x08" if kind == "i" else b"\x0d") + value for value in values)
        else:
            content = field(1, b"".join(values)) if values else b""
        return field("bfi".index(kind) + 1, content)

    def entry(self, spec: Spec) -> bytes:
        if spec.is_list:
            value = b"".join(field(1, self.feature(spec)) for _ in range(self.dice.randrange(4)))
        else:
            value = self.feature(spec)
        return field(1, field(1, spec.name.encode()) + field(2, value))

    def record(self) -> bytes:
        """One message, or two that are concatenated, with some keys repeated or not asked for."""
        maps: dict[tuple[int, bool], list[bytes]] = collections.defaultdict(list)
        parts = self.dice.choice([1, 1, 2])
        for spec in self.specs:
            is_optional = spec.may_be_missing or not spec.length
            if self.slips() or (is_optional and self.dice.random() < 0.2):
                continue
            others = [spec] * (self.dice.random() < 0.1)
            others += [spec._replace(name=spec.name + "_")] * (self.dice.random() < 0.2)
            for each in [spec, *others]:
                maps[self.dice.randrange(parts), spec.is_list].append(self.entry(each))
        record = b""
        for (_, is_list), entries in sorted(maps.items()):
            self.dice.shuffle(entries)
            record += field(1 + is_list, b"".join(entries))
        return record[:-1] if self.dice.random() < 0.02 else record


def random_specs(dice: random.Random, has_lists: bool) -> list[Spec]:
    return [
        Spec(
            name="é" * dice.choice([0, 3, 7, 8, 15, 16, 70]) + str(index),
            kind=dice.choice("bfi"),
            length=dice.choice([0, 0, 1, 1, 2, 3]),
            is_list=has_lists and index % 2 == 0,
            may_be_missing=dice.random() < 0.5,
        )
        for index in range(dice.randrange(1, 14))
    ]


def parser_of(specs: list[Spec]) -> Callable[[Any], Any]:
    context = {spec.name: spec.for_tensorflow() for spec in specs if not spec.is_list}
    lists = {spec.name: spec.for_tensorflow() for spec in specs if spec.is_list}

    def parse(records: Any) -> Any:
        if not lists:
            return tf.io.parse_example(records, context)
        found, steps, lengths = tf.io.parse_sequence_example(records, context, lists)
        for name, length in lengths.items():
            steps[name] = tf.RaggedTensor.from_tensor(steps[name], length)
        return {**found, **steps}

    signature = [tf.TensorSpec([None], tf.string)]
    parser: Callable[[Any], Any] = tf.function(parse, signature, autograph=False)
    return parser


def column_of(tensor: Any) -> Column:
    is_ragged = isinstance(tensor, tf.RaggedTensor)
    splits = [each.numpy().tolist() for each in tensor.nested_row_splits] if is_ragged else []
    values = (tensor.flat_values if is_ragged else tensor).numpy().reshape(-1)
    if tensor.dtype == tf.string:
        flat = [value.hex() for value in values]
    else:
        flat = (values.view("uint32") if tensor.dtype == tf.float32 else values).tolist()
    return [flat, *splits, [], []][:3]


def compare(program: str, seed: int, folder: Path, tally: collections.Counter[str]) -> None:
    dice = random.Random(seed)
    specs = random_specs(dice, has_lists=seed % 2 == 1)
    maker = Maker(dice, specs)
    records = [maker.record() for _ in range(RECORDS)]
    with tf.io.TFRecordWriter(str(folder / "given")) as writer:
        for record in records:
            writer.write(record)
    lines = subprocess.check_output(
        [program, str(dice.choice([7, 64])), str(folder / "copy"), *map(Spec.argument, specs)],
        input=(folder / "given").read_bytes(),
    )
    copies = list(tf.data.TFRecordDataset(str(folder / "copy")).as_numpy_iterator())
    parser = parser_of(specs)

    def expected(batch: list[bytes]) -> Optional[list[Column]]:
        try:
            tensors = parser(tf.constant(batch, tf.string))
        except (tf.errors.InvalidArgumentError, UnicodeDecodeError):  # it quotes the record
            return None
        return [column_of(tensors[spec.name]) for spec in specs]

    for ours in map(json.loads, lines.splitlines()):
        size = ours.get("size", 1)
        batch, records = records[:size], records[size:]
        tally[ours.get("fault", "read")] += size
        if expected(batch) != ours.get("columns"):
            sys.exit(f"seed {seed}: {specs}\n{[each.hex() for each in batch]}\ngave {ours}")
        if "columns" in ours:
            batch, copies = copies[:size], copies[size:]
            if expected(batch) != ours["columns"]:
                sys.exit(f"seed {seed}: TensorFlow reads other arrays from what was written back")
    if records or copies:
        sys.exit(f"seed {seed}: some records were not read")


def main(program: str, rounds: str = "16") -> None:
    tally: collections.Counter[str] = collections.Counter()
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(int(rounds)):
            compare(program, seed, Path(folder), tally)
    print("batches agree with TensorFlow:", dict(tally))
    if len(tally) < 4:
        sys.exit("some kind of fault was never made")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
