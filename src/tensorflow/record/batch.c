/* A record is read in two passes. The first notes where each wanted feature is, so that the last of
 * a repeated key wins. The second goes column by column, whatever order the record has. */
#include "tensorflow/byte_strings.h"
#include "tensorflow/record/column.h"
#include "tensorflow/record/reader.h"

enum {
    FEATURES = TAG(1, BYTES),
    FEATURE_LISTS = TAG(2, BYTES),
    ENTRY = TAG(1, BYTES),
    KEY = TAG(1, BYTES),
    VALUE = TAG(2, BYTES),
};

struct tfpb_batch {
    tfpb_catalog names[2];   /* of features, and of lists */
    column *columns;         /* in the order of those names */
    uint32_t *successors[2]; /* for each name, and last for the start of a map */
    tfpb_feature_spec *specs;
    tfpb_column *views; /* in the order of the specs */
    size_t column_count;
    size_t size;
    bool has_lists;
    uint64_t max_memory; /* or 0, and then the limit is the most that any batch has earned */
    uint64_t earned;
    uint64_t fixed_size; /* of a record's features that have a length */
    column_store store;
};

static bool copy_defaults(tfpb_arena *arena, tfpb_feature_spec *spec, tfpb_error *error) {
    bool is_bytes = spec->dtype == TFPB_DT(STRING);
    if (is_bytes && !tfpb_check_byte_strings(spec->default_values, spec->length, error)) {
        return tfpb_blame_spec(spec, error);
    }
    void *copy =
        tfpb_arena_copy(arena, spec->default_values, spec->length * value_size_of(spec->dtype));
    ProtobufCBinaryData *strings = is_bytes ? copy : NULL;
    for (size_t i = 0; strings && i < spec->length; i++) {
        strings[i].data = tfpb_arena_copy(arena, strings[i].data, strings[i].len);
    }
    spec->default_values = copy;
    return tfpb_arena_ok(arena) || fail_memory(error);
}

static column *first_column(const tfpb_batch *batch, bool is_list) {
    return batch->columns + (is_list ? batch->names[0].list.count : 0);
}

static bool set_up(tfpb_batch *batch, const tfpb_feature_spec *specs, tfpb_error *error) {
    tfpb_arena *arena = batch->store.arena;
    size_t count = batch->column_count;
    if (!tfpb_index_specs(arena, specs, count, batch->names, error)) {
        return false;
    }
    batch->has_lists = batch->names[1].list.count > 0;
    batch->specs = tfpb_arena_copy(arena, specs, count * sizeof *specs);
    batch->columns = tfpb_arena_alloc_array(arena, count, sizeof *batch->columns);
    batch->views = tfpb_arena_alloc_array(arena, count, sizeof *batch->views);
    uint32_t *successors = tfpb_arena_alloc_array(arena, count + 2, sizeof *successors);
    if (!batch->specs || !batch->columns || !batch->views || !successors) {
        return fail_memory(error);
    }
    batch->successors[0] = memset(successors, 0, (count + 2) * sizeof *successors);
    batch->successors[1] = successors + batch->names[0].list.count + 1;
    size_t numbers[2] = {0, 0};
    for (tfpb_feature_spec *spec = batch->specs; spec < batch->specs + count; spec++) {
        size_t number = numbers[spec->is_list]++;
        spec->name = tfpb_catalog_text(&batch->names[spec->is_list], number);
        batch->fixed_size +=
            spec->is_list ? 0 : (uint64_t)spec->length * value_size_of(spec->dtype);
        if ((spec->default_values && !copy_defaults(arena, spec, error)) ||
            !tfpb_column_init(first_column(batch, spec->is_list) + number, spec, &batch->store,
                              error)) {
            return false;
        }
    }
    return true;
}

tfpb_batch *tfpb_batch_new(tfpb_arena *arena, const tfpb_feature_spec *specs, size_t spec_count,
                           const tfpb_batch_options *options, tfpb_error *error) {
    tfpb_batch *batch = new_array(arena, 1, sizeof *batch, error);
    if (!batch) {
        return NULL;
    }
    *batch = (tfpb_batch){
        .column_count = spec_count,
        .max_memory =
            options && options->max_memory ? options->max_memory : tfpb_arena_limit(arena),
        .store = {.arena = arena, .limit = UINT64_MAX},
    };
    if (!set_up(batch, specs, error)) {
        return NULL;
    }
    batch->store.limit = batch->max_memory;
    tfpb_batch_clear(batch);
    tfpb_error_clear(error);
    return batch;
}

typedef struct map_entry {
    tfpb_unread key;
    tfpb_unread value; /* `at` is NULL on failure */
} map_entry;

/* The last key counts. Several values merge, which is the same as
 * their bytes one after the other. */
static map_entry read_entry(tfpb_batch *batch, tfpb_unread fields, tfpb_error *error) {
    map_entry entry = {{fields.at, fields.at}, {fields.at, fields.at}};
    uint8_t *joined = NULL;
    while (!is_empty(fields)) {
        tfpb_unread content;
        uint32_t tag = take_field(&fields, is_empty(entry.key) ? KEY : VALUE, &content);
        if (tag == 0) {
            fail_malformed(error, "entry of a map of features");
            return (map_entry){0};
        }
        if (tag == KEY) {
            entry.key = content;
        } else if (tag == VALUE && is_empty(entry.value) && !joined) {
            entry.value = content;
        } else if (tag == VALUE) {
            size_t size = size_left(entry.value);
            if (!joined) {
                size_t most = (size_t)(fields.end - entry.value.at);
                joined = tfpb_store_text(&batch->store, most + sizeof(uint64_t), error);
                if (!joined) {
                    return (map_entry){0};
                }
                joined = (uint8_t *)memset(joined, 0, sizeof(uint64_t)) + sizeof(uint64_t);
                memcpy(joined, entry.value.at, size);
            }
            memcpy(joined + size, content.at, size_left(content));
            entry.value = (tfpb_unread){joined, joined + size + size_left(content)};
        }
    }
    return entry;
}

/* Takes an entry of under 128 bytes that is just a key and then a value, if that is next. */
static inline bool take_short_entry(tfpb_unread *map, map_entry *entry) {
    const uint8_t *at = map->at;
    if (size_left(*map) < 4 + TFPB_NAME_HEAD_SIZE ||
        (load_le32(at) & 0x80ff80ff) != (ENTRY | KEY << 16)) {
        return false;
    }
    size_t size = at[1];
    size_t key_size = at[3];
    const uint8_t *after_key = at + 4 + key_size;
    if (size + 2 > size_left(*map) || key_size + 4 > size || after_key[0] != VALUE ||
        after_key[1] != size - key_size - 4) {
        return false;
    }
    map->at += size + 2;
    *entry = (map_entry){{at + 4, after_key}, {after_key + 2, map->at}};
    return true;
}

/* Where it wants a length, tf.io.parse_example passes over a Feature that has no kind. */
static inline void note_value(const tfpb_batch *batch, column *subject, tfpb_unread value) {
    if (!is_empty(value) || subject->length == 0 || batch->has_lists) {
        subject->found = value;
    }
}

/* Gives what is left of the map. Most writers keep to one order, so it first tries the name that
 * came next the last time. */
__attribute__((noinline)) static tfpb_unread note_short_entries(const tfpb_batch *batch,
                                                                tfpb_unread map, bool is_list) {
    const tfpb_catalog names = batch->names[is_list];
    column *columns = first_column(batch, is_list);
    uint32_t *successors = batch->successors[is_list];
    size_t last = names.list.count;
    for (map_entry entry; names.list.count > 0 && take_short_entry(&map, &entry);) {
        tfpb_catalog_name name =
            tfpb_catalog_name_of(entry.key.at, size_left(entry.key), TFPB_NAME_HEAD_SIZE);
        size_t number = successors[last];
        if (!tfpb_catalog_same((const tfpb_catalog_name *)names.list.data + number, &name)) {
            number = tfpb_catalog_find(&names, name);
            if (number == TFPB_NOT_LISTED) {
                continue;
            }
            successors[last] = (uint32_t)number;
        }
        note_value(batch, &columns[number], entry.value);
        last = number;
    }
    return map;
}

static bool find_features(tfpb_batch *batch, tfpb_unread map, bool is_list, tfpb_error *error) {
    while (map = note_short_entries(batch, map, is_list), !is_empty(map)) {
        tfpb_unread fields;
        uint32_t tag = take_field(&map, ENTRY, &fields);
        if (tag == 0) {
            return fail_malformed(error, "map of features");
        }
        if (tag == ENTRY) {
            map_entry entry = read_entry(batch, fields, error);
            if (!entry.value.at) {
                return false;
            }
            size_t number = tfpb_catalog_find(
                &batch->names[is_list], tfpb_catalog_name_of(entry.key.at, size_left(entry.key),
                                                             (size_t)(map.end - entry.key.at)));
            if (number != TFPB_NOT_LISTED) {
                note_value(batch, first_column(batch, is_list) + number, entry.value);
            }
        }
    }
    return true;
}

static bool find_all(tfpb_batch *batch, tfpb_unread record, tfpb_error *error) {
    while (!is_empty(record)) {
        tfpb_unread map;
        uint32_t tag = take_field(&record, FEATURES, &map);
        if (tag == 0) {
            return fail_malformed(error, batch->has_lists ? "SequenceExample" : "Example");
        }
        if ((tag == FEATURES || (tag == FEATURE_LISTS && batch->has_lists)) &&
            !find_features(batch, map, tag == FEATURE_LISTS, error)) {
            return false;
        }
    }
    return true;
}

static void cut_to_size(tfpb_batch *batch) {
    for (size_t i = 0; i < batch->column_count; i++) {
        tfpb_column_cut(&batch->columns[i], batch->size);
    }
}

static bool add(tfpb_batch *batch, const uint8_t *data, size_t size, uint64_t stored_size,
                tfpb_error *error) {
    if (!batch->max_memory) {
        /* An array that has just doubled is half empty. */
        batch->earned +=
            TFPB_DEFAULT_MEMORY(stored_size) - TFPB_DEFAULT_MEMORY(0) + 2 * batch->fixed_size;
        batch->store.limit =
            batch->earned > batch->store.limit ? batch->earned : batch->store.limit;
    }
    if (!find_all(batch, (tfpb_unread){data, data + size}, error) ||
        !tfpb_columns_append(batch->columns, batch->column_count, &batch->store, error)) {
        cut_to_size(batch);
        return false;
    }
    batch->size++;
    return true;
}

bool tfpb_batch_add(tfpb_batch *batch, const void *data, size_t size, tfpb_error *error) {
    if (!batch || (!data && size > 0)) {
        return fail_null(error, batch ? "the record's data" : "the batch");
    }
    return add(batch, data ? data : "", size, size, error)
               ? tfpb_error_clear(error)
               : tfpb_error_prefix(error, "record %zu of the batch: ", batch->size + 1);
}

size_t tfpb_batch_read(tfpb_batch *batch, tfpb_record_reader *reader, size_t most,
                       tfpb_error *error) {
    if (!batch || most == 0) {
        tfpb_error_set(error, TFPB_ERROR_ARGUMENT, batch ? "`most` is 0" : "the batch is NULL");
        return 0;
    }
    tfpb_error own;
    error = error ? error : &own;
    tfpb_batch_clear(batch);
    for (ProtobufCBinaryData record;
         batch->size < most && (record = tfpb_record_read(reader, error)).data;) {
        if (add(batch, record.data, record.len, tfpb_record_stored_size(reader), error)) {
            continue;
        }
        /* A record that found no room may fit an empty batch, and then no call would fail. */
        if (batch->size == 0 || error->code == TFPB_ERROR_SIZE ||
            error->code == TFPB_ERROR_MEMORY) {
            tfpb_record_blame(reader, error);
            return 0;
        }
        tfpb_record_unread(reader);
        break;
    }
    if (batch->size > 0) {
        tfpb_error_clear(error);
    }
    return batch->size;
}

void tfpb_batch_clear(tfpb_batch *batch) {
    if (batch) {
        batch->size = 0;
        batch->store.text.count = 0;
        batch->earned = TFPB_DEFAULT_MEMORY(0);
        cut_to_size(batch);
    }
}

size_t tfpb_batch_size(const tfpb_batch *batch) {
    return batch ? batch->size : 0;
}

const tfpb_column *tfpb_batch_columns(tfpb_batch *batch) {
    for (size_t i = 0; batch && i < batch->column_count; i++) {
        const column *each = &batch->columns[i];
        batch->views[each->spec - batch->specs] = (tfpb_column){
            .bytes = each->values.data,
            .count = each->values.count,
            .row_splits = each->row_splits.data,
            .step_splits = each->step_splits.data,
        };
    }
    return batch ? batch->views : NULL;
}
