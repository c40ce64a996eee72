#!/usr/bin/env python3
"""Usage: make_checkpoints.py DIRECTORY [SCALE]

Saves checkpoints there, larger for a SCALE above 1. Beside each it lists, as NAME.tsv, what
tf.train.load_checkpoint finds: each key, name, dtype and shape, and a CRC-32 of the values. That is
of numbers as little-endian, and of strings with a NUL after each.
"""
import ctypes
import pathlib
import shutil
import string
import struct
import sys
import zlib
from collections.abc import Iterator
from typing import Any

import numpy  # type: ignore
import tensorflow as tf  # type: ignore
from tensorflow.core.framework import types_pb2  # type: ignore
from tensorflow.core.protobuf import tensor_bundle_pb2, trackable_object_graph_pb2  # type: ignore

OBJECT_GRAPH = "_CHECKPOINTABLE_OBJECT_GRAPH"
random = numpy.random.default_rng(7)


def random_tensor(dtype: Any, shape: list[int]) -> Any:
    count = int(numpy.prod(shape))
    if dtype == tf.string:
        strings = [b"", "é".encode() * 70, b"a\0b", b"\xff", b"one, two"]
        return tf.constant([strings[i % 5] for i in range(count)], dtype, shape)
    most = 2 if dtype == tf.bool else 16 if "int4" in dtype.name else 256
    element = numpy.dtype(dtype.as_numpy_dtype)
    values = random.integers(most, size=count * element.itemsize, dtype="u1").view(element)
    return tf.constant(values.reshape(shape), dtype)


def save_dtypes(prefix: str, scale: int) -> None:
    """Every dtype, whole and as three slices, which are spread over two shards."""
    shards: list[list[tuple[str, str, Any]]] = [[], []]
    rows = 3 * scale
    for number in types_pb2.DataType.values():
        if 0 < number < 100 and number not in (types_pb2.DT_RESOURCE, types_pb2.DT_VARIANT):
            dtype = tf.as_dtype(number)
            whole = random_tensor(dtype, [rows, 3, 2])
            array = whole.numpy().reshape(rows, 3, 2)
            shards[0].append((dtype.name, "", whole))
            for shard, where, part in ((0, "0,1:-:-", array[:1]),
                                       (1, f"1,{rows - 1}:0,2:-", array[1:, :2]),
                                       (1, f"1,{rows - 1}:2,1:0,2", array[1:, 2:])):
                shards[shard].append((f"{dtype.name}/sliced", f"{rows} 3 2 {where}",
                                      tf.constant(part.copy(), dtype)))
    # A slice's key has numbers of one, two and three bytes.
    line = tf.cast(tf.range(8200) % 251, tf.uint8)
    for start, end in (0, 63), (63, 64), (64, 8191), (8191, 8192), (8192, 8200):
        shards[start % 2].append(("line", f"8200 {start},{end - start}", line[start:end]))
    shards[1] += [("empty", "", tf.zeros([2, 0])), ("no_strings", "", tf.zeros([0], tf.string))]
    iterator = iter(tf.data.Dataset.range(3))
    shards[1].append(("variant", "", tf.raw_ops.SerializeIterator(
        resource_handle=iterator._iterator_resource)))
    shards[1] += [(f"many/{i}", "", tf.constant(i)) for i in range(100 * (scale - 1))]
    for index, shard_entries in enumerate(shards):
        keys, slices, tensors = zip(*shard_entries)
        tf.raw_ops.SaveV2(prefix=f"{prefix}{index}", tensor_names=keys, shape_and_slices=slices,
                          tensors=list(tensors))
    tf.raw_ops.MergeV2Checkpoints(checkpoint_prefixes=[f"{prefix}0", f"{prefix}1"],
                                  destination_prefix=prefix, delete_old_dirs=False)


def save_objects(directory: pathlib.Path, scale: int) -> None:
    """As TensorFlow 2 does in training, cut into shards by size."""
    layer = tf.Module()
    quarters = tf.range(600.0 * scale) / 4
    layer.kernel = tf.Variable(tf.reshape(quarters, [-1, 3]), name="dense/kernel")
    layer.bias = tf.Variable([0.5, -2, 65504], dtype=tf.float16, name="dense/bias")
    checkpoint = tf.train.Checkpoint(layer=layer, step=tf.Variable(7), rate=tf.Variable(0.1))
    policy = tf.train.experimental.MaxShardSizePolicy(2000 * scale)
    options = tf.train.CheckpointOptions(experimental_sharding_callback=policy)
    tf.train.CheckpointManager(checkpoint, str(directory), 1).save(options=options)


def masked_crc32c(data: bytes) -> int:
    crc = 0xffffffff
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ 0x82f63b78 * (crc & 1)
    crc ^= 0xffffffff
    return ((crc >> 15 | crc << 17) + 0xa282ead8) & 0xffffffff


def varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def snappy(data: bytes) -> bytes:
    output = ctypes.create_string_buffer(2 * len(data) + 64)
    size = ctypes.c_size_t(len(output))
    compress = ctypes.CDLL(f"{sys.prefix}/lib/libsnappy.so").snappy_compress
    assert compress(data, ctypes.c_size_t(len(data)), output, ctypes.byref(size)) == 0
    return output.raw[:size.value]


def table(blocks: list[list[tuple[bytes, bytes]]]) -> bytes:
    file = bytearray()

    def add(rows: list[tuple[bytes, bytes]]) -> bytes:
        body = b"".join(b"\0" + varint(len(key)) + varint(len(value)) + key + value
                        for key, value in rows)
        block = snappy(body + struct.pack("<II", 0, 1)) + b"\1"
        handle = varint(len(file)) + varint(len(block) - 1)
        file.extend(block + struct.pack("<I", masked_crc32c(block)))
        return handle

    index = [(rows[-1][0], add(rows)) for rows in blocks]
    footer = (add([]) + add(index)).ljust(40, b"\0")
    return bytes(file + footer + struct.pack("<Q", 0xdb4775248b80fb57))


def save_foreign(prefix: str) -> None:
    """What this machine's TensorFlow reads but does not write: big-endian, with Snappy blocks."""
    data = b""
    rows = []
    for name in "complex64", "float16", "float64", "int32", "string":
        values = random_tensor(tf.as_dtype(name), [5]).numpy()
        if name == "string":
            lengths = struct.pack(">5I", *map(len, values))
            rest = struct.pack(">I", masked_crc32c(lengths)) + b"".join(values)
            stored = b"".join(varint(len(value)) for value in values) + rest
            checked = lengths + rest
        else:
            stored = checked = values.byteswap().tobytes()
        entry = tensor_bundle_pb2.BundleEntryProto(
            dtype=tf.as_dtype(name).as_datatype_enum, shape=tf.TensorShape([5]).as_proto(),
            offset=len(data), size=len(stored), crc32c=masked_crc32c(checked))
        rows.append((f"{string.printable[:62]}/{name}".encode(), entry.SerializeToString()))
        data += stored
    header = tensor_bundle_pb2.BundleHeaderProto(num_shards=1, endianness="BIG")
    blocks = [[(b"", header.SerializeToString()), *rows[:3]], rows[3:]]
    pathlib.Path(f"{prefix}.index").write_bytes(table(blocks))
    pathlib.Path(f"{prefix}.data-00000-of-00001").write_bytes(data)


def listing(prefix: str) -> Iterator[str]:
    reader = tf.train.load_checkpoint(prefix)
    graph = trackable_object_graph_pb2.TrackableObjectGraph.FromString(
        reader.get_tensor(OBJECT_GRAPH) if reader.has_tensor(OBJECT_GRAPH) else b"")
    names = {each.checkpoint_key: each.full_name
             for node in graph.nodes for each in node.attributes}
    dtypes = reader.get_variable_to_dtype_map()
    for key, shape in sorted(reader.get_variable_to_shape_map().items()):
        checksum = "-"
        if dtypes[key] != tf.variant:
            # TensorFlow writes slices of every dtype, but joins only those of some.
            values = numpy.array(reader.get_tensor(key.removesuffix("/sliced")),
                                 object if dtypes[key] == tf.string else None)
            data = (b"".join(value + b"\0" for value in values.flat) if dtypes[key] == tf.string
                    else values.tobytes())
            checksum = f"{zlib.crc32(data):08x}"
        yield f"{key}\t{names.get(key) or key}\t{dtypes[key].name}\t{shape}\t{checksum}\n"


def main(directory: pathlib.Path, scale: int) -> None:
    shutil.rmtree(directory, ignore_errors=True)
    directory.mkdir()
    save_dtypes(f"{directory}/dtypes", scale)
    save_foreign(f"{directory}/foreign")
    save_objects(directory / "objects", scale)
    for name in "dtypes", "foreign", "objects":
        (directory / f"{name}.tsv").write_text("".join(listing(f"{directory}/{name}")))


if __name__ == "__main__":
    main(pathlib.Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 1)
