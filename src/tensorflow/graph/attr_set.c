/* Each setter lends its argument to a value on the stack, of which tfpb_attr_set stores a copy. */
#include "tensorflow/byte_strings.h"
#include "tensorflow/failure.h"
#include "tensorflow/graph/attr_owner.h"

#include <string.h>

typedef Tensorflow__AttrValue__ListValue list_value;

#define VALUE(CASE, ...)                                                                           \
    (&(const Tensorflow__AttrValue){                                                               \
        .base = PROTOBUF_C_MESSAGE_INIT(&tensorflow__attr_value__descriptor),                      \
        .value_case = TENSORFLOW__ATTR_VALUE__VALUE_##CASE,                                        \
        __VA_ARGS__})

#define LIST(member, values, count)                                                                \
    VALUE(LIST, .list = &(list_value){.base = PROTOBUF_C_MESSAGE_INIT(                             \
                                          &tensorflow__attr_value__list_value__descriptor),        \
                                      .n_##member = (count),                                       \
                                      .member = (void *)(values)})

/* `is_valid` is false where the caller has put a fault of its argument in `cause`. */
static bool set_checked(bool is_valid, tfpb_error *cause, tfpb_arena *arena, void *owner,
                        const char *name, const Tensorflow__AttrValue *value, tfpb_error *error) {
    tfpb_error misuse;
    const tfpb_field *map = tfpb_attr_map(owner, name, &misuse);
    if (!map) {
        return fail_to_build(arena, owner, &misuse, error);
    }
    if (is_valid && check_message(&tensorflow__attr_value__type, value, "the value", cause)) {
        if (tfpb_map_put(arena, owner, map, tfpb_string_value(name), tfpb_message_value(value))) {
            return tfpb_error_clear(error);
        }
        if (tfpb_check_complete(&tensorflow__attr_value__type, value, cause)) {
            fail_memory(cause); /* since the value has no fault */
        }
    }
    tfpb_attr_blame(owner, name, cause);
    return fail_to_build(arena, owner, cause, error);
}

bool(tfpb_attr_set)(tfpb_arena *arena, void *owner, const char *name,
                    const Tensorflow__AttrValue *value, tfpb_error *error) {
    tfpb_error cause;
    return set_checked(true, &cause, arena, owner, name, value, error);
}

bool(tfpb_attr_set_int64)(tfpb_arena *arena, void *owner, const char *name, int64_t value,
                          tfpb_error *error) {
    return tfpb_attr_set(arena, owner, name, VALUE(I, .i = value), error);
}

bool(tfpb_attr_set_float)(tfpb_arena *arena, void *owner, const char *name, float value,
                          tfpb_error *error) {
    return tfpb_attr_set(arena, owner, name, VALUE(F, .f = value), error);
}

bool(tfpb_attr_set_bool)(tfpb_arena *arena, void *owner, const char *name, bool value,
                         tfpb_error *error) {
    return tfpb_attr_set(arena, owner, name, VALUE(B, .b = value), error);
}

bool(tfpb_attr_set_type)(tfpb_arena *arena, void *owner, const char *name, tfpb_dtype value,
                         tfpb_error *error) {
    return tfpb_attr_set(arena, owner, name, VALUE(TYPE, .type = value), error);
}

bool(tfpb_attr_set_shape)(tfpb_arena *arena, void *owner, const char *name, tfpb_shape value,
                          tfpb_error *error) {
    tfpb_error cause;
    Tensorflow__TensorShapeProto *shape = tfpb_shape_to_proto(arena, value, &cause);
    return set_checked(shape, &cause, arena, owner, name, VALUE(SHAPE, .shape = shape), error);
}

bool(tfpb_attr_set_tensor)(tfpb_arena *arena, void *owner, const char *name,
                           const Tensorflow__TensorProto *value, tfpb_error *error) {
    return tfpb_attr_set(arena, owner, name, value ? VALUE(TENSOR, .tensor = (void *)value) : NULL,
                         error);
}

bool(tfpb_attr_set_func)(tfpb_arena *arena, void *owner, const char *name,
                         const Tensorflow__NameAttrList *value, tfpb_error *error) {
    return tfpb_attr_set(arena, owner, name, value ? VALUE(FUNC, .func = (void *)value) : NULL,
                         error);
}

bool(tfpb_attr_set_bytes)(tfpb_arena *arena, void *owner, const char *name, const void *data,
                          size_t size, tfpb_error *error) {
    ProtobufCBinaryData bytes = {size, (uint8_t *)data};
    return tfpb_attr_set(arena, owner, name, data || !size ? VALUE(S, .s = bytes) : NULL, error);
}

bool(tfpb_attr_set_string)(tfpb_arena *arena, void *owner, const char *name, const char *value,
                           tfpb_error *error) {
    return value ? tfpb_attr_set_bytes(arena, owner, name, value, strlen(value), error)
                 : tfpb_attr_set(arena, owner, name, NULL, error);
}

bool(tfpb_attr_set_int64_list)(tfpb_arena *arena, void *owner, const char *name,
                               const int64_t *values, size_t count, tfpb_error *error) {
    tfpb_error cause;
    return set_checked(check_array(values, count, &cause), &cause, arena, owner, name,
                       LIST(i, values, count), error);
}

bool(tfpb_attr_set_float_list)(tfpb_arena *arena, void *owner, const char *name,
                               const float *values, size_t count, tfpb_error *error) {
    tfpb_error cause;
    return set_checked(check_array(values, count, &cause), &cause, arena, owner, name,
                       LIST(f, values, count), error);
}

bool(tfpb_attr_set_type_list)(tfpb_arena *arena, void *owner, const char *name,
                              const tfpb_dtype *values, size_t count, tfpb_error *error) {
    tfpb_error cause;
    return set_checked(check_array(values, count, &cause), &cause, arena, owner, name,
                       LIST(type, values, count), error);
}

bool(tfpb_attr_set_tensor_list)(tfpb_arena *arena, void *owner, const char *name,
                                const Tensorflow__TensorProto *const *values, size_t count,
                                tfpb_error *error) {
    tfpb_error cause;
    return set_checked(tfpb_check_pointers(values, count, &cause), &cause, arena, owner, name,
                       LIST(tensor, values, count), error);
}

bool(tfpb_attr_set_func_list)(tfpb_arena *arena, void *owner, const char *name,
                              const Tensorflow__NameAttrList *const *values, size_t count,
                              tfpb_error *error) {
    tfpb_error cause;
    return set_checked(tfpb_check_pointers(values, count, &cause), &cause, arena, owner, name,
                       LIST(func, values, count), error);
}

bool(tfpb_attr_set_bytes_list)(tfpb_arena *arena, void *owner, const char *name,
                               const ProtobufCBinaryData *values, size_t count, tfpb_error *error) {
    tfpb_error cause;
    return set_checked(tfpb_check_byte_strings(values, count, &cause), &cause, arena, owner, name,
                       LIST(s, values, count), error);
}

/* Room for `values` in the form that the message has. */
static void *new_converted(tfpb_arena *arena, const void *values, size_t count, size_t size,
                           tfpb_error *error) {
    return check_array(values, count, error) ? new_array(arena, count, size, error) : NULL;
}

bool(tfpb_attr_set_bool_list)(tfpb_arena *arena, void *owner, const char *name, const bool *values,
                              size_t count, tfpb_error *error) {
    tfpb_error cause;
    protobuf_c_boolean *bools = new_converted(arena, values, count, sizeof *bools, &cause);
    for (size_t i = 0; bools && i < count; i++) {
        bools[i] = values[i];
    }
    return set_checked(bools, &cause, arena, owner, name, LIST(b, bools, count), error);
}

bool(tfpb_attr_set_shape_list)(tfpb_arena *arena, void *owner, const char *name,
                               const tfpb_shape *values, size_t count, tfpb_error *error) {
    tfpb_error cause;
    Tensorflow__TensorShapeProto **shapes =
        new_converted(arena, values, count, sizeof(void *), &cause);
    bool is_valid = shapes != NULL;
    for (size_t i = 0; is_valid && i < count; i++) {
        shapes[i] = tfpb_shape_to_proto(arena, values[i], &cause);
        is_valid = shapes[i] || tfpb_error_prefix(&cause, "shape %zu: ", i);
    }
    return set_checked(is_valid, &cause, arena, owner, name, LIST(shape, shapes, count), error);
}

bool(tfpb_attr_set_string_list)(tfpb_arena *arena, void *owner, const char *name,
                                const char *const *values, size_t count, tfpb_error *error) {
    tfpb_error cause;
    ProtobufCBinaryData *strings = tfpb_view_c_strings(arena, values, count, &cause);
    return set_checked(strings, &cause, arena, owner, name, LIST(s, strings, count), error);
}
