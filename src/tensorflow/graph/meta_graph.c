#include "tensorflow/graph/meta_graph.h"

#include <tensorflow/core/framework/variable.tfpb.h>
#include <tensorflow/core/protobuf/control_flow.tfpb.h>
#include <tensorflow/core/protobuf/queue_runner.tfpb.h>

#include "tensorflow/failure.h"
#include "tensorflow/held_messages.h"

/* Each of their strings names a node or a tensor, but for a `context_name`. */
static const tfpb_type *const naming_types[] = {
    &tensorflow__tensor_info__type,
    &tensorflow__tensor_info__coo_sparse__type,
    &tensorflow__saver_def__type,
    &tensorflow__saved_constant__type,
    &tensorflow__collection_def__node_list__type,
    &tensorflow__variable_def__type,
    &tensorflow__queue_runner_def__type,
    &tensorflow__cond_context_def__type,
    &tensorflow__while_context_def__type,
    &tensorflow__values_def__type,
    &tensorflow__values_def__external_values_entry__type,
};

/* The collections whose elements are serialized messages, as TensorFlow's Python registers them. */
static const struct {
    const char *key;
    const tfpb_type *type;
} packed_collections[] = {
    {"variables", &tensorflow__variable_def__type},
    {"trainable_variables", &tensorflow__variable_def__type},
    {"local_variables", &tensorflow__variable_def__type},
    {"metric_variables", &tensorflow__variable_def__type},
    {"model_variables", &tensorflow__variable_def__type},
    {"moving_average_variables", &tensorflow__variable_def__type},
    {"global_step", &tensorflow__variable_def__type},
    {"savers", &tensorflow__saver_def__type},
    {"queue_runners", &tensorflow__queue_runner_def__type},
    {"cond_context", &tensorflow__cond_context_def__type},
    {"while_context", &tensorflow__while_context_def__type},
    {"saved_model_assets", &tensorflow__asset_file_def__type},
};

typedef struct walk {
    tfpb_name_visitor visitor;
    size_t changes;
} walk;

static bool holds_names(const tfpb_field *field) {
    for (size_t i = 0; i < LENGTH_OF(naming_types); i++) {
        if (field->owner == naming_types[i]) {
            return field->kind == PROTOBUF_C_TYPE_STRING &&
                   strcmp(field->name, "context_name") != 0;
        }
    }
    return false;
}

static bool visit_strings(walk *state, void *message, const tfpb_field *field) {
    const tfpb_name_visitor *visitor = &state->visitor;
    bool is_list = field->form == TFPB_REPEATED;
    size_t count = is_list ? tfpb_list_count(message, field) : 1;
    for (size_t i = 0; i < count; i++) {
        const char *name =
            is_list ? tfpb_list_get_pointer(message, field, i) : tfpb_get(message, field).string;
        tfpb_value other = tfpb_string_value(visitor->visit(visitor->context, name));
        if (other.string && !(is_list ? tfpb_list_set(visitor->arena, message, field, i, other)
                                      : tfpb_set(visitor->arena, message, field, other))) {
            return fail_memory(visitor->error);
        }
        state->changes += other.string != NULL;
    }
    return tfpb_arena_ok(visitor->scratch) || fail_memory(visitor->error);
}

static bool visit_message(walk *state, const tfpb_type *type, void *message, int depth) {
    if (depth > TFPB_MAX_DEPTH) {
        return tfpb_error_set(state->visitor.error, TFPB_ERROR_DEPTH,
                              "the meta graph nests more than %d deep", TFPB_MAX_DEPTH);
    }
    bool ok = true;
    for (const tfpb_field *field = NULL;
         ok && message && (field = tfpb_next_set_field(type, message, field));) {
        const tfpb_type *inner = field->message_type;
        if (!inner || inner == &tensorflow__graph_def__type) {
            ok = !holds_names(field) || visit_strings(state, message, field);
            continue;
        }
        size_t count = 0;
        const void *const *held = held_messages(message, field, &count);
        for (size_t i = 0; ok && i < count; i++) {
            ok = visit_message(state, inner, (void *)held[i], depth + 1);
        }
    }
    return ok;
}

/* Stores the message's new bytes if it has changed, and otherwise NULL. One that does not parse is
 * left alone, as TensorFlow's loader leaves it. */
static bool visit_packed(tfpb_name_visitor visitor, const tfpb_type *type,
                         ProtobufCBinaryData *bytes) {
    visitor.arena = visitor.scratch;
    walk state = {visitor, 0};
    void *message = tfpb_parse(visitor.scratch, type, bytes->data, bytes->len, NULL, NULL);
    bool ok = visit_message(&state, type, message, 0);
    *bytes = ok && state.changes > 0
                 ? tfpb_serialize(visitor.scratch, type, message, NULL, visitor.error)
                 : (ProtobufCBinaryData){0};
    return tfpb_arena_ok(visitor.scratch) ? ok && (bytes->data || state.changes == 0)
                                          : fail_memory(visitor.error);
}

static bool visit_collection(const tfpb_name_visitor *visitor,
                             const Tensorflow__CollectionDef *collection, const tfpb_type *type) {
    Tensorflow__CollectionDef__BytesList *list =
        (void *)tensorflow__collection_def__get_bytes_list(collection);
    for (size_t i = 0; i < list->n_value; i++) {
        ProtobufCBinaryData bytes = list->value[i];
        if (!visit_packed(*visitor, type, &bytes)) {
            return false;
        }
        if (bytes.data && !tensorflow__collection_def__bytes_list__set_value(
                              visitor->arena, list, i, bytes.data, bytes.len)) {
            return fail_memory(visitor->error);
        }
    }
    const Tensorflow__CollectionDef__AnyList *anys =
        tensorflow__collection_def__get_any_list(collection);
    for (size_t i = 0; i < anys->n_value; i++) {
        ProtobufCBinaryData bytes = google__protobuf__any__get_value(anys->value[i]);
        if (!visit_packed(*visitor, type, &bytes)) {
            return false;
        }
        if (bytes.data && !google__protobuf__any__set_value(visitor->arena, anys->value[i],
                                                            bytes.data, bytes.len)) {
            return fail_memory(visitor->error);
        }
    }
    return true;
}

bool tfpb_visit_outer_names(Tensorflow__MetaGraphDef *meta, const tfpb_name_visitor *visitor) {
    bool ok = visit_message(&(walk){*visitor, 0}, &tensorflow__meta_graph_def__type, meta, 0);
    for (size_t i = 0; ok && meta && i < LENGTH_OF(packed_collections); i++) {
        ok = visit_collection(
            visitor,
            tensorflow__meta_graph_def__get_collection_def(meta, packed_collections[i].key),
            packed_collections[i].type);
    }
    return ok;
}

bool tfpb_visit_outputs(Tensorflow__MetaGraphDef *meta, const tfpb_name_visitor *visitor) {
    walk state = {*visitor, 0};
    bool ok = true;
    for (size_t i = 0; meta && i < meta->n_signature_def; i++) {
        const Tensorflow__SignatureDef *signature =
            tensorflow__meta_graph_def__signature_def_entry__get_value(meta->signature_def[i]);
        for (size_t j = 0; ok && j < signature->n_outputs; j++) {
            ok = visit_message(&state, &tensorflow__signature_def__outputs_entry__type,
                               signature->outputs[j], 0);
        }
    }
    return ok;
}
