/* Workloads whose next field, length and kind no processor can guess. */
#include "schema.h"
#include "workload.h"

#include <stdlib.h>

#define SHUFFLED_BYTES 4000000
#define STREAM_LENGTH 4000
#define FEATURE_NAMES 40
#define VOCABULARY_SIZE 200000

static unsigned short seed[3] = {4, 5, 6};

static size_t below(size_t bound) {
    return (size_t)(erand48(seed) * (double)bound);
}

static void *read_model(tfpb_arena *arena, const char *corpus, const char *model, const char *kind,
                        type_id type) {
    tfpb_error error;
    ProtobufCBinaryData bytes =
        tfpb_read_file(arena, tfpb_arena_printf(arena, "%s/%s.%s.pb", corpus, model, kind), &error);
    void *message = bytes.data
                        ? tfpb_parse(arena, type_table(type), bytes.data, bytes.len, NULL, &error)
                        : NULL;
    REQUIRE(message, "%s", error.message);
    return message;
}

/* The message that has the list of nodes. A StepStats has one for each device. */
static void *owner_of_nodes(tfpb_arena *arena, void *message, type_id type) {
    Tensorflow__StepStats *stats = message;
    if (type != TYPE_StepStats) {
        return message;
    }
    return stats->n_dev_stats ? stats->dev_stats[0]
                              : tensorflow__step_stats__add_dev_stats(arena, stats);
}

/* Nodes drawn at random from two real models. */
static span shuffled(const char *corpus, const char *kind, type_id type) {
    tfpb_arena *arena = tfpb_arena_new();
    const tfpb_field *nodes =
        type == TYPE_StepStats ? tfpb_find_field(&tensorflow__device_step_stats__type, "node_stats")
                               : tfpb_find_field(type_table(type), "node");
    const void *models[] = {
        owner_of_nodes(arena, read_model(arena, corpus, "densenet121", kind, type), type),
        owner_of_nodes(arena, read_model(arena, corpus, "mobilenet_v2", kind, type), type)};
    void *message = tfpb_new(arena, type_table(type));
    for (size_t size = 0; size < SHUFFLED_BYTES;) {
        const void *model = models[below(LENGTH(models))];
        const void *node =
            tfpb_list_get_pointer(model, nodes, below(tfpb_list_count(model, nodes)));
        tfpb_list_add(arena, owner_of_nodes(arena, message, type), nodes, tfpb_message_value(node));
        size += tfpb_size(nodes->message_type, node, NULL, NULL);
    }
    return finish_message(arena, type, message);
}

static ProtobufCBinaryData word(tfpb_arena *arena) {
    size_t length = 1 + below(14);
    uint8_t *letters = tfpb_arena_alloc(arena, length);
    for (size_t i = 0; i < length; i++) {
        letters[i] = (uint8_t)('a' + below(26));
    }
    return (ProtobufCBinaryData){length, letters};
}

/* Most features have one value. A name always has the same kind, as in a real data set. */
static void fill_feature(tfpb_arena *arena, Tensorflow__Feature *feature, size_t name) {
    for (size_t count = name % 4 ? 1 : 1 + below(24); count > 0; count--) {
        if (name % 3 == 0) {
            tensorflow__int64_list__add_value(arena,
                                              tensorflow__feature__mut_int64_list(arena, feature),
                                              (int64_t)below((size_t)2 << below(24)));
        } else if (name % 3 == 1) {
            tensorflow__float_list__add_value(
                arena, tensorflow__feature__mut_float_list(arena, feature), (float)erand48(seed));
        } else {
            ProtobufCBinaryData text = word(arena);
            tensorflow__bytes_list__add_value(
                arena, tensorflow__feature__mut_bytes_list(arena, feature), text.data, text.len);
        }
    }
}

static span example(void) {
    static const char *const groups[] = {"user", "item", "image/object", "context", "query"};
    static const char *const parts[] = {"id",        "label", "score",  "category",
                                        "timestamp", "text",  "weight", "history"};
    tfpb_arena *arena = tfpb_arena_new();
    Tensorflow__Example *made = tensorflow__example__new(arena);
    for (size_t count = 6 + below(24); count > 0; count--) {
        size_t name = below(FEATURE_NAMES);
        const char *key = tfpb_arena_printf(arena, "%s/%s", groups[name % LENGTH(groups)],
                                            parts[name / LENGTH(groups)]);
        Tensorflow__Feature *feature = tensorflow__features__mut_feature(
            arena, tensorflow__example__mut_features(arena, made), key);
        tensorflow__feature__clear(feature);
        fill_feature(arena, feature, name);
    }
    return finish_message(arena, TYPE_Example, made);
}

static span vocabulary(void) {
    tfpb_arena *arena = tfpb_arena_new();
    Tensorflow__TensorProto *tensor = tensorflow__tensor_proto__new(arena);
    tensor->dtype = TENSORFLOW__DATA_TYPE__DT_STRING;
    for (int i = 0; i < VOCABULARY_SIZE; i++) {
        ProtobufCBinaryData text = word(arena);
        tensorflow__tensor_proto__add_string_val(arena, tensor, text.data, text.len);
    }
    return finish_message(arena, TYPE_TensorProto, tensor);
}

void add_hard_workloads(workload_list *list, const char *corpus) {
    size_t first = list->count;
    add_workload(list, "mixed_graph", TYPE_GraphDef, shuffled(corpus, "graph", TYPE_GraphDef));
    add_workload(list, "mixed_step_stats", TYPE_StepStats,
                 shuffled(corpus, "step_stats", TYPE_StepStats));
    add_workload(list, "mixed_cost_graph", TYPE_CostGraphDef,
                 shuffled(corpus, "cost_graph", TYPE_CostGraphDef));
    span *stream = allocate(STREAM_LENGTH * sizeof *stream);
    for (size_t i = 0; i < STREAM_LENGTH; i++) {
        stream[i] = example();
    }
    span last = stream[STREAM_LENGTH - 1];
    workload *examples =
        add_workload(list, "mixed_examples", TYPE_Example, span_copy(last.data, last.size));
    examples->stream = stream;
    examples->stream_length = STREAM_LENGTH;
    add_workload(list, "mixed_vocabulary", TYPE_TensorProto, vocabulary());
    for (size_t i = first; i < list->count; i++) {
        list->items[i].is_hard = true;
    }
}
