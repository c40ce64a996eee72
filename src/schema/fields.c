/* A message's fields and oneofs, all but where they lie in its struct. */
#include <stdlib.h>
#include <tfpb/internal/encoding.h>

#include "core/utf8.h"
#include "schema/loader.h"

/* By FIELD_TYPE, from 1. */
static const ProtobufCType kinds[] = {
    PROTOBUF_C_TYPE_DOUBLE,   PROTOBUF_C_TYPE_FLOAT,   PROTOBUF_C_TYPE_INT64,
    PROTOBUF_C_TYPE_UINT64,   PROTOBUF_C_TYPE_INT32,   PROTOBUF_C_TYPE_FIXED64,
    PROTOBUF_C_TYPE_FIXED32,  PROTOBUF_C_TYPE_BOOL,    PROTOBUF_C_TYPE_STRING,
    PROTOBUF_C_TYPE_MESSAGE,  PROTOBUF_C_TYPE_MESSAGE, PROTOBUF_C_TYPE_BYTES,
    PROTOBUF_C_TYPE_UINT32,   PROTOBUF_C_TYPE_ENUM,    PROTOBUF_C_TYPE_SFIXED32,
    PROTOBUF_C_TYPE_SFIXED64, PROTOBUF_C_TYPE_SINT32,  PROTOBUF_C_TYPE_SINT64,
};

static const char *camel_case(tfpb_arena *arena, const char *name) {
    char *camel = tfpb_arena_copy(arena, name, strlen(name));
    size_t length = 0;
    for (const char *c = name; camel && *c; c++) {
        bool is_capital = c > name && c[-1] == '_' && *c >= 'a';
        camel[length] = (char)(is_capital ? *c - 'a' + 'A' : *c);
        length += *c != '_';
    }
    if (length > 0) {
        camel[length] = '\0';
    }
    return camel;
}

/* The functions named read give the field's fault, or NULL. */
static const char *read_json_name(tfpb_loader *loader, tfpb_field *field, tfpb_piece proto) {
    const char *name = tfpb_piece_string(loader->arena, proto, FIELD_JSON_NAME);
    name = name && !*name ? camel_case(loader->arena, field->name) : name;
    size_t length = 0;
    while (name && (uint8_t)name[length] >= ' ' && !strchr("\"\\\x7f", name[length])) {
        length++;
    }
    field->json_name = name;
    field->json_name_length = (uint16_t)length;
    if (!name || name[length] || length > UINT16_MAX ||
        tfpb_utf8_valid_length((const uint8_t *)name, length) != length) {
        return "has a json_name with a quote, a backslash or a control character, or one that is "
               "too long";
    }
    return NULL;
}

static const char *read_kind(tfpb_loader *loader, tfpb_field *field, tfpb_piece proto) {
    const char *name = tfpb_piece_string(loader->scratch, proto, FIELD_TYPE_NAME);
    const tfpb_declaration *named =
        name && *name == '.' ? tfpb_find_declaration(loader, name + 1) : NULL;
    int64_t type = tfpb_piece_number(proto, FIELD_TYPE, 0);
    if (type == TYPE_GROUP) {
        return "is a group, which tfpb does not support; use a message field";
    }
    if (!name || type < 1 || (size_t)type > sizeof kinds / sizeof kinds[0]) {
        return "has no valid type";
    }
    field->kind = kinds[type - 1];
    if (field->kind != PROTOBUF_C_TYPE_MESSAGE && field->kind != PROTOBUF_C_TYPE_ENUM) {
        return NULL;
    }
    if (!named) {
        loader->lacks_type = true;
        const char *fault = tfpb_arena_printf(
            loader->scratch,
            "has the type %.100s, which the set lacks; see protoc's --include_imports", name);
        return fault ? fault : "has a type that the set lacks";
    }
    field->message_type = named->type;
    field->enum_type = named->enum_type;
    return (field->kind == PROTOBUF_C_TYPE_ENUM) == !named->type
               ? NULL
               : "takes a message for an enum, or the reverse";
}

static const char *read_form(const tfpb_declaration *declared, tfpb_field *field,
                             tfpb_piece proto) {
    const tfpb_type *owner = declared->type;
    int64_t label = tfpb_piece_number(proto, FIELD_LABEL, LABEL_OPTIONAL);
    int64_t oneof = tfpb_piece_number(proto, FIELD_ONEOF, -1);
    bool holds_entries = field->message_type && field->message_type->is_map_entry;
    if (label < LABEL_OPTIONAL || label > LABEL_REPEATED ||
        (label == LABEL_REQUIRED && declared->is_proto3) ||
        (label != LABEL_OPTIONAL && (oneof >= 0 || owner->is_map_entry)) ||
        (holds_entries && label != LABEL_REPEATED)) {
        return "has a label that it cannot have there";
    }
    if (oneof >= owner->oneof_count) {
        return "is in a oneof that does not exist";
    }
    if (label == LABEL_REPEATED) {
        field->form = holds_entries ? TFPB_MAP : TFPB_REPEATED;
        field->is_packed = tfpb_kind_is_number(field->kind) &&
                           tfpb_piece_number(tfpb_piece_get(proto, FIELD_OPTIONS), OPTION_PACKED,
                                             declared->is_proto3);
    } else if (oneof >= 0) {
        field->form = TFPB_ONEOF_MEMBER;
        field->oneof = &owner->oneofs[oneof];
        ((tfpb_oneof *)field->oneof)->is_synthetic =
            tfpb_piece_number(proto, FIELD_PROTO3_OPTIONAL, 0) != 0;
    } else if (label == LABEL_REQUIRED || owner->is_map_entry) {
        field->form = owner->is_map_entry ? TFPB_ENTRY_PART : TFPB_REQUIRED;
    } else {
        field->form = declared->is_proto3 && !field->message_type ? TFPB_IMPLICIT : TFPB_OPTIONAL;
    }
    return NULL;
}

static const char *read_field(tfpb_loader *loader, const tfpb_declaration *declared,
                              tfpb_field *field, tfpb_piece proto) {
    tfpb_type *owner = (tfpb_type *)declared->type;
    int64_t number = tfpb_piece_number(proto, FIELD_NUMBER, 0);
    const char *fault =
        number < 1 || number > TFPB_MAX_FIELD_NUMBER ? "has no number from 1 to 2^29 - 1" : NULL;
    fault = fault ? fault : read_json_name(loader, field, proto);
    fault = fault ? fault : read_kind(loader, field, proto);
    fault = fault ? fault : read_form(declared, field, proto);
    field->owner = owner;
    field->number = (uint32_t)number;
    field->name_length = (uint16_t)strlen(field->name);
    field->checks_utf8 = declared->is_proto3 && field->kind == PROTOBUF_C_TYPE_STRING;
    if (!fault && field->form == TFPB_REQUIRED) {
        field->required_bit = owner->required_bits + 1;
        owner->required_bits |= field->required_bit;
        return field->required_bit ? NULL : "is past the limit of 64 required fields in a message";
    }
    return fault;
}

static int compare_numbers(const void *left, const void *right) {
    return ((const tfpb_field *)left)->number < ((const tfpb_field *)right)->number ? -1 : 1;
}

static bool is_valid_entry(const tfpb_type *type) {
    if (type->field_count != 2 || type->oneof_count != 0 || type->fields[1].number != 2) {
        return false;
    }
    ProtobufCType key = type->fields[0].kind;
    return key < PROTOBUF_C_TYPE_FLOAT || key == PROTOBUF_C_TYPE_BOOL ||
           key == PROTOBUF_C_TYPE_STRING;
}

static bool build_oneofs(tfpb_loader *loader, tfpb_type *type, tfpb_piece message) {
    tfpb_oneof *oneofs =
        tfpb_loader_array(loader, tfpb_piece_count(message, MESSAGE_ONEOF), sizeof *oneofs);
    type->oneofs = oneofs;
    FOR_EACH_PIECE(proto, message, MESSAGE_ONEOF) {
        const char *name = oneofs ? tfpb_declared_name(loader, proto, type->name, "a oneof") : NULL;
        if (!name) {
            return false;
        }
        oneofs[type->oneof_count++] = (tfpb_oneof){.name = name, .owner = type};
    }
    return oneofs != NULL;
}

static bool build_reserved_names(tfpb_loader *loader, tfpb_type *type, tfpb_piece message) {
    const char **names = tfpb_loader_array(
        loader, tfpb_piece_count(message, MESSAGE_RESERVED_NAME) + 1, sizeof *names);
    FOR_EACH_PIECE(name, message, MESSAGE_RESERVED_NAME) {
        type->reserved_names = type->reserved_names ? type->reserved_names : names;
        if (!names || !(*names++ = tfpb_arena_copy(loader->arena, name.data, name.size))) {
            return tfpb_refuse(loader, NULL, NULL);
        }
    }
    return names != NULL;
}

bool tfpb_build_fields(tfpb_loader *loader, const tfpb_declaration *declared) {
    tfpb_type *type = (tfpb_type *)declared->type;
    size_t count = tfpb_piece_count(declared->proto, MESSAGE_FIELD);
    if (count > UINT16_MAX) {
        return tfpb_refuse(loader, type->name, "has more fields than the limit of 65535");
    }
    tfpb_field *fields = tfpb_loader_array(loader, count, sizeof *fields);
    if (!fields || !build_oneofs(loader, type, declared->proto) ||
        !build_reserved_names(loader, type, declared->proto)) {
        return false;
    }
    type->fields = fields;
    FOR_EACH_PIECE(proto, declared->proto, MESSAGE_FIELD) {
        tfpb_field *field = &fields[type->field_count++];
        if (!(field->name = tfpb_declared_name(loader, proto, type->name, "a field"))) {
            return false;
        }
        const char *fault = read_field(loader, declared, field, proto);
        if (fault) {
            return tfpb_refuse_field(loader, field, fault);
        }
    }
    qsort(fields, count, sizeof *fields, compare_numbers);
    for (uint32_t i = 0; i < count; i++) {
        fields[i].index = i;
        if (i > 0 && fields[i - 1].number == fields[i].number) {
            return tfpb_refuse_field(loader, &fields[i], "has the number of another field");
        }
    }
    return !type->is_map_entry || is_valid_entry(type) ||
           tfpb_refuse(loader, type->name, "is not a valid entry of a map");
}
