"""Usage: python make_workloads.py FOLDER

Writes the benchmark's kinds of workload from other models than the corpus's, with an index.tsv, so
that tuning can be checked on files that it did not see. Needs TensorFlow 2.19.1. The weights are
random, and the timings in the traces differ from run to run.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import keras  # type: ignore[import]
import numpy  # type: ignore[import]
import tensorflow as tf  # type: ignore[import]
from tensorflow.core.grappler.costs import op_performance_data_pb2  # type: ignore[import]
from tensorflow.python.framework import convert_to_constants  # type: ignore[import]
from tensorflow.python.grappler import cluster, item  # type: ignore[import]

SEED = 7
EXAMPLE_COUNT = 300
TENSOR_VALUES = 150_000
WORDS = "the of and to in naïve café 東京 model tensor gradient \"quoted\" layer batch".split()

Named = tuple[str, Any]


def convolution(x: Any, channels: int, size: int) -> Any:
    x = keras.layers.Conv2D(channels, size, padding="same", use_bias=False)(x)
    return keras.layers.BatchNormalization()(x)


def resnet() -> Any:
    images = keras.Input((32, 32, 3), batch_size=1)
    x = images
    for channels in (16, 32, 48):
        x = keras.layers.MaxPooling2D()(convolution(x, channels, 1))
        for _ in range(6):
            branch = keras.layers.ReLU()(convolution(x, channels, 3))
            x = keras.layers.ReLU()(x + convolution(branch, channels, 3))
    pooled = keras.layers.GlobalAveragePooling2D()(x)
    return keras.Model(images, keras.layers.Dense(10, "softmax")(pooled), name="resnet")


def transformer() -> Any:
    width = 48
    tokens = keras.Input((24,), batch_size=1, dtype="int32")
    x = keras.layers.Embedding(1000, width)(tokens)
    for _ in range(8):
        attended = keras.layers.MultiHeadAttention(4, width // 4)(x, x)
        x = keras.layers.LayerNormalization()(x + attended)
        hidden = keras.layers.Dense(2 * width, "gelu")(x)
        x = keras.layers.LayerNormalization()(x + keras.layers.Dense(width)(hidden))
    return keras.Model(tokens, keras.layers.Dense(2)(x), name="transformer")


def traced_step(graph_def: Any, feed: dict[str, Any], output: str) -> Any:
    config = tf.compat.v1.ConfigProto()
    config.graph_options.build_cost_model = 1
    options = tf.compat.v1.RunOptions(trace_level=tf.compat.v1.RunOptions.FULL_TRACE)
    metadata = tf.compat.v1.RunMetadata()
    with tf.Graph().as_default(), tf.compat.v1.Session(config=config) as session:
        tf.import_graph_def(graph_def, name="")
        session.run(output, feed, options=options, run_metadata=metadata)
    return metadata


def op_performance(graph_def: Any, output: str) -> Any:
    with tf.Graph().as_default() as graph:
        tf.import_graph_def(graph_def, name="")
        graph.add_to_collection("train_op", graph.get_tensor_by_name(output))
        meta_graph = tf.compat.v1.train.export_meta_graph(graph=graph)
    with cluster.Provision(disable_detailed_stats=False, disable_timeline=False) as machine:
        costs, _, _ = machine.MeasureCosts(item.Item(meta_graph))
    return op_performance_data_pb2.OpPerformanceList(op_performance=costs)


def model_messages(model: Any) -> Iterator[Named]:
    spec = tf.TensorSpec(model.input.shape, model.input.dtype)
    function = tf.function(model, autograph=False).get_concrete_function(spec)
    frozen = convert_to_constants.convert_variables_to_constants_v2(function)
    frozen_def = frozen.graph.as_graph_def()
    feed = {frozen.inputs[0].name: numpy.ones(model.input.shape, model.input.dtype)}
    metadata = traced_step(frozen_def, feed, frozen.outputs[0].name)
    nodes = [node for device in metadata.step_stats.dev_stats for node in device.node_stats]
    yield "step_stats", metadata.step_stats
    yield "cost_graph", metadata.cost_graph
    yield "op_performance", op_performance(frozen_def, frozen.outputs[0].name)
    yield "graph", function.graph.as_graph_def(add_shapes=True)
    yield "frozen", frozen_def
    yield "node_exec_stats", nodes[len(nodes) * 3 // 4]


def example(random: Any) -> Any:
    message = tf.train.Example()
    feature = message.features.feature
    words = random.choice(WORDS, random.integers(5, 30))
    boxes = random.integers(1, 8)
    feature["image/id"].bytes_list.value.append(random.bytes(8).hex().encode())
    feature["image/thumbnail"].bytes_list.value.append(random.bytes(random.integers(50, 250)))
    feature["image/caption"].bytes_list.value.append(" ".join(words).encode())
    feature["image/tags"].bytes_list.value.extend(word.encode() for word in words[:4])
    feature["image/timestamp"].int64_list.value.append(1_700_000_000 + random.integers(10**7))
    feature["image/object/label"].int64_list.value.extend(random.integers(-1, 90, boxes))
    feature["image/token_ids"].int64_list.value.extend(random.integers(0, 30_000, len(words)))
    for edge in ("xmin", "ymin", "xmax", "ymax"):
        feature[f"image/object/bbox/{edge}"].float_list.value.extend(random.random(boxes))
    return message


def packed_tensor(dtype: Any, field: str, values: Any) -> Any:
    tensor = tf.make_tensor_proto([], dtype)
    tensor.tensor_shape.dim[0].size = len(values)
    getattr(tensor, field).extend(values.tolist())
    return tensor


def all_messages(random: Any) -> Iterator[Named]:
    for model in (resnet(), transformer()):
        for kind, message in model_messages(model):
            yield f"{model.name}.{kind}", message
    yield "detection.example", example(random)
    yield "strides.attr_value", tf.compat.v1.AttrValue(list={"i": [1, 2, 2, 1]})
    yield "zipf.tensor", packed_tensor(tf.int64, "int64_val", random.zipf(1.1, TENSOR_VALUES))
    yield "tokens.tensor", packed_tensor(
        tf.int32, "int_val", random.integers(0, 50_000, TENSOR_VALUES)
    )
    yield "signed.tensor", packed_tensor(
        tf.int64, "int64_val", random.integers(-1000, 1000, TENSOR_VALUES)
    )


def write_workloads(folder: Path) -> None:
    keras.utils.set_random_seed(SEED)
    random = numpy.random.default_rng(SEED)
    folder.mkdir(parents=True, exist_ok=True)
    index = ["file\ttype\n"]
    for name, message in all_messages(random):
        (folder / f"{name}.pb").write_bytes(message.SerializeToString())
        index.append(f"{name}.pb\t{message.DESCRIPTOR.full_name}\n")
    with tf.io.TFRecordWriter(str(folder / "examples.tfrecord")) as writer:
        for _ in range(EXAMPLE_COUNT):
            writer.write(example(random).SerializeToString())
    (folder / "index.tsv").write_text("".join(index))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    write_workloads(Path(sys.argv[1]))
