#include "format/path/names.h"

/* A member of a oneof has no slot of its own to read. */
static bool is_single(const tfpb_field *field, ProtobufCType kind) {
    return field && field->kind == kind && !tfpb_is_list_or_map(field) &&
           field->form != TFPB_ONEOF_MEMBER;
}

static const tfpb_field *find_name(const tfpb_type *type) {
    const tfpb_field *field = tfpb_find_field(type, "name");
    return is_single(field, PROTOBUF_C_TYPE_STRING) ? field : NULL;
}

static bool stands_for_name(const tfpb_field *field) {
    const char *last_word = strrchr(field->name, '_');
    return is_single(field, PROTOBUF_C_TYPE_STRING) &&
           (last_word ? strcmp(last_word, "_name") == 0
                      : strcmp(field->name, "device") == 0 || strcmp(field->name, "tag") == 0);
}

tfpb_naming tfpb_naming_of(const tfpb_field *list) {
    const tfpb_type *type = list->message_type;
    if (!type || type->field_count == 0) {
        return (tfpb_naming){0};
    }
    if (find_name(type)) {
        return (tfpb_naming){.name = find_name(type)};
    }
    /* A FunctionDef has its name there. */
    const tfpb_field *signature = tfpb_find_field(type, "signature");
    if (is_single(signature, PROTOBUF_C_TYPE_MESSAGE) && find_name(signature->message_type)) {
        return (tfpb_naming){.name = find_name(signature->message_type), .via = signature};
    }
    return (tfpb_naming){.name = stands_for_name(type->fields) ? type->fields : NULL};
}
