#!/usr/bin/env python3
"""Usage: list_signatures.py OUTPUT_DIR MODEL...

Writes the signatures of each model, as TensorFlow's Python loads them, to OUTPUT_DIR/NAME.txt, and
links the model there as NAME. A MODEL is a directory or a SavedModel file.
"""
import pathlib
import sys
import tempfile
from collections.abc import Iterator
from typing import Any

import tensorflow as tf  # type: ignore
from tensorflow.python.saved_model import loader_impl  # type: ignore


def describe(dtype: Any, shape: Any) -> str:
    dims = "unknown" if shape.rank is None else [-1 if size is None else size for size in shape]
    return f"{dtype.name} {dims}"


def port_lines(key: str, info: Any, graph: Any) -> Iterator[str]:
    """Operations and indices are those of the real graph that the loader built."""
    encoding = info.WhichOneof("encoding")
    shape = tf.TensorShape(info.tensor_shape)
    if not info.dtype and encoding == "name":
        yield f"{key} {graph.get_operation_by_name(info.name).name} 0 invalid unknown"
        return
    value = tf.compat.v1.saved_model.get_tensor_from_tensor_info(info, graph)
    if encoding == "name":
        yield f"{key} {value.op.name} {value.value_index} {describe(tf.DType(info.dtype), shape)}"
    elif encoding == "coo_sparse":
        yield f"{key} sparse {describe(value.dtype, shape)}"
        for name in "indices", "values", "dense_shape":
            part = getattr(value, name)
            yield f"{name} {part.op.name} {part.value_index} {describe(part.dtype, part.shape)}"
    else:
        yield f"{key} composite {describe(value.dtype, value.shape)}"
        for index, component in enumerate(info.composite_tensor.components):
            yield from port_lines(str(index), component, graph)


def meta_graph_lines(meta_graph: Any) -> Iterator[str]:
    with tf.Graph().as_default() as graph:
        tf.import_graph_def(meta_graph.graph_def, name="")
    yield " ".join(["tags", *sorted(meta_graph.meta_info_def.tags)])
    for name, signature in sorted(meta_graph.signature_def.items()):
        yield f"signature {name} ({signature.method_name})"
        for heading, ports in ("inputs", signature.inputs), ("outputs", signature.outputs):
            yield heading
            for key, info in sorted(ports.items()):
                yield from port_lines(key, info, graph)


def listing(model: pathlib.Path) -> str:
    with tempfile.TemporaryDirectory() as directory:
        if model.is_file():
            pathlib.Path(directory, "saved_model.pb").symlink_to(model.resolve())
        proto = loader_impl.parse_saved_model(directory if model.is_file() else str(model))
    return "".join(f"{line}\n" for graph in proto.meta_graphs for line in meta_graph_lines(graph))


def main(output: pathlib.Path, models: list[pathlib.Path]) -> None:
    for model in models:
        (output / model.name).symlink_to(model.resolve())
        (output / f"{model.name}.txt").write_text(listing(model), encoding="utf-8")


if __name__ == "__main__":
    main(pathlib.Path(sys.argv[1]), [pathlib.Path(name) for name in sys.argv[2:]])
