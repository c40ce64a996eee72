/* The library's JSON writer does the formatting, since its floats read back exactly. */
#include "cli/values.h"

#include <google/protobuf/wrappers.tfpb.h>
#include <string.h>

static int64_t integer_at(tfpb_dtype dtype, const void *values, size_t index) {
    switch (dtype) {
    case TFPB_DT(INT4):
        return ((((const uint8_t *)values)[index] & 15) ^ 8) - 8;
    case TFPB_DT(UINT4):
        return ((const uint8_t *)values)[index] & 15;
    case TFPB_DT(INT8):
    case TFPB_DT(QINT8):
        return ((const int8_t *)values)[index];
    case TFPB_DT(INT16):
    case TFPB_DT(QINT16):
        return ((const int16_t *)values)[index];
    case TFPB_DT(UINT16):
    case TFPB_DT(QUINT16):
        return ((const uint16_t *)values)[index];
    case TFPB_DT(INT32):
    case TFPB_DT(QINT32):
        return ((const int32_t *)values)[index];
    case TFPB_DT(UINT32):
        return ((const uint32_t *)values)[index];
    case TFPB_DT(INT64):
        return ((const int64_t *)values)[index];
    default:
        return ((const uint8_t *)values)[index];
    }
}

/* Fills one of the tensor's lists with `count` elements, for which `room` has 8 bytes each. */
static void fill_list(Tensorflow__TensorProto *tensor, tfpb_dtype dtype, const void *values,
                      size_t count, void *room) {
    if (dtype == TFPB_DT(COMPLEX64)) {
        tensor->float_val = (float *)values;
        tensor->n_float_val = 2 * count;
    } else if (dtype == TFPB_DT(DOUBLE) || dtype == TFPB_DT(COMPLEX128)) {
        tensor->double_val = (double *)values;
        tensor->n_double_val = dtype == TFPB_DT(DOUBLE) ? count : 2 * count;
    } else if (dtype == TFPB_DT(UINT64)) {
        tensor->uint64_val = (uint64_t *)values;
        tensor->n_uint64_val = count;
    } else if (tfpb_array_to_floats(dtype, values, count, room, NULL)) {
        tensor->float_val = room;
        tensor->n_float_val = count;
    } else if (dtype == TFPB_DT(BOOL)) {
        tensor->bool_val = room;
        for (; tensor->n_bool_val < count; tensor->n_bool_val++) {
            tensor->bool_val[tensor->n_bool_val] = ((const uint8_t *)values)[tensor->n_bool_val];
        }
    } else {
        tensor->int64_val = room;
        for (; tensor->n_int64_val < count; tensor->n_int64_val++) {
            tensor->int64_val[tensor->n_int64_val] = integer_at(dtype, values, tensor->n_int64_val);
        }
    }
}

static char *numbers_as_json(tfpb_arena *arena, tfpb_dtype dtype, const void *values,
                             size_t count) {
    void *room = tfpb_arena_alloc_array(arena, count, sizeof(int64_t));
    if (!room) {
        return NULL;
    }
    Tensorflow__TensorProto tensor = *tensorflow__tensor_proto__default();
    fill_list(&tensor, dtype, values, count, room);
    char *json = tfpb_to_json(arena, &tensorflow__tensor_proto__type, &tensor, NULL, NULL);
    if (!json) {
        return NULL;
    }
    bool keeps_quotes = tensor.n_float_val || tensor.n_double_val; /* as in "NaN" */
    char *end = json;
    for (const char *next = strchr(json, '[') + 1; *next != ']'; next++) {
        *end = *next;
        end += *next != ' ' && (*next != '"' || keeps_quotes);
    }
    *end = '\0';
    return json;
}

static const char *string_as_json(tfpb_arena *arena, ProtobufCBinaryData bytes) {
    Google__Protobuf__StringValue text = *google__protobuf__string_value__default();
    text.value = tfpb_string_from_bytes(arena, bytes.data, bytes.len);
    const char *json =
        text.value ? tfpb_to_json(arena, &google__protobuf__string_value__type, &text, NULL, NULL)
                   : NULL;
    if (json) {
        return json;
    }
    Google__Protobuf__BytesValue binary = *google__protobuf__bytes_value__default();
    binary.value = bytes;
    json = tfpb_to_json(arena, &google__protobuf__bytes_value__type, &binary, NULL, NULL);
    return json ? tfpb_arena_printf(arena, "{\"b64\":%s}", json) : NULL;
}

static char *strings_as_json(tfpb_arena *arena, const ProtobufCBinaryData *strings, size_t count) {
    const char **parts = tfpb_arena_alloc_array(arena, count, sizeof *parts);
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        if (!parts || !(parts[i] = string_as_json(arena, strings[i]))) {
            return NULL;
        }
        size += strlen(parts[i]) + 1;
    }
    char *json = tfpb_arena_alloc(arena, size);
    char *end = json;
    for (size_t i = 0; json && i < count; i++) {
        size_t length = strlen(parts[i]);
        memcpy(end, parts[i], length + 1);
        end += length;
        *end++ = i + 1 < count ? ',' : '\0';
    }
    return json;
}

char *values_as_json(tfpb_arena *arena, tfpb_dtype dtype, const void *values, size_t count) {
    if (count == 0) {
        return tfpb_arena_copy(arena, "", 0);
    }
    return tfpb_dtype_size(dtype) ? numbers_as_json(arena, dtype, values, count)
                                  : strings_as_json(arena, values, count);
}
