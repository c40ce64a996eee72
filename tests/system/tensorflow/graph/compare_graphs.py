#!/usr/bin/env python3
"""Usage: compare_graphs.py EDIT_GRAPH TFPB FROZEN_GRAPH [GRAPH]...

Fails unless pruning equals extract_sub_graph, summaries count as Python does, and graphs that were
renamed, rewired and sorted run in TensorFlow with the same results. FROZEN_GRAPH takes x, of
[1, 96, 96, 3], to Identity.
"""
import collections
import json
import pathlib
import random
import subprocess
import sys
import tempfile
from typing import Any

import numpy  # type: ignore
import tensorflow as tf  # type: ignore
from tensorflow.core.protobuf.saved_model_pb2 import SavedModel  # type: ignore

v1 = tf.compat.v1


def output_of(command: list[str], graph: Any) -> bytes:
    data: bytes = graph.SerializeToString()
    return subprocess.run(command, input=data, stdout=subprocess.PIPE, check=True).stdout


def edit(graph: Any, *words: str) -> Any:
    return v1.GraphDef.FromString(output_of([sys.argv[1], *words], graph))


def run(graph: Any, x: Any, output: str, scope: str = "") -> Any:
    with tf.Graph().as_default(), v1.Session() as session:
        tf.import_graph_def(graph, name="")
        return session.run(f"{scope}{output}:0", {f"{scope}x:0": x})


def control_flow(as_functions: bool) -> Any:
    """A loop, a branch, control inputs and colocation, which reaches into the functions."""
    (v1.enable_control_flow_v2 if as_functions else v1.disable_control_flow_v2)()
    with tf.Graph().as_default() as graph:
        x = v1.placeholder(tf.float32, [4], "x")
        anchor = tf.constant(1.0, name="anchor")
        top = tf.math.top_k(x, 2, name="top")
        tf.negative(x, "spare")
        with v1.colocate_with(anchor), tf.control_dependencies([v1.assert_positive(x)]):
            start = tf.cond(x[0] > 1, lambda: top.values * 2, lambda: top.values + 3)
        _, looped = tf.while_loop(lambda i, _: i < 3, lambda i, y: (i + 1, y * y - y), (0, start))
        tf.add(looped, tf.cast(top.indices, tf.float32), "y")
    return graph.as_graph_def()


def compare_pruning(graph: Any) -> None:
    for node in [graph.node[-1], *random.sample(list(graph.node), 4)]:
        found = edit(graph, "prune", node.name)
        expected = v1.graph_util.extract_sub_graph(graph, [node.name])
        for field in "node", "library", "versions":
            assert getattr(found, field) == getattr(expected, field), (node.name, field)


def compare_summary(graph: Any) -> None:
    found = json.loads(output_of([sys.argv[2], "show", "--json", "-"], graph))
    inner = [node for function in graph.library.function for node in function.node_def]
    assert found["nodes"] == len(graph.node)
    assert found["ops"] == collections.Counter(node.op for node in graph.node)
    assert found["function_ops"] == collections.Counter(node.op for node in inner)
    assert [each["name"] for each in found["inputs"]] == [
        node.name for node in graph.node if node.op.startswith("Placeholder")]
    assert found["parameters"]["constants"]["values"] == sum(
        tf.TensorShape(node.attr["value"].tensor.tensor_shape).num_elements()
        for node in [*graph.node, *inner] if node.op == "Const")


def add_negation(nodes: Any, name: str, source: str) -> None:
    nodes.add(name=name, op="Neg", input=[source]).attr["T"].type = tf.float32.as_datatype_enum


def compare_runs(graph: Any, x: Any, output: str, tensor: str) -> None:
    """Two negations go in after `tensor`. One alone must change the result."""
    expected = run(graph, x, output)
    changed = v1.GraphDef.FromString(graph.SerializeToString())
    add_negation(changed.node, "once", tensor)
    assert not numpy.array_equal(
        run(edit(changed, "redirect", tensor, "once"), x, output), expected)
    add_negation(changed.node, "twice", "once")
    changed.node.sort(key=lambda _: random.random())
    words = ["redirect", tensor, "twice", "sort", "prefix", "new/"]
    for function in changed.library.function:
        words += ["in", function.signature.name, "prefix", "inner/"]
    changed = edit(changed, *words)
    numpy.testing.assert_array_equal(run(changed, x, output, "new/"), expected)

    seen = {node.name for node in changed.node if node.op == "NextIteration"}
    for node in changed.node:
        assert {name.lstrip("^").split(":")[0] for name in node.input} <= seen, node.name
        seen.add(node.name)
    for function in changed.library.function:
        for node in function.node_def:
            if "_class" in node.attr:
                assert node.attr["_class"].list.s == [b"loc:@new/anchor"], node.name


def compare_rewired_function(graph: Any, x: Any) -> None:
    """The same inside the body of a loop."""
    body = next(each for each in graph.library.function if "body" in each.signature.name)
    last = next(node for node in body.node_def if node.op == "Sub")
    expected = run(graph, x, "y")
    add_negation(body.node_def, "once", f"{last.name}:z:0")
    add_negation(body.node_def, "twice", "once:y:0")
    words = ["in", body.signature.name, "redirect", f"{last.name}:z:0"]
    numpy.testing.assert_array_equal(run(edit(graph, *words, "twice:y:0"), x, "y"), expected)
    assert not numpy.array_equal(run(edit(graph, *words, "once:y:0"), x, "y"), expected)


def compare_saved_model(folder: pathlib.Path) -> None:
    """With a variable, an asset and a loop, it still loads in both of TensorFlow's ways."""
    v1.disable_control_flow_v2()
    (folder / "words.txt").write_text("a\nb\n")
    with tf.Graph().as_default(), v1.Session() as session:
        x = v1.placeholder(tf.float32, [], "x")
        weight = v1.get_variable("weight", initializer=3.0)
        table = tf.lookup.StaticHashTable(tf.lookup.TextFileInitializer(
            str(folder / "words.txt"), tf.string, -2, tf.int64, -1), -1)
        looped = tf.while_loop(lambda y: y < 10, lambda y: y * weight, [x])
        y = tf.add(tf.reshape(looped, []), tf.cast(table.lookup(tf.constant("b")), tf.float32), "y")
        tf.negative(y, "negated")
        tf.negative(x, "spare")
        session.run(weight.initializer)
        v1.saved_model.simple_save(session, str(folder / "m"), {"x": x}, {"y": y},
                                   v1.tables_initializer())
    (folder / "words.txt").unlink()
    file = folder / "m/saved_model.pb"
    model = SavedModel.FromString(file.read_bytes())
    meta = model.meta_graphs[0]
    words = ["meta", "redirect", "y", "negated", "prune", "x", "prefix", "new/"]
    meta.ParseFromString(output_of([sys.argv[1], *words], meta))
    file.write_bytes(model.SerializeToString())
    assert "new/spare" not in {node.name for node in meta.graph_def.node}
    with tf.Graph().as_default(), v1.Session() as session:
        ports = v1.saved_model.load(session, ["serve"], str(file.parent)).signature_def
        signature = ports["serving_default"]
        assert session.run(signature.outputs["y"].name, {signature.inputs["x"].name: 2}) == -19
        assert session.run(v1.trainable_variables()) == [3]
    loaded = tf.saved_model.load(str(file.parent))
    assert loaded.signatures["serving_default"](x=tf.constant(2.0))["y"] == -19


def main() -> None:
    v1.logging.set_verbosity(v1.logging.ERROR)
    random.seed(1)
    files = [v1.GraphDef.FromString(pathlib.Path(name).read_bytes()) for name in sys.argv[3:]]
    made = [control_flow(False), control_flow(True)]
    for graph in files + made:
        compare_pruning(graph)
        compare_summary(graph)
    x = numpy.array([2, 0.5, 1.5, 1], "f4")
    for graph in made:
        compare_runs(graph, x, "y", "top:0")
    compare_rewired_function(made[1], x)
    with tempfile.TemporaryDirectory() as folder:
        compare_saved_model(pathlib.Path(folder))
    scores = next(node.name for node in files[0].node if node.op == "Softmax")
    compare_runs(files[0], numpy.random.default_rng(1).random([1, 96, 96, 3]), "Identity", scores)
    print(f"{len(files + made)} graphs are pruned, summarized and edited as TensorFlow expects.")


if __name__ == "__main__":
    main()
