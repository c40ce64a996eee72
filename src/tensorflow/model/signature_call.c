/* What a caller needs before it runs a signature. */
#include <tfpb/signature.h>

#include "tensorflow/failure.h"

/* Descriptions nest no deeper than TFPB_DEFAULT_DEPTH. */
static size_t count_dense(const tfpb_port *ports, size_t count) {
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += ports[i].encoding == TFPB_DENSE
                     ? 1
                     : count_dense(ports[i].components, ports[i].component_count);
    }
    return total;
}

/* Returns the next free place, or NULL if the arena ran out. */
static tfpb_port *add_dense(tfpb_arena *arena, const char *outer, const tfpb_port *ports,
                            size_t count, tfpb_port *next) {
    for (size_t i = 0; next && i < count; i++) {
        const tfpb_port *port = &ports[i];
        const char *key = outer ? tfpb_arena_printf(arena, "%s/%s", outer, port->key) : port->key;
        if (!key) {
            return NULL;
        }
        if (port->encoding == TFPB_DENSE) {
            *next = *port;
            next++->key = key;
        } else {
            next = add_dense(arena, key, port->components, port->component_count, next);
        }
    }
    return next;
}

static bool flatten(tfpb_arena *arena, const tfpb_port **ports, size_t *count) {
    size_t dense_count = count_dense(*ports, *count);
    tfpb_port *dense = tfpb_arena_alloc_array(arena, dense_count, sizeof *dense);
    bool is_made = add_dense(arena, NULL, *ports, *count, dense) != NULL;
    *ports = dense;
    *count = dense_count;
    return is_made;
}

const tfpb_signature *tfpb_signature_flatten(tfpb_arena *arena, const tfpb_signature *signature,
                                             tfpb_error *error) {
    if (!signature) {
        fail_null(error, "the signature");
        return NULL;
    }
    tfpb_signature *flat = new_array(arena, 1, sizeof *flat, error);
    if (!flat) {
        return NULL;
    }
    *flat = *signature;
    if (!flatten(arena, &flat->inputs, &flat->input_count) ||
        !flatten(arena, &flat->outputs, &flat->output_count)) {
        fail_memory(error);
        return NULL;
    }
    tfpb_error_clear(error);
    return flat;
}

static bool suits(const tfpb_port *port, tfpb_shape shape) {
    /* Signatures that were written by hand often leave the shape out. */
    if (port->shape.rank == TFPB_UNKNOWN || (port->proto && !port->proto->tensor_shape)) {
        return true;
    }
    bool is_same = shape.rank == port->shape.rank;
    for (int i = 0; is_same && i < shape.rank; i++) {
        is_same = port->shape.dims[i] == TFPB_UNKNOWN || port->shape.dims[i] == shape.dims[i];
    }
    return is_same;
}

bool tfpb_port_check(const tfpb_port *port, tfpb_dtype dtype, tfpb_shape shape, tfpb_error *error) {
    if (!port) {
        return fail_null(error, "the input");
    }
    if (dtype != tfpb_dtype_base(port->dtype)) {
        return tfpb_error_set(error, TFPB_ERROR_TYPE, "input \"%s\" must be %s, not %s", port->key,
                              tfpb_dtype_name(tfpb_dtype_base(port->dtype)),
                              tfpb_dtype_name(dtype));
    }
    if (!tfpb_shape_count(shape, NULL, error)) {
        return tfpb_error_prefix(error, "input \"%s\": ", port->key);
    }
    if (suits(port, shape)) {
        return true;
    }
    tfpb_arena *scratch = tfpb_arena_new();
    const char *wanted = tfpb_shape_text(scratch, port->shape);
    const char *given = tfpb_shape_text(scratch, shape);
    tfpb_error_set(error, TFPB_ERROR_ARGUMENT, "input \"%s\" must have the shape %s, not %s",
                   port->key, wanted ? wanted : "that it lists", given ? given : "another");
    tfpb_arena_free(scratch);
    return false;
}
