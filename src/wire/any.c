#include <google/protobuf/any.tfpb.h>

#include "core/checks.h"

bool tfpb_any_pack(tfpb_arena *arena, Google__Protobuf__Any *any, const tfpb_type *type,
                   const void *message, tfpb_error *error) {
    if (!tfpb_check_message(&google__protobuf__any__type, any, error)) {
        return false;
    }
    tfpb_error own;
    error = error ? error : &own;
    ProtobufCBinaryData bytes = tfpb_serialize_canonical(arena, type, message, error);
    char *url = bytes.data ? tfpb_arena_printf(arena, "type.googleapis.com/%s", type->name) : NULL;
    if (!url) {
        if (bytes.data) {
            tfpb_fail(error, TFPB_ERROR_MEMORY);
        }
        return tfpb_mark_failure(arena, any, error);
    }
    any->type_url = url;
    any->value = bytes;
    return true;
}

const char *tfpb_any_type_name(const Google__Protobuf__Any *any) {
    const char *slash = strrchr(google__protobuf__any__get_type_url(any), '/');
    return slash ? slash + 1 : "";
}

bool tfpb_any_is(const Google__Protobuf__Any *any, const tfpb_type *type) {
    return type && strcmp(tfpb_any_type_name(any), type->name) == 0;
}

void *tfpb_any_unpack(tfpb_arena *arena, const Google__Protobuf__Any *any, const tfpb_type *type,
                      tfpb_error *error) {
    if (!tfpb_check_message(&google__protobuf__any__type, any, error)) {
        return NULL;
    }
    if (type && !tfpb_any_is(any, type)) {
        tfpb_error_set(error, TFPB_ERROR_TYPE, "the Any holds \"%s\", not a %s",
                       google__protobuf__any__get_type_url(any), type->name);
        return NULL;
    }
    return tfpb_parse(arena, type, any->value.data, any->value.len, NULL, error);
}
