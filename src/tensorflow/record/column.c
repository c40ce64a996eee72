#include "tensorflow/record/column.h"

#include <inttypes.h>

/* The fields of a Feature, and the one field of each of its lists and of a FeatureList. */
enum {
    BYTES_LIST = TAG(1, BYTES),
    FLOAT_LIST = TAG(2, BYTES),
    INT64_LIST = TAG(3, BYTES),
    ELEMENT = TAG(1, BYTES),
    UNPACKED_FLOAT = TAG(1, FIXED32),
    UNPACKED_INT64 = TAG(1, VARINT),
};

static bool grow(column_store *store, tfpb_vector *vector, size_t more, size_t size,
                 tfpb_error *error) {
    uint64_t gain = (uint64_t)(tfpb_vector_next_capacity(vector, more) - vector->capacity) * size;
    if (store->held + gain > store->limit) {
        return tfpb_error_set(error, TFPB_ERROR_SIZE,
                              "the batch needs more than its limit of %" PRIu64
                              " bytes; the option max_memory raises it",
                              store->limit);
    }
    store->held += gain;
    return tfpb_vector_reserve(store->arena, vector, more, size) || fail_memory(error);
}

ALWAYS_INLINE bool reserve(column_store *store, tfpb_vector *vector, size_t more, size_t size,
                           tfpb_error *error) {
    return vector->capacity - vector->count >= more || grow(store, vector, more, size, error);
}

/* Room for bytes that last until the store's text is emptied, or NULL. */
ALWAYS_INLINE uint8_t *take_text(column_store *store, size_t size, tfpb_error *error) {
    tfpb_vector *text = &store->text;
    if (text->capacity - text->count < size) {
        tfpb_vector fresh = {.capacity = text->capacity};
        if (!grow(store, &fresh, size > fresh.capacity ? size : fresh.capacity + 1, 1, error)) {
            return NULL;
        }
        *text = fresh;
    }
    text->count += size;
    return (uint8_t *)text->data + text->count - size;
}

uint8_t *tfpb_store_text(column_store *store, size_t size, tfpb_error *error) {
    return take_text(store, size, error);
}

ALWAYS_INLINE bool append_split(column_store *store, tfpb_vector *splits, size_t split,
                                tfpb_error *error) {
    if (!reserve(store, splits, 1, sizeof(int64_t), error)) {
        return false;
    }
    ((int64_t *)splits->data)[splits->count++] = (int64_t)split;
    return true;
}

/* The list is copied whole. In the copy, a NUL replaces the tag that follows each value. */
ALWAYS_INLINE bool append_bytes(column_store *store, tfpb_vector *values, tfpb_unread list,
                                tfpb_error *error) {
    const uint8_t *start = list.at;
    uint8_t *copy = take_text(store, size_left(list) + 1, error);
    if (!copy) {
        return false;
    }
    memcpy(copy, start, size_left(list));
    while (!is_empty(list)) {
        tfpb_unread content;
        uint32_t tag = take_field(&list, ELEMENT, &content);
        if (tag == 0) {
            return fail_malformed(error, "BytesList");
        }
        if (tag == ELEMENT) {
            if (!reserve(store, values, 1, sizeof(ProtobufCBinaryData), error)) {
                return false;
            }
            copy[content.end - start] = '\0';
            ((ProtobufCBinaryData *)values->data)[values->count++] =
                (ProtobufCBinaryData){size_left(content), copy + (content.at - start)};
        }
    }
    return true;
}

ALWAYS_INLINE bool append_floats(column_store *store, tfpb_vector *values, tfpb_unread packed,
                                 tfpb_error *error) {
    size_t count = size_left(packed) / sizeof(float);
    if (size_left(packed) % sizeof(float) != 0) {
        return fail_malformed(error, "FloatList");
    }
    if (!reserve(store, values, count, sizeof(float), error)) {
        return false;
    }
    float *to = (float *)values->data + values->count;
    values->count += count;
    if (count > 1 && IS_LITTLE_ENDIAN) {
        memcpy(to, packed.at, size_left(packed));
        return true;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = load_le32(packed.at + i * sizeof bits);
        memcpy(to + i, &bits, sizeof bits);
    }
    return true;
}

static size_t count_varints(tfpb_unread packed) {
    size_t count = 0;
    for (; !is_empty(packed); packed.at++) {
        count += *packed.at < 0x80;
    }
    return count;
}

/* The 1 to 8 bytes before `end` as a little-endian number. It loads all 8; see column.found. */
ALWAYS_INLINE uint64_t load_before(const uint8_t *end, size_t size) {
    return load_le64(end - 8) >> (64 - 8 * size);
}

/* A bit for each of 1 to 64 bytes, set where a varint ends. */
ALWAYS_INLINE uint64_t find_varint_ends(const uint8_t *bytes, size_t size) {
    uint64_t goes_on = 0;
    for (size_t i = 0; i < size; i += 8) {
        size_t taken = size - i < 8 ? size - i : 8;
        uint64_t top_bits = load_before(bytes + i + taken, taken) & TOP_BITS;
        goes_on |= (top_bits * 0x0002040810204081U) >> 56 << i;
    }
    return ~goes_on & (size < 64 ? ((uint64_t)1 << size) - 1 : UINT64_MAX);
}

/* With the ends found first, no value waits for the one before, and no branch guesses a length. */
ALWAYS_INLINE bool append_int64s(column_store *store, tfpb_vector *values, tfpb_unread packed,
                                 tfpb_error *error) {
    if (values->capacity - values->count < size_left(packed) &&
        !reserve(store, values, count_varints(packed), sizeof(int64_t), error)) {
        return false;
    }
    uint64_t *to = (uint64_t *)values->data + values->count;
    while (!is_empty(packed)) {
        const uint8_t *block = packed.at;
        uint64_t ends = find_varint_ends(block, size_left(packed) < 64 ? size_left(packed) : 64);
        if (ends == 0) {
            return fail_malformed(error, "Int64List");
        }
        if (ends == UINT64_MAX) {
            for (int i = 0; i < 64; i++) {
                *to++ = *packed.at++;
            }
            continue;
        }
        for (; ends != 0; ends &= ends - 1) {
            tfpb_unread varint = {packed.at, block + __builtin_ctzll(ends) + 1};
            packed.at = varint.end;
            if (size_left(varint) <= 8) {
                *to++ = join_groups(load_before(varint.end, size_left(varint)));
            } else if (size_left(varint) <= 10) {
                uint64_t high = load_before(varint.end, size_left(varint) - 8);
                *to++ = join_groups(load_le64(varint.at)) | join_groups(high) << 56;
            } else {
                return fail_malformed(error, "Int64List");
            }
        }
    }
    values->count = (size_t)(to - (uint64_t *)values->data);
    return true;
}

ALWAYS_INLINE bool append_list(column *subject, column_store *store, tfpb_unread list,
                               tfpb_error *error) {
    if (subject->kind_tag == BYTES_LIST) {
        return append_bytes(store, &subject->values, list, error);
    }
    bool is_float = subject->kind_tag == FLOAT_LIST;
    while (!is_empty(list)) {
        tfpb_unread numbers;
        uint32_t tag = take_field(&list, ELEMENT, &numbers);
        if (tag == 0) {
            return fail_malformed(error, is_float ? "FloatList" : "Int64List");
        }
        if ((tag == ELEMENT || tag == (is_float ? UNPACKED_FLOAT : UNPACKED_INT64)) &&
            !(is_float ? append_floats(store, &subject->values, numbers, error)
                       : append_int64s(store, &subject->values, numbers, error))) {
            return false;
        }
    }
    return true;
}

static const char *kind_name(uint32_t tag) {
    static const char *const names[] = {NULL, "bytes_list", "float_list", "int64_list"};
    return names[tag >> 3];
}

/* As in any oneof, lists of one kind add up, and a list of another kind replaces them. */
ALWAYS_INLINE bool append_feature(column *subject, column_store *store, tfpb_unread feature,
                                  tfpb_error *error) {
    size_t first = subject->values.count;
    uint32_t kind = subject->kind_tag;
    while (!is_empty(feature)) {
        tfpb_unread list;
        uint32_t tag = take_field(&feature, subject->kind_tag, &list);
        if (tag == subject->kind_tag) {
            kind = tag;
            if (!append_list(subject, store, list, error)) {
                return false;
            }
        } else if (tag == BYTES_LIST || tag == FLOAT_LIST || tag == INT64_LIST) {
            kind = tag;
            subject->values.count = first;
        } else if (tag == 0) {
            return fail_malformed(error, "Feature");
        }
    }
    if (kind != subject->kind_tag) {
        return tfpb_error_set(error, TFPB_ERROR_TYPE, "it is of kind %s, not %s", kind_name(kind),
                              kind_name(subject->kind_tag));
    }
    size_t count = subject->values.count - first;
    return count == subject->length || subject->length == 0 ||
           tfpb_error_set(error, TFPB_ERROR_TYPE, "it has %zu value%s, not %" PRIu32, count,
                          count == 1 ? "" : "s", subject->length);
}

static bool append_steps(column *subject, column_store *store, tfpb_unread steps,
                         tfpb_error *error) {
    const int64_t *splits = subject->row_splits.data;
    size_t first = (size_t)splits[subject->row_splits.count - 1];
    size_t count = 0;
    while (!is_empty(steps)) {
        tfpb_unread feature;
        uint32_t tag = take_field(&steps, ELEMENT, &feature);
        if (tag == 0) {
            return fail_malformed(error, "FeatureList");
        }
        if (tag != ELEMENT) {
            continue;
        }
        count++;
        if (!append_feature(subject, store, feature, error) ||
            (subject->length == 0 &&
             !append_split(store, &subject->step_splits, subject->values.count, error))) {
            return tfpb_error_prefix(error, "step %zu: ", count);
        }
    }
    return append_split(store, &subject->row_splits, first + count, error);
}

static bool append_missing(column *subject, column_store *store, tfpb_error *error) {
    const tfpb_feature_spec *spec = subject->spec;
    if (spec->length == 0 || spec->allow_missing) {
        const int64_t *splits = subject->row_splits.data;
        size_t last = (size_t)splits[subject->row_splits.count - 1];
        return append_split(store, &subject->row_splits, last, error);
    }
    if (!spec->default_values) {
        return tfpb_error_set(error, TFPB_ERROR_NOT_FOUND, "it is missing, and its spec has no %s",
                              spec->is_list ? "allow_missing" : "default_values");
    }
    tfpb_vector *values = &subject->values;
    size_t size = value_size_of(spec->dtype);
    if (!reserve(store, values, spec->length, size, error)) {
        return false;
    }
    memcpy((char *)values->data + values->count * size, spec->default_values, spec->length * size);
    values->count += spec->length;
    return true;
}

/* The first four bytes of a Feature whose list is one run of `size` bytes, under 126. */
ALWAYS_INLINE uint32_t short_header(uint32_t kind_tag, size_t size) {
    return (kind_tag | 2 << 8 | ELEMENT << 16) + (uint32_t)size * (1 << 8 | 1 << 24);
}

/* Most features of a wide record are one packed number. False, with nothing done, for any other. */
ALWAYS_INLINE bool append_one_number(column *subject, tfpb_unread feature) {
    tfpb_vector *values = &subject->values;
    size_t size = size_left(feature) - 4;
    if (values->count == values->capacity) {
        return false;
    }
    if (subject->one_number_tag == FLOAT_LIST) {
        if (size != sizeof(float) ||
            load_le32(feature.at) != short_header(FLOAT_LIST, sizeof(float))) {
            return false;
        }
        uint32_t bits = load_le32(feature.at + 4);
        memcpy((float *)values->data + values->count++, &bits, sizeof bits);
        return true;
    }
    if (subject->one_number_tag != INT64_LIST || size - 1 >= 8 ||
        load_le32(feature.at) != short_header(INT64_LIST, size)) {
        return false;
    }
    uint64_t word = load_before(feature.end, size);
    if ((word & TOP_BITS) != TOP_BITS >> 8 >> (64 - 8 * size)) {
        return false;
    }
    ((uint64_t *)values->data)[values->count++] = join_groups(word);
    return true;
}

__attribute__((noinline)) static bool append_record(column *subject, column_store *store,
                                                    tfpb_error *error) {
    tfpb_unread found = subject->found;
    if (!found.at) {
        return append_missing(subject, store, error);
    }
    if (subject->is_list) {
        return append_steps(subject, store, found, error);
    }
    return append_feature(subject, store, found, error) &&
           (subject->length > 0 ||
            append_split(store, &subject->row_splits, subject->values.count, error));
}

bool tfpb_columns_append(column *columns, size_t count, column_store *store, tfpb_error *error) {
    for (column *each = columns; each < columns + count; each++) {
        if (!append_one_number(each, each->found) && !append_record(each, store, error)) {
            return tfpb_blame_spec(each->spec, error);
        }
        each->found = (tfpb_unread){0};
    }
    return true;
}

void tfpb_column_cut(column *subject, size_t record_count) {
    size_t count = record_count;
    if (has_row_splits(subject->spec)) {
        subject->row_splits.count = count + 1;
        count = (size_t)((const int64_t *)subject->row_splits.data)[count];
    }
    if (has_step_splits(subject->spec)) {
        subject->step_splits.count = count + 1;
        count = (size_t)((const int64_t *)subject->step_splits.data)[count];
    }
    subject->values.count = subject->length > 0 ? count * subject->length : count;
    subject->found = (tfpb_unread){0};
}

bool tfpb_column_init(column *subject, const tfpb_feature_spec *spec, column_store *store,
                      tfpb_error *error) {
    uint8_t number_tag = spec->dtype == TFPB_DT(FLOAT) ? FLOAT_LIST : INT64_LIST;
    *subject = (column){
        .length = (uint32_t)spec->length,
        .kind_tag = spec->dtype == TFPB_DT(STRING) ? BYTES_LIST : number_tag,
        .is_list = spec->is_list,
        .spec = spec,
    };
    subject->one_number_tag = spec->length == 1 && !spec->is_list ? subject->kind_tag : 0;
    return reserve(store, &subject->values, 1, value_size_of(spec->dtype), error) &&
           (!has_row_splits(spec) || append_split(store, &subject->row_splits, 0, error)) &&
           (!has_step_splits(spec) || append_split(store, &subject->step_splits, 0, error));
}
