/* Changing the byte order of every tensor in a message. */
#include "tensorflow/failure.h"
#include "tensorflow/held_messages.h"
#include "tensorflow/tensor/dtype_layout.h"

/* The message is a fresh copy, so it shares nothing and its depth is limited. */
static void swap_all(const tfpb_type *type, const void *message) {
    if (tfpb_is_a(&tensorflow__tensor_proto__type, message)) {
        const Tensorflow__TensorProto *tensor = message;
        if (tfpb_dtype_size(tensor->dtype) > 1) {
            tfpb_layout_reverse(tfpb_layout_of(tensor->dtype, NULL), tensor->tensor_content.data,
                                tensor->tensor_content.len);
        }
    }
    for (const tfpb_field *field = NULL; (field = tfpb_next_set_field(type, message, field));) {
        const tfpb_type *inner = field->message_type;
        if (inner) {
            size_t count = 0;
            const void *const *items = held_messages(message, field, &count);
            for (size_t i = 0; i < count; i++) {
                swap_all(inner, or_default(inner, items[i]));
            }
        }
    }
}

void *tfpb_swap_tensors(tfpb_arena *arena, const tfpb_type *type, const void *message,
                        tfpb_error *error) {
    void *copy = tfpb_clone(arena, type, message, NULL, error);
    if (copy) {
        swap_all(type, copy);
    }
    return copy;
}
