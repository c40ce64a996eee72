/* The lines of tensors.tsv: a TensorProto, and what TF_TensorFromProto made of it. */
#ifndef TESTS_UNIT_TENSORFLOW_TENSOR_TENSOR_CASES_H
#define TESTS_UNIT_TENSORFLOW_TENSOR_TENSOR_CASES_H

#include <tfpb/tensor.h>

#include "unit/tensorflow/expect.h"

typedef struct tensor_case {
    const char *text;
    const Tensorflow__TensorProto *proto;
    const char *expected; /* NULL where the runtime refuses it */
} tensor_case;

static inline void for_each_tensor_case(void (*check)(const tensor_case *)) {
    char *rest = (char *)read_test_file("tests/data/tensorflow/tensors.tsv").data;
    size_t count = 0;
    for (; rest && *rest; count++) {
        tensor_case next = {.text = strsep(&rest, "\t")};
        next.proto = parse_text(&tensorflow__tensor_proto__type, next.text);
        next.expected = strsep(&rest, "\n");
        next.expected = strcmp(next.expected, "error") == 0 ? NULL : next.expected;
        check(&next);
    }
    ck_assert_uint_gt(count, 300);
}

#endif
