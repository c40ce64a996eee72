/* One message is set up to borrow the columns, and is pointed at each record's part in turn. */
#include "tensorflow/byte_strings.h"
#include "tensorflow/record/feature_spec.h"

#include <tensorflow/core/example/example.tfpb.h>

typedef struct borrowed_feature {
    Tensorflow__Feature feature;
    union {
        Tensorflow__BytesList bytes;
        Tensorflow__FloatList floats;
        Tensorflow__Int64List int64s;
    };
} borrowed_feature;

typedef struct borrowed_column {
    borrowed_feature *features; /* one, or enough for the longest list */
    Tensorflow__Features__FeatureEntry entry;
    Tensorflow__FeatureLists__FeatureListEntry list_entry;
    Tensorflow__FeatureList list;
} borrowed_column;

/* Replaces the number of rows with the number of things that they hold. */
static bool check_splits(const int64_t *splits, const char *name, uint64_t *count,
                         tfpb_error *error) {
    if (!splits) {
        return fail_null(error, name);
    }
    bool are_in_order = splits[0] == 0;
    for (size_t i = 0; i < *count; i++) {
        are_in_order = are_in_order && splits[i] <= splits[i + 1];
    }
    *count = (uint64_t)splits[*count];
    return are_in_order ||
           tfpb_error_set(error, TFPB_ERROR_ARGUMENT, "%s must start at 0 and never fall", name);
}

static bool check_column(const tfpb_feature_spec *spec, const tfpb_column *column,
                         size_t record_count, tfpb_error *error) {
    uint64_t count = record_count;
    if ((has_row_splits(spec) && !check_splits(column->row_splits, "row_splits", &count, error)) ||
        (has_step_splits(spec) &&
         !check_splits(column->step_splits, "step_splits", &count, error))) {
        return false;
    }
    size_t length = spec->length > 0 ? spec->length : 1;
    if (column->count % length != 0 || column->count / length != count) {
        return tfpb_error_set(error, TFPB_ERROR_ARGUMENT, "its count is %zu, but should be %.0f",
                              column->count, (double)count * (double)length);
    }
    return spec->dtype == TFPB_DT(STRING)
               ? tfpb_check_byte_strings(column->bytes, column->count, error)
               : check_array(column->bytes, column->count, error);
}

static void init_feature(borrowed_feature *to, tfpb_dtype dtype) {
    tensorflow__feature__init(&to->feature);
    if (dtype == TFPB_DT(FLOAT)) {
        tensorflow__float_list__init(&to->floats);
        to->feature.kind_case = TENSORFLOW__FEATURE__KIND_FLOAT_LIST;
        to->feature.float_list = &to->floats;
    } else if (dtype == TFPB_DT(INT64)) {
        tensorflow__int64_list__init(&to->int64s);
        to->feature.kind_case = TENSORFLOW__FEATURE__KIND_INT64_LIST;
        to->feature.int64_list = &to->int64s;
    } else {
        tensorflow__bytes_list__init(&to->bytes);
        to->feature.kind_case = TENSORFLOW__FEATURE__KIND_BYTES_LIST;
        to->feature.bytes_list = &to->bytes;
    }
}

/* `row` is a record, or a step of a list. */
static void point_feature(borrowed_feature *to, const tfpb_feature_spec *spec,
                          const tfpb_column *column, size_t row) {
    const int64_t *splits = spec->is_list ? column->step_splits : column->row_splits;
    size_t first = spec->length > 0 ? row * spec->length : (size_t)splits[row];
    size_t count = spec->length > 0 ? spec->length : (size_t)splits[row + 1] - first;
    void *values = count > 0 ? (char *)column->bytes + first * value_size_of(spec->dtype) : NULL;
    if (spec->dtype == TFPB_DT(FLOAT)) {
        to->floats.value = values;
        to->floats.n_value = count;
    } else if (spec->dtype == TFPB_DT(INT64)) {
        to->int64s.value = values;
        to->int64s.n_value = count;
    } else {
        to->bytes.value = values;
        to->bytes.n_value = count;
    }
}

static void point_column(borrowed_column *to, const tfpb_feature_spec *spec,
                         const tfpb_column *column, size_t record) {
    if (!spec->is_list) {
        point_feature(to->features, spec, column, record);
        return;
    }
    size_t first = (size_t)column->row_splits[record];
    to->list.n_feature = (size_t)column->row_splits[record + 1] - first;
    for (size_t i = 0; i < to->list.n_feature; i++) {
        point_feature(&to->features[i], spec, column, first + i);
    }
}

static size_t longest_row(const int64_t *splits, size_t row_count) {
    int64_t longest = 0;
    for (size_t i = 0; i < row_count; i++) {
        longest = splits[i + 1] - splits[i] > longest ? splits[i + 1] - splits[i] : longest;
    }
    return (size_t)longest;
}

/* Adds the column to one of the sequence's maps, which has room for it. */
static bool borrow_column(tfpb_arena *arena, borrowed_column *to, const tfpb_feature_spec *spec,
                          size_t feature_count, Tensorflow__SequenceExample *sequence) {
    *to = (borrowed_column){
        .features = tfpb_arena_alloc_array(arena, feature_count, sizeof *to->features),
        .entry = TENSORFLOW__FEATURES__FEATURE_ENTRY__INIT,
        .list_entry = TENSORFLOW__FEATURE_LISTS__FEATURE_LIST_ENTRY__INIT,
        .list = TENSORFLOW__FEATURE_LIST__INIT,
    };
    to->list.feature = tfpb_arena_alloc_array(arena, feature_count, sizeof(void *));
    if (!to->features || !to->list.feature) {
        return false;
    }
    for (size_t i = 0; i < feature_count; i++) {
        init_feature(&to->features[i], spec->dtype);
        to->list.feature[i] = &to->features[i].feature;
    }
    if (spec->is_list) {
        Tensorflow__FeatureLists *lists = sequence->feature_lists;
        to->list_entry.key = (char *)spec->name;
        to->list_entry.value = &to->list;
        lists->feature_list[lists->n_feature_list++] = &to->list_entry;
    } else {
        to->entry.key = (char *)spec->name;
        to->entry.value = &to->features->feature;
        sequence->context->feature[sequence->context->n_feature++] = &to->entry;
    }
    return true;
}

static bool write_records(tfpb_arena *arena, const tfpb_feature_spec *specs,
                          const tfpb_column *columns, size_t count, size_t record_count,
                          tfpb_record_writer *writer, tfpb_error *error) {
    Tensorflow__Features context = TENSORFLOW__FEATURES__INIT;
    Tensorflow__FeatureLists lists = TENSORFLOW__FEATURE_LISTS__INIT;
    Tensorflow__SequenceExample sequence = TENSORFLOW__SEQUENCE_EXAMPLE__INIT;
    sequence.context = &context;
    sequence.feature_lists = &lists;
    context.feature = tfpb_arena_alloc_array(arena, count, sizeof(void *));
    lists.feature_list = tfpb_arena_alloc_array(arena, count, sizeof(void *));
    borrowed_column *borrowed = tfpb_arena_alloc_array(arena, count, sizeof *borrowed);
    if (!tfpb_arena_ok(arena)) {
        return fail_memory(error);
    }
    for (size_t i = 0; i < count; i++) {
        if (!check_column(&specs[i], &columns[i], record_count, error)) {
            return tfpb_blame_spec(&specs[i], error);
        }
        size_t most = specs[i].is_list ? longest_row(columns[i].row_splits, record_count) : 1;
        if (!borrow_column(arena, &borrowed[i], &specs[i], most, &sequence)) {
            return fail_memory(error);
        }
    }
    /* Without feature lists, a SequenceExample has the bytes of an Example. */
    sequence.feature_lists = lists.n_feature_list > 0 ? &lists : NULL;
    for (size_t record = 0; record < record_count; record++) {
        for (size_t i = 0; i < count; i++) {
            point_column(&borrowed[i], &specs[i], &columns[i], record);
        }
        if (!tfpb_record_write_message(arena, &tensorflow__sequence_example__type, &sequence,
                                       writer, NULL, error)) {
            return tfpb_error_prefix(error, "record %zu of the batch: ", record + 1);
        }
    }
    return tfpb_error_clear(error);
}

bool tfpb_batch_write(tfpb_arena *arena, const tfpb_feature_spec *specs, const tfpb_column *columns,
                      size_t spec_count, size_t record_count, tfpb_record_writer *writer,
                      tfpb_error *error) {
    if (!writer || (!columns && spec_count > 0)) {
        return fail_null(error, writer ? "the array of columns" : "the record writer");
    }
    tfpb_arena *scratch = tfpb_arena_new_scratch(arena);
    tfpb_catalog names[2] = {0};
    bool written = tfpb_index_specs(scratch, specs, spec_count, names, error) &&
                   write_records(scratch, specs, columns, spec_count, record_count, writer, error);
    tfpb_arena_free(scratch);
    return written;
}
