"""Usage: TF_ENABLE_ONEDNN_OPTS=0 python make_run_metadata.py OUTPUT

Traces one step of a small convolutional classifier and writes its RunMetadata.
Needs TensorFlow 2.19.1. Without oneDNN, the ops have the same names on every processor.
The timings differ from run to run.
"""

import sys
from pathlib import Path
from typing import Any

import tensorflow.compat.v1 as tf  # type: ignore[import]

IMAGES = [8, 28, 28, 1]
WARM_UP_STEPS = 3


def weights(name: str, shape: list[int]) -> Any:
    # Variables, because constants would put their values into the partition graphs.
    return tf.get_variable(name, shape, initializer=tf.glorot_uniform_initializer(seed=1))


def convolution(name: str, x: Any, channels: int) -> Any:
    with tf.variable_scope(name):
        x = tf.nn.conv2d(x, weights("kernel", [3, 3, x.shape[-1], channels]), 1, "SAME")
        x = tf.nn.relu(tf.nn.bias_add(x, weights("bias", [channels])))
        return tf.nn.max_pool2d(x, 2, 2, "VALID")


def dense(name: str, x: Any, units: int) -> Any:
    with tf.variable_scope(name):
        x = tf.matmul(x, weights("kernel", [x.shape[-1], units]))
        return tf.nn.bias_add(x, weights("bias", [units]))


def trace_one_step() -> bytes:
    images = tf.placeholder(tf.float32, IMAGES, name="images")
    features = convolution("conv2", convolution("conv1", images, 16), 32)
    logits = dense("dense", tf.reshape(features, [IMAGES[0], -1], name="flatten"), 10)
    scores = tf.nn.softmax(logits, name="scores")

    config = tf.ConfigProto()
    config.graph_options.build_cost_model = 1
    config.graph_options.build_cost_model_after = WARM_UP_STEPS
    options = tf.RunOptions(trace_level=tf.RunOptions.FULL_TRACE, output_partition_graphs=True)
    metadata = tf.RunMetadata()
    with tf.Session(config=config) as session:
        session.run(tf.global_variables_initializer())
        feed = {images: session.run(tf.random.uniform(IMAGES, seed=1))}
        for _ in range(WARM_UP_STEPS):
            session.run(scores, feed)
        session.run(scores, feed, options=options, run_metadata=metadata)
    return bytes(metadata.SerializeToString(deterministic=True))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    tf.disable_eager_execution()
    Path(sys.argv[1]).write_bytes(trace_one_step())
