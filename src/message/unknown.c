/* The unknown fields of a whole tree. */
#include <inttypes.h>
#include <tfpb/unknown.h>

#include "core/mark.h"
#include "message/visit.h"

static bool discard(const tfpb_type *type, const void *message, tfpb_error *error) {
    (void)type;
    (void)error;
    /* The test also keeps this from writing to a constant default instance. */
    if (tfpb_has_unknown(message)) {
        ProtobufCMessage *base = (ProtobufCMessage *)message;
        uintptr_t mark = tfpb_get_mark(base);
        base->n_unknown_fields = 0;
        tfpb_set_mark(base, mark);
    }
    return true;
}

bool tfpb_unknown_discard(const tfpb_type *type, void *message, const tfpb_walk_options *options,
                          tfpb_error *error) {
    return tfpb_visit(type, message, discard, tfpb_walk_depth(options), error);
}

static bool has_none(const tfpb_type *type, const void *message, tfpb_error *error) {
    return !tfpb_keeps_unknown(message, type) ||
           tfpb_error_set(error, TFPB_ERROR_LOSSY, "unknown field %" PRIu32 " in %s",
                          ((const ProtobufCMessage *)message)->unknown_fields[0].tag, type->name);
}

bool tfpb_unknown_check_none(const tfpb_type *type, const void *message,
                             const tfpb_walk_options *options, tfpb_error *error) {
    return tfpb_visit(type, message, has_none, tfpb_walk_depth(options), error);
}
