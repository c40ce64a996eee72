/* The runs that the tests of profiles and traces share. */
#ifndef TESTS_UNIT_TENSORFLOW_PROFILE_RUNS_H
#define TESTS_UNIT_TENSORFLOW_PROFILE_RUNS_H

#include "support/test.h"

#include <inttypes.h>
#include <tensorflow/core/protobuf/config.tfpb.h>

static inline char *file_text(const char *path) {
    return (char *)read_test_file(path).data;
}

static inline Tensorflow__StepStats *steps_of(const char *text) {
    return parse_text(&tensorflow__step_stats__type, text);
}

static inline Tensorflow__StepStats *gpu_run(void) {
    return steps_of(file_text("tests/data/profiles/gpu.step_stats.pbtxt"));
}

static inline Tensorflow__RunMetadata *small_run(void) {
    ProtobufCBinaryData bytes = read_test_file("tests/data/small.run_metadata.pb");
    Tensorflow__RunMetadata *run =
        tensorflow__run_metadata__parse(arena, bytes.data, bytes.len, NULL);
    ck_assert_ptr_nonnull(run);
    return run;
}

#endif
