"""Usage: TF_ENABLE_ONEDNN_OPTS=0 python tests/data/make_messages.py FOLDER

Writes the files that index.tsv lists, and index.tsv. Run it in the project's root. It needs
TensorFlow 2.19.1 and protoc. The timings differ from run to run.
"""

import hashlib
import random
import subprocess
import sys
from pathlib import Path
from typing import Any

import tensorflow as tf  # type: ignore[import]
from tensorflow.core.framework import attr_value_pb2  # type: ignore[import]
from tensorflow.core.grappler.costs import op_performance_data_pb2  # type: ignore[import]
from tensorflow.python.framework import convert_to_constants  # type: ignore[import]
from tensorflow.python.grappler import cluster, item  # type: ignore[import]

v1 = tf.compat.v1
IMAGE = [1, 96, 96, 3]


def mobilenet() -> Any:
    tf.keras.utils.set_random_seed(1)
    model = tf.keras.applications.MobileNetV2(IMAGE[1:], alpha=0.35, weights=None, classes=10)
    return tf.function(lambda x: model(x)).get_concrete_function(tf.TensorSpec(IMAGE, name="x"))


def trace(frozen: Any) -> Any:
    """One step of the graph as it is, with its cost graph."""
    config = v1.ConfigProto()
    config.graph_options.build_cost_model = 1
    config.graph_options.optimizer_options.opt_level = v1.OptimizerOptions.L0
    config.graph_options.rewrite_options.disable_meta_optimizer = True
    metadata = v1.RunMetadata()
    with v1.Session(graph=frozen, config=config) as session:
        session.run(
            "Identity:0",
            {"x:0": [[[[0.5] * 3] * 96] * 96]},
            options=v1.RunOptions(trace_level=v1.RunOptions.FULL_TRACE),
            run_metadata=metadata,
        )
    return metadata


def measure(frozen: Any) -> Any:
    frozen.add_to_collection("train_op", frozen.get_operation_by_name("Identity"))
    with frozen.as_default():
        subject = item.Item(v1.train.export_meta_graph())
    ops, _, _ = cluster.Cluster(disable_detailed_stats=False).MeasureCosts(subject)
    return op_performance_data_pb2.OpPerformanceList(op_performance=ops)


def example() -> Any:
    dice = random.Random(1)
    result = tf.train.Example()
    features = result.features.feature
    for i in range(10):
        features[f"category_{i}"].bytes_list.value.append(b"v%06x" % dice.getrandbits(24))
    features["embedding"].float_list.value.extend(dice.gauss(0, 1) for _ in range(32))
    features["label"].int64_list.value.append(dice.randrange(1000))
    features["token_ids"].int64_list.value.extend(dice.randrange(30000) for _ in range(64))
    return result


def make_messages() -> dict[str, Any]:
    function = mobilenet()
    constants = convert_to_constants.convert_variables_to_constants_v2(function)
    with tf.Graph().as_default() as frozen:
        tf.import_graph_def(constants.graph.as_graph_def(), name="")
    step = trace(frozen)
    nodes = step.step_stats.dev_stats[0].node_stats
    return {
        "conv.node_exec_stats.pb": next(node for node in nodes if "Conv2D" in node.timeline_label),
        "mobilenet_v2.cost_graph.pb": step.cost_graph,
        "mobilenet_v2.graph.pb": function.graph.as_graph_def(add_shapes=True),
        "mobilenet_v2.op_performance.pb": measure(frozen),
        "one.example.pb": example(),
        "shape.attr_value.pb": attr_value_pb2.AttrValue(shape=tf.TensorShape(IMAGE).as_proto()),
    }


def canonical_sha256(message: Any) -> str:
    """By C++ protobuf's deterministic serializer; Python's puts maps in another order."""
    data = message.SerializeToString()
    kind = message.DESCRIPTOR
    for action in ["--decode"], ["--deterministic_output", "--encode"]:
        command = ["protoc", "-Iproto", *action, kind.full_name, kind.file.name]
        data = subprocess.run(command, input=data, stdout=subprocess.PIPE, check=True).stdout
    return hashlib.sha256(data).hexdigest()


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    index = "file\ttype\tcanonical_sha256\n"
    for name, made in make_messages().items():
        Path(sys.argv[1], name).write_bytes(made.SerializeToString())
        index += f"{name}\t{made.DESCRIPTOR.full_name}\t{canonical_sha256(made)}\n"
    Path(sys.argv[1], "index.tsv").write_text(index)
