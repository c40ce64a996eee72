#include <tfpb/tensorboard.h>

#include "tensorflow/record/catalog.h"
#include "tensorflow/record/reader.h"

#include <tensorflow/core/util/event.tfpb.h>
#include <tfpb/tensor.h>

typedef struct tagged_value {
    size_t tag_number;
    double value;
} tagged_value;

struct tfpb_scalar_reader {
    tfpb_arena *arena;
    tfpb_catalog tags;
    tfpb_vector is_scalar; /* a bool for each tag */
    tfpb_vector values;    /* a tagged_value for each scalar of the last event */
    size_t given;          /* of those */
    tfpb_scalar scalar;
};

tfpb_scalar_reader *tfpb_scalar_reader_new(tfpb_arena *arena, tfpb_error *error) {
    tfpb_scalar_reader *reader = new_array(arena, 1, sizeof *reader, error);
    if (reader) {
        *reader = (tfpb_scalar_reader){.arena = arena};
        tfpb_error_clear(error);
    }
    return reader;
}

typedef union element {
    double float64;
    int64_t int64;
    uint64_t uint64;
    int32_t int32;
    uint32_t uint32;
    int16_t int16;
    uint16_t uint16;
    int8_t int8;
    uint8_t uint8;
} element;

static bool widen(tfpb_dtype dtype, const element *stored, double *value) {
    float narrow = 0;
    switch (dtype) {
#define CASE(DTYPE, member)                                                                        \
    case TFPB_DT(DTYPE):                                                                           \
        *value = (double)stored->member;                                                           \
        return true;
        CASE(DOUBLE, float64)
        CASE(INT64, int64)
        CASE(UINT64, uint64)
        CASE(INT32, int32)
        CASE(UINT32, uint32)
        CASE(INT16, int16)
        CASE(UINT16, uint16)
        CASE(INT8, int8)
    case TFPB_DT(BOOL):
        CASE(UINT8, uint8)
#undef CASE
    default:
        if (!tfpb_array_to_floats(dtype, stored, 1, &narrow, NULL)) {
            return false;
        }
        *value = narrow;
        return true;
    }
}

static bool read_number(const Tensorflow__Summary__Value *logged, double *value,
                        tfpb_error *error) {
    if (logged->value_case == TENSORFLOW__SUMMARY__VALUE__VALUE_SIMPLE_VALUE) {
        *value = logged->simple_value;
        return true;
    }
    tfpb_dtype dtype = logged->tensor->dtype;
    element stored;
    size_t count = 0;
    return (tfpb_tensor_to_buffer(logged->tensor, dtype, &stored, sizeof stored, &count, NULL) &&
            count == 1 && widen(dtype, &stored, value)) ||
           tfpb_error_set(error, TFPB_ERROR_TYPE,
                          "the scalar \"%s\" is a %s tensor that is not one real number",
                          logged->tag, tfpb_dtype_name(dtype));
}

static bool describes_scalar(const Tensorflow__SummaryMetadata *metadata) {
    return metadata->data_class == TENSORFLOW__DATA_CLASS__DATA_CLASS_SCALAR ||
           (metadata->plugin_data && strcmp(metadata->plugin_data->plugin_name, "scalars") == 0);
}

static bool take_value(tfpb_scalar_reader *reader, const Tensorflow__Summary__Value *logged,
                       tfpb_error *error) {
    bool is_simple = logged->value_case == TENSORFLOW__SUMMARY__VALUE__VALUE_SIMPLE_VALUE;
    bool is_tensor = logged->value_case == TENSORFLOW__SUMMARY__VALUE__VALUE_TENSOR;
    if (!is_simple && !is_tensor && !logged->metadata) {
        return true;
    }
    if (!tfpb_vector_reserve(reader->arena, &reader->is_scalar, 1, sizeof(bool)) ||
        !tfpb_vector_reserve(reader->arena, &reader->values, 1, sizeof(tagged_value))) {
        return fail_memory(error);
    }
    /* The earliest tensor summaries had no tag. */
    const char *tag = *logged->tag ? logged->tag : logged->node_name;
    size_t number = tfpb_catalog_add(reader->arena, &reader->tags, tag, error);
    if (number == TFPB_NOT_LISTED) {
        return false;
    }
    bool *is_scalar = (bool *)reader->is_scalar.data + number;
    if (is_simple || logged->metadata || number == reader->is_scalar.count) {
        *is_scalar = is_simple || (logged->metadata && describes_scalar(logged->metadata));
    }
    reader->is_scalar.count = reader->tags.list.count;
    if (!*is_scalar || (!is_simple && !is_tensor)) {
        return true;
    }
    tagged_value *taken = (tagged_value *)reader->values.data + reader->values.count++;
    taken->tag_number = number;
    return read_number(logged, &taken->value, error);
}

static bool take_event(tfpb_scalar_reader *reader, tfpb_arena *scratch, tfpb_record_reader *events,
                       tfpb_error *error) {
    const tfpb_parse_options options = {.alias_bytes = true};
    const Tensorflow__Event *event =
        tfpb_record_read_message(scratch, &tensorflow__event__type, events, &options, error);
    if (!event) {
        return false;
    }
    reader->scalar.step = event->step;
    reader->scalar.wall_time = event->wall_time;
    const Tensorflow__Summary *summary = tensorflow__event__get_summary(event);
    for (size_t i = 0; i < summary->n_value; i++) {
        if (!take_value(reader, summary->value[i], error)) {
            reader->values.count = 0;
            return tfpb_record_blame(events, error);
        }
    }
    return true;
}

static bool refill(tfpb_scalar_reader *reader, tfpb_record_reader *events, tfpb_error *error) {
    reader->values.count = 0;
    reader->given = 0;
    tfpb_arena *scratch = tfpb_arena_new_scratch(reader->arena);
    if (!scratch) {
        return fail_memory(error);
    }
    while (take_event(reader, scratch, events, error) && reader->values.count == 0) {
        tfpb_arena_reset(scratch);
    }
    tfpb_arena_free(scratch);
    return reader->values.count > 0;
}

const tfpb_scalar *tfpb_scalar_read(tfpb_scalar_reader *reader, tfpb_record_reader *events,
                                    tfpb_error *error) {
    if (!reader) {
        fail_null(error, "the scalar reader");
        return NULL;
    }
    if (reader->given == reader->values.count && !refill(reader, events, error)) {
        return NULL;
    }
    tagged_value next = ((const tagged_value *)reader->values.data)[reader->given++];
    reader->scalar.tag = tfpb_catalog_text(&reader->tags, next.tag_number);
    reader->scalar.tag_number = next.tag_number;
    reader->scalar.value = next.value;
    tfpb_error_clear(error);
    return &reader->scalar;
}
