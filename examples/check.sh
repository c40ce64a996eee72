#!/bin/sh
# Usage: check.sh PROGRAM_DIR [HALF_PLUS_TWO_MODEL...]
# Runs the built examples, and fails unless each gives the right result.
set -eu

programs=$1
shift
export TF_CPP_MIN_LOG_LEVEL=3 CUDA_VISIBLE_DEVICES=

# run STATUS PROGRAM ARGUMENT...: leaves what the program printed in $output.
run() {
    expected_status=$1
    program=$2
    shift 2
    status=0
    # An example that fails exits on the spot, so only the others must free everything.
    output=$(LSAN_OPTIONS=detect_leaks=$((expected_status == 0)) "$programs/$program" "$@" 2>&1) ||
        status=$?
    # TensorFlow logs a little at any level.
    output=$(printf '%s\n' "$output" | sed -E '/^(WARNING: All log messages|[IWE][0-9]{4} )/d')
    [ "$status" = "$expected_status" ] || fail "exit status $expected_status, not $status"
}

fail() {
    printf '%s: expected %s in:\n%s\n' "$program" "$1" "$output" >&2
    exit 1
}

# expect PATTERN...: one whole line of output for each pattern, in order. A last "..." allows more.
expect() {
    number=0
    for pattern; do
        [ "$pattern" != ... ] || return 0
        number=$((number + 1))
        printf '%s\n' "$output" | sed -n "${number}p" | grep -Eqx -- "$pattern" ||
            fail "'$pattern' as line $number"
    done
    [ "$(printf '%s\n' "$output" | wc -l)" -eq "$number" ] || fail "$number lines"
}

run 0 session_config 'device_count { key: "CPU" value: 3 }'
expect '.*/device:CPU:0' '.*/device:CPU:1' '.*/device:CPU:2'
run 1 session_config 'device_cont {}'
expect '.*device_cont.*'

run 0 slowest_ops tests/data/tensorflow/models/affine x
printf '%s\n' "$output" | LC_ALL=C sort -c -s -k1,1nr || fail 'the slowest first'
output=$(printf '%s\n' "$output" | grep ' Mul ')
expect ' *[0-9.]*[1-9][0-9.]* ms  Mul +.*mul'

run 0 call_signature tests/data/tensorflow/models/affine x y
expect 4 7 16
run 1 call_signature tests/data/tensorflow/models/affine x z
expect 'no output "z"; found "Text", "count", "y"'
run 1 call_signature tests/data/tensorflow/models/weighted x y
expect '.*input "x" must have the shape \[-1, 2\], not \[3, 1\]'
for model; do
    run 0 call_signature "$model" x y
    expect '2\.5' 3 '4\.5'
done

run 0 attr_round_trip
expect 'float32 \[-1, 28, 28\]'

echo "The examples gave the right results, on $(($# + 1)) saved models."
