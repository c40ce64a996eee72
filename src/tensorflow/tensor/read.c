/* From a TensorProto to a flat array: a plan makes every check, and decoding it cannot fail. */
#include <tfpb/tensor.h>

#include "tensorflow/failure.h"
#include "tensorflow/tensor/dtype_layout.h"
#include "tensorflow/tensor/shape_dims.h"

#include <inttypes.h>
#include <string.h>

typedef struct read_plan {
    const Tensorflow__TensorProto *tensor;
    const tfpb_layout *layout;
    const void *list;      /* NULL where the values are in tensor_content */
    size_t strings_offset; /* in the tensor_content of strings, where their bytes start */
    size_t count;
    size_t stored; /* the elements that the message holds; the rest are fill */
    size_t size;
} read_plan;

#define LIST_CASE(NAME, name)                                                                      \
    case TENSORFLOW__TENSOR_PROTO__##NAME##_VAL__FIELD_NUMBER:                                     \
        *length = tensor->n_##name##_val;                                                          \
        return tensor->name##_val

static const void *find_list(const Tensorflow__TensorProto *tensor, const tfpb_layout *layout,
                             size_t *length) {
    switch (layout->list) {
        LIST_CASE(FLOAT, float);
        LIST_CASE(DOUBLE, double);
        LIST_CASE(HALF, half);
        LIST_CASE(SCOMPLEX, scomplex);
        LIST_CASE(DCOMPLEX, dcomplex);
        LIST_CASE(INT, int);
        LIST_CASE(INT64, int64);
        LIST_CASE(UINT32, uint32);
        LIST_CASE(UINT64, uint64);
        LIST_CASE(BOOL, bool);
        LIST_CASE(STRING, string);
    default:
        *length = tensor->float8_val.len;
        return tensor->float8_val.data;
    }
}

/* The tensor_content of strings is all their lengths, as varints of up to 5 bytes, and then all
 * their bytes. This reads the length at *offset. */
static bool read_length(ProtobufCBinaryData content, size_t *offset, uint32_t *length) {
    *length = 0;
    for (unsigned shift = 0; shift < 32 && *offset < content.len; shift += 7) {
        uint8_t byte = content.data[(*offset)++];
        *length |= (uint32_t)(byte & 0x7f) << shift;
        if (byte < 0x80) {
            return true;
        }
    }
    return false;
}

static bool plan_string_content(read_plan *plan, int64_t count, tfpb_error *error) {
    ProtobufCBinaryData content = plan->tensor->tensor_content;
    uint64_t total = 0;
    for (int64_t i = 0; i < count; i++) {
        uint32_t length = 0;
        if (!read_length(content, &plan->strings_offset, &length)) {
            return tfpb_error_set(
                error, TFPB_ERROR_MALFORMED,
                "tensor_content has no valid length for string %" PRId64 " of %" PRId64, i, count);
        }
        total += length;
    }
    if (total != content.len - plan->strings_offset) {
        return tfpb_error_set(error, TFPB_ERROR_MALFORMED,
                              "tensor_content has %zu bytes of strings, but their lengths add up "
                              "to %" PRIu64,
                              content.len - plan->strings_offset, total);
    }
    return true;
}

static bool plan_content(read_plan *plan, int64_t count, tfpb_error *error) {
    tfpb_dtype dtype = plan->tensor->dtype;
    if (dtype == TFPB_DT(STRING)) {
        return plan_string_content(plan, count, error);
    }
    ProtobufCBinaryData content = plan->tensor->tensor_content;
    size_t each = element_size(plan->layout);
    if (content.len % each != 0 || content.len / each != (uint64_t)count) {
        return tfpb_error_set(error, TFPB_ERROR_MALFORMED,
                              "tensor_content has %zu bytes, but the shape calls for %" PRId64
                              " of %s, at %zu bytes each",
                              content.len, count, tfpb_dtype_name(dtype), each);
    }
    return dtype != TFPB_DT(BOOL) ||
           tfpb_layout_check_bools(content.data, content.len, TFPB_ERROR_MALFORMED, error);
}

static bool count_elements(const Tensorflow__TensorProto *tensor, int64_t *count,
                           tfpb_error *error) {
    int64_t dims[TFPB_MAX_RANK];
    tfpb_shape shape = TFPB_SCALAR;
    return tfpb_shape_read(tensor->tensor_shape, dims, &shape, error) &&
           tfpb_shape_multiply(shape, count, TFPB_ERROR_MALFORMED, error);
}

static bool make_plan(read_plan *plan, const Tensorflow__TensorProto *tensor, tfpb_dtype dtype,
                      tfpb_error *error) {
    if (!check_message(&tensorflow__tensor_proto__type, tensor, "the tensor", error) ||
        !tfpb_check_complete(&tensorflow__tensor_proto__type, tensor, error)) {
        return false;
    }
    if (tensor->dtype != dtype) {
        tfpb_error_set(error, TFPB_ERROR_TYPE, "the tensor's dtype is %s, not %s",
                       tfpb_dtype_name(tensor->dtype), tfpb_dtype_name(dtype));
        return false;
    }
    *plan = (read_plan){.tensor = tensor, .layout = tfpb_layout_of(dtype, error)};
    int64_t count = 0;
    if (!plan->layout || !count_elements(tensor, &count, error) ||
        (tensor->tensor_content.len && !plan_content(plan, count, error))) {
        return false;
    }
    if (__builtin_mul_overflow(count, element_size(plan->layout), &plan->size) ||
        plan->size > PTRDIFF_MAX) {
        tfpb_error_set(error, TFPB_ERROR_SIZE, "%" PRId64 " elements of %s do not fit in memory",
                       count, tfpb_dtype_name(dtype));
        return false;
    }
    plan->count = plan->stored = (size_t)count;
    if (!tensor->tensor_content.len) {
        size_t length = 0;
        plan->list = find_list(tensor, plan->layout, &length);
        length /= plan->layout->parts;
        plan->stored = length < plan->count ? length : plan->count;
    }
    return true;
}

static bool check_fill(const read_plan *plan, const tfpb_tensor_options *options,
                       tfpb_error *error) {
    size_t limit = options && options->max_fill ? options->max_fill : TFPB_DEFAULT_MAX_FILL;
    size_t each = element_size(plan->layout);
    if (plan->tensor->dtype == TFPB_DT(STRING) && plan->list && plan->stored) {
        each += ((const ProtobufCBinaryData *)plan->list)[plan->stored - 1].len;
    }
    if (limit != SIZE_MAX && plan->count - plan->stored > limit / each) {
        return tfpb_error_set(error, TFPB_ERROR_SIZE,
                              "the tensor holds %zu of its %zu elements, and filling in the rest "
                              "would take more than max_fill, %zu bytes",
                              plan->stored, plan->count, limit);
    }
    return true;
}

static void decode_content(const read_plan *plan, void *array) {
    ProtobufCBinaryData content = plan->tensor->tensor_content;
    if (plan->tensor->dtype != TFPB_DT(STRING)) {
        memcpy(array, content.data, plan->size);
        tfpb_layout_swap(plan->layout, array, plan->size);
        return;
    }
    ProtobufCBinaryData *strings = array;
    uint8_t *next = content.data + plan->strings_offset;
    size_t offset = 0;
    for (size_t i = 0; i < plan->count; i++) {
        uint32_t length = 0;
        read_length(content, &offset, &length);
        strings[i] = (ProtobufCBinaryData){length, next};
        next += length;
    }
}

/* Lists hold the types of under 32 bits as int32, of which the low bits count. */
static void decode_list(const read_plan *plan, void *array) {
    const int32_t *wide = plan->list;
    uint8_t *bytes = array;
    size_t count = plan->stored;
    if (plan->tensor->dtype == TFPB_DT(BOOL)) {
        for (size_t i = 0; i < count; i++) {
            bytes[i] = plan->tensor->bool_val[i] != 0;
        }
    } else if (plan->layout->width == 2) {
        for (size_t i = 0; i < count; i++) {
            uint16_t bits = (uint16_t)wide[i];
            memcpy(bytes + i * sizeof bits, &bits, sizeof bits);
        }
    } else if (plan->layout->width == 1 &&
               plan->layout->list == TENSORFLOW__TENSOR_PROTO__INT_VAL__FIELD_NUMBER) {
        for (size_t i = 0; i < count; i++) {
            bytes[i] = (uint8_t)wide[i];
        }
    } else {
        memcpy(array, plan->list, count * element_size(plan->layout));
    }
}

static void decode_stored(const read_plan *plan, void *array) {
    if (plan->stored == 0) {
        return;
    }
    if (plan->list) {
        decode_list(plan, array);
    } else {
        decode_content(plan, array);
    }
}

/* Repeats the last stored element, or else zero, in runs that double. */
static void fill_rest(const read_plan *plan, uint8_t *array) {
    if (plan->stored == plan->count) {
        return;
    }
    size_t each = element_size(plan->layout);
    if (plan->stored) {
        array += (plan->stored - 1) * each;
    } else if (plan->tensor->dtype == TFPB_DT(STRING)) {
        *(ProtobufCBinaryData *)array = (ProtobufCBinaryData){0, (uint8_t *)""};
    } else {
        memset(array, 0, plan->size);
        return;
    }
    size_t size = plan->size - (plan->stored ? plan->stored - 1 : 0) * each;
    for (size_t done = each; done < size;) {
        size_t run = done < size - done ? done : size - done;
        memcpy(array + done, array, run);
        done += run;
    }
}

static bool copy_strings(tfpb_arena *arena, ProtobufCBinaryData *strings, size_t count) {
    for (size_t i = 0; i < count; i++) {
        strings[i].data = tfpb_arena_copy(arena, strings[i].data, strings[i].len);
        if (!strings[i].data) {
            return false;
        }
    }
    return true;
}

void *tfpb_tensor_to_array_with(tfpb_arena *arena, const Tensorflow__TensorProto *tensor,
                                tfpb_dtype dtype, size_t *count, const tfpb_tensor_options *options,
                                tfpb_error *error) {
    STORE(count, 0);
    read_plan plan;
    if (!make_plan(&plan, tensor, dtype, error) || !check_fill(&plan, options, error)) {
        return NULL;
    }
    void *array = tfpb_arena_alloc(arena, plan.size);
    if (array) {
        decode_stored(&plan, array);
    }
    if (!array || (dtype == TFPB_DT(STRING) && !copy_strings(arena, array, plan.stored))) {
        fail_memory(error);
        return NULL;
    }
    fill_rest(&plan, array);
    STORE(count, plan.count);
    tfpb_error_clear(error);
    return array;
}

void *tfpb_tensor_to_array(tfpb_arena *arena, const Tensorflow__TensorProto *tensor,
                           tfpb_dtype dtype, size_t *count, tfpb_error *error) {
    return tfpb_tensor_to_array_with(arena, tensor, dtype, count, NULL, error);
}

bool tfpb_tensor_to_buffer(const Tensorflow__TensorProto *tensor, tfpb_dtype dtype, void *buffer,
                           size_t capacity, size_t *count, tfpb_error *error) {
    STORE(count, 0);
    read_plan plan;
    if (!make_plan(&plan, tensor, dtype, error)) {
        return false;
    }
    if (plan.size > capacity) {
        return tfpb_error_set(error, TFPB_ERROR_SIZE,
                              "%zu elements of %s take %zu bytes, and the buffer has %zu",
                              plan.count, tfpb_dtype_name(dtype), plan.size, capacity);
    }
    if (plan.size > 0) {
        if (!buffer) {
            return fail_null(error, "the buffer");
        }
        decode_stored(&plan, buffer);
        fill_rest(&plan, buffer);
    }
    STORE(count, plan.count);
    return tfpb_error_clear(error);
}

bool tfpb_tensor_measure(const Tensorflow__TensorProto *tensor, size_t *count, size_t *size,
                         const tfpb_tensor_options *options, tfpb_error *error) {
    read_plan plan;
    if (!make_plan(&plan, tensor, tensorflow__tensor_proto__get_dtype(tensor), error) ||
        !check_fill(&plan, options, error)) {
        return false;
    }
    STORE(count, plan.count);
    STORE(size, plan.size);
    return tfpb_error_clear(error);
}
