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

static inline const char *take_cell(char **rest) {
    char *cell = *rest;
    *rest += strcspn(cell, "\t\n");
    *(*rest)++ = '\0';
    return cell;
}

static inline void for_each_tensor_case(void (*check)(const tensor_case *)) {
    char *rest = (char *)read_test_file("tests/data/tensorflow/tensors.tsv").data;
    size_t count = 0;
    for (; *rest; count++) {
        tensor_case next = {.text = take_cell(&rest)};
        next.proto = parse_text(&tensorflow__tensor_proto__type, next.text);
        next.expected = take_cell(&rest);
        next.expected = strcmp(next.expected, "error") == 0 ? NULL : next.expected;
        check(&next);
    }
    ck_assert_uint_gt(count, 300);
}

#endif
