/* The batch parser reads the wire format itself, so the library's parser is its judge. */
#include <tfpb/batch.h>
#include <tfpb/census.h>

#include "system/fuzz/fuzz.h"

#define UNUSED_NAME "not in the input"

enum {
    MOST_SPECS = 16,
};

typedef struct spec_list {
    tfpb_feature_spec specs[MOST_SPECS];
    size_t count;
} spec_list;

static const tfpb_type *type_at(size_t index) {
    return index == 0 ? &tensorflow__sequence_example__type : NULL;
}

/* For input that does not parse, and so names no features. */
static spec_list guessed_specs(const fuzz_case *input) {
    static const tfpb_dtype dtypes[] = {TFPB_DT(INT64), TFPB_DT(FLOAT), TFPB_DT(STRING)};
    static const char *const names[] = {"", "a", "b"};
    spec_list list = {.count = input->flags & 1 ? 6 : 3};
    for (size_t i = 0; i < list.count; i++) {
        list.specs[i] = (tfpb_feature_spec){.name = names[i % 3],
                                            .dtype = dtypes[(i + (input->flags >> 4)) % 3],
                                            .length = i == 0 && input->flags & 2,
                                            .is_list = i >= 3};
    }
    return list;
}

/* Specs that the message fits. The first is a list, so that it is read as a SequenceExample. */
static spec_list fitting_specs(fuzz_case *input, const void *message) {
    tfpb_census *census = tfpb_census_new(input->arena, NULL);
    REQUIRE(input, tfpb_census_add(census, message, &input->error));
    size_t count;
    const tfpb_feature_stats *all = tfpb_census_features(input->arena, census, &count, NULL);
    spec_list list = {{{.name = UNUSED_NAME, .dtype = TFPB_DT(FLOAT), .is_list = true}}, 1};
    for (size_t i = 0; i < count && list.count < MOST_SPECS; i++) {
        const tfpb_feature_stats *each = &all[i];
        bool has_kinds =
            (i > 0 && each[-1].name == each->name) || (i + 1 < count && each[1].name == each->name);
        bool is_fixed = input->flags & 1 && each->min_length == each->max_length;
        if (!has_kinds && !strstr(each->name, "\xc0\x80")) {
            list.specs[list.count++] = (tfpb_feature_spec){
                .name = each->name,
                .dtype = each->dtype ? each->dtype : TFPB_DT(INT64),
                .length = is_fixed ? each->max_length : 0,
                .is_list = each->is_list,
            };
        }
    }
    return list;
}

static void require_values(fuzz_case *input, const tfpb_column *column, size_t *next,
                           const Tensorflow__Feature *feature) {
    const Tensorflow__Int64List *int64s = tensorflow__feature__get_int64_list(feature);
    const Tensorflow__FloatList *floats = tensorflow__feature__get_float_list(feature);
    const Tensorflow__BytesList *bytes = tensorflow__feature__get_bytes_list(feature);
    size_t count = int64s->n_value + floats->n_value + bytes->n_value;
    REQUIRE(input, *next + count <= column->count);
    for (size_t i = 0; i < count; i++, ++*next) {
        REQUIRE(input, !int64s->n_value || column->int64s[*next] == int64s->value[i]);
        REQUIRE(input,
                !floats->n_value || same_bytes(tfpb_bytes_value(&column->floats[*next], 4).bytes,
                                               tfpb_bytes_value(&floats->value[i], 4).bytes));
        REQUIRE(input, !bytes->n_value || (same_bytes(column->bytes[*next], bytes->value[i]) &&
                                           column->bytes[*next].data[bytes->value[i].len] == 0));
    }
}

/* Every record of the batch is the message. */
static void require_message(fuzz_case *input, const spec_list *list, tfpb_batch *batch,
                            const Tensorflow__SequenceExample *message) {
    for (size_t i = 0; i < list->count; i++) {
        const tfpb_feature_spec *spec = &list->specs[i];
        const tfpb_column *column = &tfpb_batch_columns(batch)[i];
        const Tensorflow__FeatureList *steps = tensorflow__feature_lists__get_feature_list(
            tensorflow__sequence_example__get_feature_lists(message), spec->name);
        const Tensorflow__Feature *feature = tensorflow__features__get_feature(
            tensorflow__sequence_example__get_context(message), spec->name);
        size_t next = 0;
        size_t step = 0;
        for (size_t record = 1; record <= tfpb_batch_size(batch); record++) {
            require_values(input, column, &next, spec->is_list ? NULL : feature);
            for (size_t j = 0; spec->is_list && steps && j < steps->n_feature; j++) {
                require_values(input, column, &next, steps->feature[j]);
                step++;
                REQUIRE(input, spec->length || column->step_splits[step] == (int64_t)next);
            }
            REQUIRE(input, !column->row_splits || column->row_splits[record] ==
                                                      (int64_t)(spec->is_list ? step : next));
        }
        REQUIRE(input, next == column->count);
    }
}

static void write_and_read_back(fuzz_case *input, const spec_list *list, tfpb_batch *batch) {
    memory_sink sink = fresh_sink();
    size_t size = tfpb_batch_size(batch);
    tfpb_record_writer *writer =
        tfpb_record_writer_new(input->arena, memory_sink_output(&sink), NULL, NULL);
    REQUIRE(input, tfpb_batch_write(input->arena, list->specs, tfpb_batch_columns(batch),
                                    list->count, size, writer, &input->error));
    memory_source source = {sink.data, sink.size, 0};
    tfpb_record_reader *reader =
        tfpb_record_reader_new(input->arena, memory_source_input(&source), NULL, NULL);
    REQUIRE(input, tfpb_batch_read(batch, reader, SIZE_MAX, &input->error) == size);
}

static void run(fuzz_case *input) {
    void *message = parse_input(input);
    if (tensorflow__feature_lists__get_feature_list(
            tensorflow__sequence_example__get_feature_lists(message), UNUSED_NAME)) {
        return;
    }
    spec_list list = message ? fitting_specs(input, message) : guessed_specs(input);
    tfpb_batch *batch = tfpb_batch_new(input->arena, list.specs, list.count, NULL, &input->error);
    REQUIRE(input, batch);
    /* It may refuse what the library takes, such as a group, but only as malformed. */
    if (!tfpb_batch_add(batch, input->data, input->size, &input->error)) {
        require_clean_error(input);
        REQUIRE(input, !message || input->error.code == TFPB_ERROR_MALFORMED);
    }
    if (!message) {
        return;
    }
    REQUIRE(input, tfpb_unknown_discard(input->type, message, NULL, &input->error));
    ProtobufCBinaryData plain = tfpb_serialize(input->arena, input->type, message, NULL, NULL);
    REQUIRE(input, tfpb_batch_add(batch, plain.data, plain.len, &input->error));
    require_message(input, &list, batch, message);
    write_and_read_back(input, &list, batch);
    require_message(input, &list, batch, message);
}

const fuzz_target target = {type_at, ONE_MESSAGE, run};
