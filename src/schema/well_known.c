/* Google's types that text format or JSON treat in a way of their own, trusting their fields. */
#include <string.h>

#include "schema/loader.h"

#define SCOPE "google.protobuf."

static const struct {
    const char *name;
    tfpb_well_known kind;
    const char *fields; /* from number 1: a letter for the form, and the kind */
} types[] = {
    {"Any", TFPB_WELL_KNOWN_ANY, "i string i bytes "},
    {"Timestamp", TFPB_WELL_KNOWN_TIMESTAMP, "i int64 i int32 "},
    {"Duration", TFPB_WELL_KNOWN_DURATION, "i int64 i int32 "},
    {"FieldMask", TFPB_WELL_KNOWN_FIELD_MASK, "r string "},
    {"Struct", TFPB_WELL_KNOWN_STRUCT, "m message "},
    {"ListValue", TFPB_WELL_KNOWN_LIST_VALUE, "r message "},
    {"Value", TFPB_WELL_KNOWN_VALUE, "o enum o double o string o bool o message o message "},
    {"DoubleValue", TFPB_WELL_KNOWN_WRAPPER, "i double "},
    {"FloatValue", TFPB_WELL_KNOWN_WRAPPER, "i float "},
    {"Int64Value", TFPB_WELL_KNOWN_WRAPPER, "i int64 "},
    {"UInt64Value", TFPB_WELL_KNOWN_WRAPPER, "i uint64 "},
    {"Int32Value", TFPB_WELL_KNOWN_WRAPPER, "i int32 "},
    {"UInt32Value", TFPB_WELL_KNOWN_WRAPPER, "i uint32 "},
    {"BoolValue", TFPB_WELL_KNOWN_WRAPPER, "i bool "},
    {"StringValue", TFPB_WELL_KNOWN_WRAPPER, "i string "},
    {"BytesValue", TFPB_WELL_KNOWN_WRAPPER, "i bytes "},
};

static bool has_fields(const tfpb_type *type, const char *expected) {
    static const char letters[TFPB_MAP + 1] = {
        [TFPB_IMPLICIT] = 'i', [TFPB_ONEOF_MEMBER] = 'o', [TFPB_REPEATED] = 'r', [TFPB_MAP] = 'm'};
    for (uint32_t i = 0; i < type->field_count; i++) {
        const tfpb_field *field = &type->fields[i];
        const char *kind = tfpb_kind_name(field->kind);
        if (field->number != i + 1 || !*expected || *expected != letters[field->form] ||
            strncmp(expected + 2, kind, strlen(kind)) != 0) {
            return false;
        }
        expected += strlen(kind) + 3;
    }
    return !*expected && type->oneof_count <= 1;
}

bool tfpb_build_well_known(tfpb_loader *loader, const tfpb_declaration *declared) {
    tfpb_type *type = (tfpb_type *)declared->type;
    bool is_googles = strncmp(type->name, SCOPE, strlen(SCOPE)) == 0;
    for (size_t i = 0; is_googles && i < sizeof types / sizeof types[0]; i++) {
        if (strcmp(type->name + strlen(SCOPE), types[i].name) == 0) {
            type->well_known = types[i].kind;
            return has_fields(type, types[i].fields) ||
                   tfpb_refuse(loader, type->name, "does not have the fields that Google gives it");
        }
    }
    return true;
}
