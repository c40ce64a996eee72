#!/bin/sh
# Usage: check-plain.sh PROGRAM_DIR
# Runs the examples that need no libtensorflow, and has protoc read what they write. RUN and PROTOC,
# with its -I options, come from make.
set -eu

programs=$1
out=$programs/output

run() {
    name=$1
    shift
    eval "$RUN \"\$programs/$name\" \"\$@\""
}

# protoc_with decode|encode TYPE FILE, for a type and a file of TensorFlow Serving's.
protoc_with() {
    eval "$PROTOC --$1=tensorflow.serving.$2 tensorflow_serving/$3.proto"
}

# expect TEXT: standard input is this, but for its layout.
expect() {
    found=$(tr -s ' \r\n' ' ')
    [ "$found" = "$1 " ] || { echo "expected $1, found $found" >&2 && exit 1; }
}

run summarize_graph tests/data/mobilenet_v2.graph.pb | sed -n '1s/,.*//p; /^input x /p; /^output/p' |
    expect '1087 nodes input x [1, 96, 96, 3] output Identity'
run read_weight tests/data/tensorflow/models/weighted dense/kernel | expect '[2, 2], mean 2.5'

run predict_request "$out"
protoc_with decode PredictRequest apis/predict <"$out" |
    expect 'model_spec { name: "affine" signature_name: "serving_default" } inputs { key: "x"'\
' value { dtype: DT_FLOAT tensor_shape { dim { size: 3 } dim { size: 1 } }'\
' tensor_content: "\000\000\200?\000\000\000@\000\000\240@" } }'

# A record has 12 bytes before it, the first of which is its length here, and 4 after it.
run warm_up_file "$out"
first=$(od -An -N1 -tu1 "$out")
tail -c +$((first + 29)) "$out" | head -c $(($(wc -c <"$out") - first - 32)) |
    protoc_with decode PredictionLog apis/prediction_log |
    expect 'predict_log { request { model_spec { signature_name: "shout" } inputs { key: "words"'\
' value { dtype: DT_STRING tensor_shape { dim { size: 2 } }'\
' string_val: "warm" string_val: "up" } } } }'

run models_config "$out" a /models/a b '/models/"b"'
protoc_with encode ModelServerConfig config/model_server_config <"$out" |
    protoc_with decode ModelServerConfig config/model_server_config |
    expect 'model_config_list { config { name: "a" base_path: "/models/a" model_platform:'\
' "tensorflow" } config { name: "b" base_path: "/models/\"b\"" model_platform: "tensorflow" } }'

echo "examples: 5 passed"
