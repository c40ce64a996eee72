/* Which fields a message of any type uses, and how much. */
#include <tfpb/summary.h>

#include "tensorflow/failure.h"
#include "tensorflow/held_messages.h"

static const tfpb_walk_options any_depth = {.max_depth = TFPB_MAX_DEPTH};

static bool is_same(ProtobufCType kind, tfpb_value left, tfpb_value right) {
    switch (kind) {
    case PROTOBUF_C_TYPE_STRING:
        return strcmp(left.string, right.string) == 0;
    case PROTOBUF_C_TYPE_BYTES:
        /* Long ones are likely weights, which must stay unread. */
        return left.bytes.len == right.bytes.len && left.bytes.len <= 256 &&
               memcmp(left.bytes.data, right.bytes.data, left.bytes.len) == 0;
    case PROTOBUF_C_TYPE_INT64:
    case PROTOBUF_C_TYPE_SINT64:
    case PROTOBUF_C_TYPE_SFIXED64:
    case PROTOBUF_C_TYPE_UINT64:
    case PROTOBUF_C_TYPE_FIXED64:
    case PROTOBUF_C_TYPE_DOUBLE:
        return left.uint64 == right.uint64;
    default:
        return left.uint32 == right.uint32;
    }
}

static void add_sample(tfpb_outline *row, tfpb_value value) {
    for (size_t i = 0; i < row->sample_count; i++) {
        if (is_same(row->field->kind, row->samples[i], value)) {
            return;
        }
    }
    if (row->sample_count < TFPB_OUTLINE_SAMPLES) {
        row->samples[row->sample_count++] = value;
    } else {
        row->has_other_values = true;
    }
}

static void add_value(tfpb_outline *row, tfpb_value value) {
    if (row->field->kind == PROTOBUF_C_TYPE_STRING) {
        row->size += strlen(value.string);
    } else if (row->field->kind == PROTOBUF_C_TYPE_BYTES) {
        row->size += value.bytes.len;
    }
    if (!row->has_other_values) {
        add_sample(row, value);
    }
}

static void add_values(tfpb_outline *row, const void *message) {
    const tfpb_field *field = row->field;
    if (field->form != TFPB_REPEATED) {
        row->count++;
        add_value(row, tfpb_get(message, field));
        return;
    }
    size_t count = tfpb_list_count(message, field);
    row->count += count;
    bool is_number = field->kind != PROTOBUF_C_TYPE_STRING && field->kind != PROTOBUF_C_TYPE_BYTES;
    for (size_t i = 0; i < count && !(is_number && row->has_other_values); i++) {
        tfpb_value value;
        tfpb_list_get(message, field, i, &value);
        add_value(row, value);
    }
}

static bool add_fields(tfpb_arena *arena, tfpb_outline *outer, const tfpb_type *type,
                       const void *message, int levels);

static bool add_messages(tfpb_arena *arena, tfpb_outline *row, const tfpb_type *type,
                         const void *message, int levels) {
    size_t count = 0;
    const void *const *items = held_messages(message, row->field, &count);
    row->count += count;
    for (size_t i = 0; i < count; i++) {
        const void *item = or_default(type, items[i]);
        row->size += tfpb_size(type, item, &any_depth, NULL);
        if (levels > 1 && !add_fields(arena, row, type, item, levels - 1)) {
            return false;
        }
    }
    return true;
}

static bool add_fields(tfpb_arena *arena, tfpb_outline *outer, const tfpb_type *type,
                       const void *message, int levels) {
    const tfpb_outline **link = &outer->inner;
    for (const tfpb_field *field = NULL; (field = tfpb_next_set_field(type, message, field));) {
        while (*link && (*link)->field->number < field->number) {
            link = &((tfpb_outline *)*link)->next;
        }
        tfpb_outline *row = (tfpb_outline *)*link;
        if (!row || row->field != field) {
            row = tfpb_arena_alloc(arena, sizeof *row);
            if (!row) {
                return false;
            }
            *row = (tfpb_outline){.field = field, .next = *link};
            *link = row;
        }
        const tfpb_type *inner = field->message_type;
        if (!inner) {
            add_values(row, message);
        } else if (!add_messages(arena, row, inner, message, levels)) {
            return false;
        }
    }
    return true;
}

const tfpb_outline *tfpb_outline_of(tfpb_arena *arena, const tfpb_type *type, const void *message,
                                    int levels, tfpb_error *error) {
    if (levels < 1 || levels > TFPB_DEFAULT_DEPTH) {
        tfpb_error_set(error, TFPB_ERROR_ARGUMENT, "an outline has from 1 to %d levels, not %d",
                       TFPB_DEFAULT_DEPTH, levels);
        return NULL;
    }
    size_t size = tfpb_size(type, message, &any_depth, error);
    tfpb_outline *top = size == SIZE_MAX ? NULL : new_array(arena, 1, sizeof *top, error);
    if (!top) {
        return NULL;
    }
    *top = (tfpb_outline){.count = 1, .size = size};
    return add_fields(arena, top, type, message, levels) || fail_memory(error) ? top : NULL;
}
