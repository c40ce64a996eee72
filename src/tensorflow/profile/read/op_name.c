#include "tensorflow/profile/read/op_name.h"

#include "tensorflow/profile/steps.h"

#define LOWER "abcdefghijklmnopqrstuvwxyz"
#define UPPER "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define DIGITS "0123456789"

static bool is_word(tfpb_span text, const char *first, const char *rest) {
    size_t size = 0;
    while (size < text.size && strchr(size ? rest : first, text.data[size])) {
        size++;
    }
    return size > 0 && size == text.size;
}

static bool is_tensorflow_op(tfpb_op_name name) {
    return is_word(name.node, UPPER LOWER DIGITS ".", UPPER LOWER DIGITS "_./>-") &&
           is_word(name.op, UPPER "_", UPPER LOWER DIGITS "_");
}

/* "model/MatMul_1" is taken to be a MatMul. */
static tfpb_span op_of_node(tfpb_span node) {
    size_t slash = tfpb_span_find_last(node, '/');
    tfpb_span last = slash < node.size ? tfpb_span_from(node, slash + 1) : node;
    size_t underscore = tfpb_span_find_last(last, '_');
    tfpb_span number = tfpb_span_from(last, underscore + 1);
    bool is_numbered = number.size > 0 && tfpb_span_digits(number).size == number.size;
    return is_numbered ? tfpb_span_head(last, underscore) : last;
}

tfpb_op_name tfpb_parse_op_name(tfpb_span whole) {
    size_t colon = tfpb_span_find(whole, ':');
    tfpb_op_name name = {tfpb_span_head(whole, colon), tfpb_span_from(whole, colon + 1)};
    if (colon == whole.size) {
        /* The host's "MemcpyH2D" is the driver's call, and no copy. */
        bool is_copy =
            tfpb_is_copy(whole) && tfpb_span_starts_folded(tfpb_span_from(whole, 7), "to");
        return (tfpb_op_name){whole, tfpb_span_head(whole, is_copy ? strlen("MemcpyHToD") : 0)};
    }
    if (tfpb_span_is(name.node, "Iterator")) {
        return (tfpb_op_name){whole, tfpb_span_of("Dataset")};
    }
    if (name.op.size == 0) {
        return (tfpb_op_name){name.node, op_of_node(name.node)};
    }
    if (is_tensorflow_op(name)) {
        return name;
    }
    /* JAX's are in lower case, as in "transpose[permutation=(1, 0)]". */
    name.op = tfpb_span_head(name.op, tfpb_span_find(name.op, '['));
    return is_word(name.op, LOWER "_", LOWER DIGITS "_") ? name : (tfpb_op_name){.node = whole};
}
