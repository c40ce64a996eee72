#!/usr/bin/env python3
"""Usage: make_models.py DIRECTORY

Saves three small models there, and beside each the listing that list_signatures.py gives for it.
"""
import pathlib
import runpy
import shutil
import sys

import tensorflow as tf  # type: ignore

TESTS = pathlib.Path(__file__).resolve().parents[2]
listing = runpy.run_path(f"{TESTS}/system/tensorflow/model/list_signatures.py")["listing"]
v1 = tf.compat.v1


def save_affine(path: pathlib.Path) -> None:
    """A TensorFlow 2 model that computes y = 3x + 1, and two other outputs."""
    def call(x: tf.Tensor) -> dict[str, tf.Tensor]:
        return {"y": 3 * x + 1, "count": tf.size(x, tf.int64), "Text": tf.as_string(x)}

    module = tf.Module()
    module.call = tf.function(call, input_signature=[tf.TensorSpec([None, 1], tf.float32, "x")])
    tf.saved_model.save(module, str(path), signatures=module.call)


def save_weighted(path: pathlib.Path) -> None:
    """y = scale * (x @ kernel), where scale has a default; and a second signature, on strings."""
    module = tf.Module()
    module.kernel = tf.Variable([[1.0, 2.0], [3.0, 4.0]], name="dense/kernel")
    two = tf.constant(2.0)

    def call(x: tf.Tensor, scale: tf.Tensor = two) -> dict[str, tf.Tensor]:
        return {"y": scale * (x @ module.kernel), "rows": tf.shape(x)[0]}

    def shout(words: tf.Tensor) -> dict[str, tf.Tensor]:
        return {"loud": tf.strings.upper(words)}

    tf.saved_model.save(module, str(path), signatures={
        "serving_default": tf.function(call, input_signature=[
            tf.TensorSpec([None, 2], tf.float32, "x"), tf.TensorSpec([], tf.float32, "scale")]),
        "shout": tf.function(shout, input_signature=[tf.TensorSpec([None], tf.string, "words")]),
    })


def signature(inputs: dict[str, object], outputs: dict[str, object], method: str) -> object:
    def infos(tensors: dict[str, object]) -> dict[str, object]:
        return {key: v1.saved_model.build_tensor_info(value) for key, value in tensors.items()}

    return v1.saved_model.build_signature_def(infos(inputs), infos(outputs), method)


def save_mixed(path: pathlib.Path) -> None:
    """A model as text, with two meta graphs and every encoding of a tensor."""
    builder = v1.saved_model.Builder(str(path))
    with v1.Session(graph=tf.Graph()) as session:
        scalar = v1.placeholder(tf.float16, [], "scope/scalar")
        anything = v1.placeholder(tf.string, None, "anything")
        sparse = v1.sparse_placeholder(tf.float64, [None, 10], "sparse")
        ragged = v1.ragged.placeholder(tf.int32, 1, [], "ragged")
        unique = tf.unique(ragged.values, name="unique")
        builder.add_meta_graph_and_variables(session, ["serve", "gpu"], {
            "dense": signature({"scalar": scalar, "any": anything}, {"at": unique.idx}, "predict"),
            "compound": signature({"sparse": sparse}, {"ragged": ragged}, ""),
        })
    with tf.Graph().as_default():
        flag = v1.placeholder(tf.bool, [2, 0], "flag")
        builder.add_meta_graph(["serve"], {"clé": signature({}, {"größe": flag}, "")})
    builder.save(as_text=True)


def main(directory: pathlib.Path) -> None:
    for name, save in ("affine", save_affine), ("mixed", save_mixed), ("weighted", save_weighted):
        shutil.rmtree(directory / name, ignore_errors=True)
        save(directory / name)
        (directory / f"{name}.txt").write_text(listing(directory / name), encoding="utf-8")


if __name__ == "__main__":
    main(pathlib.Path(sys.argv[1]))
