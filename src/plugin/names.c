#include "plugin/names.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "plugin/pool.h"

static char *map_characters(const char *text, int (*convert)(int)) {
    char *result = format("%s", text);
    for (char *c = result; *c; c++) {
        *c = (char)convert((unsigned char)*c);
    }
    return result;
}

char *lower_case(const char *text) {
    return map_characters(text, tolower);
}

char *upper_case(const char *text) {
    return map_characters(text, toupper);
}

char *type_name_of(const char *full_name) {
    char *name = pool_array(strlen(full_name) + 1, 2);
    char *out = name;
    bool starts_word = true;
    for (const char *c = full_name; *c; c++) {
        if (*c == '.') {
            *out++ = '_';
            *out++ = '_';
        } else if (*c != '_') {
            *out++ = (char)(starts_word ? toupper((unsigned char)*c) : *c);
        }
        starts_word = *c == '.' || *c == '_';
    }
    return name;
}

char *prefix_of(const char *full_name) {
    char *name = pool_array(strlen(full_name) + 1, 2);
    char *out = name;
    bool was_upper = true;
    for (const char *c = full_name; *c; c++) {
        bool is_upper = isupper((unsigned char)*c);
        if (*c == '.' || (is_upper && !was_upper)) {
            *out++ = '_';
        }
        *out++ = (char)(*c == '.' ? '_' : tolower((unsigned char)*c));
        was_upper = is_upper || *c == '.';
    }
    return name;
}

bool is_keyword(const char *name) {
    static const char keywords[] =
        " and and_eq asm auto bitand bitor bool break case catch char class compl const const_cast"
        " continue default delete do double dynamic_cast else enum explicit extern false float for"
        " friend goto if inline int long mutable namespace new not not_eq operator or or_eq private"
        " protected public register reinterpret_cast return short signed sizeof static static_cast"
        " struct switch template this throw true try typedef typeid typename union unsigned using"
        " virtual void volatile wchar_t while xor xor_eq ";
    return strstr(keywords, format(" %s ", name)) != NULL;
}

bool is_unescaped_keyword(const char *name) {
    return strstr(" restrict typeof linux unix ", format(" %s ", name)) != NULL;
}

char *member_of(const tfpb_field *field) {
    char *name = lower_case(field->name);
    return is_keyword(name) ? format("%s_", name) : name;
}

char *state_member_of(const tfpb_field *field) {
    if (field->oneof) {
        return format("%s_case", prefix_of(field->oneof->name));
    }
    return field->state_offset
               ? format("%s_%s", field->form >= TFPB_REPEATED ? "n" : "has", member_of(field))
               : NULL;
}

static const struct {
    const char *c_type;
    const char *value_member;
} kinds[] = {
    [PROTOBUF_C_TYPE_INT32] = {"int32_t", "int32"},
    [PROTOBUF_C_TYPE_SINT32] = {"int32_t", "int32"},
    [PROTOBUF_C_TYPE_SFIXED32] = {"int32_t", "int32"},
    [PROTOBUF_C_TYPE_INT64] = {"int64_t", "int64"},
    [PROTOBUF_C_TYPE_SINT64] = {"int64_t", "int64"},
    [PROTOBUF_C_TYPE_SFIXED64] = {"int64_t", "int64"},
    [PROTOBUF_C_TYPE_UINT32] = {"uint32_t", "uint32"},
    [PROTOBUF_C_TYPE_FIXED32] = {"uint32_t", "uint32"},
    [PROTOBUF_C_TYPE_UINT64] = {"uint64_t", "uint64"},
    [PROTOBUF_C_TYPE_FIXED64] = {"uint64_t", "uint64"},
    [PROTOBUF_C_TYPE_FLOAT] = {"float", "float32"},
    [PROTOBUF_C_TYPE_DOUBLE] = {"double", "float64"},
    [PROTOBUF_C_TYPE_BOOL] = {"bool", "boolean"},
    [PROTOBUF_C_TYPE_ENUM] = {NULL, "int32"},
    [PROTOBUF_C_TYPE_STRING] = {"char", "string"},
    [PROTOBUF_C_TYPE_BYTES] = {"ProtobufCBinaryData", "bytes"},
    [PROTOBUF_C_TYPE_MESSAGE] = {NULL, "message"},
};

const char *c_type_of(const tfpb_field *field) {
    if (field->message_type || field->enum_type) {
        return type_name_of(field->message_type ? field->message_type->name
                                                : field->enum_type->name);
    }
    return kinds[field->kind].c_type;
}

const char *value_member_of(const tfpb_field *field) {
    return kinds[field->kind].value_member;
}

char *stem_of(const char *path) {
    const char *extension = strrchr(path, '.');
    bool is_proto = extension && strcmp(extension, ".proto") == 0;
    return format("%.*s", (int)(is_proto ? (size_t)(extension - path) : strlen(path)), path);
}

static int identifier_character(int c) {
    return isalnum(c) ? c : '_';
}

char *file_symbol_of(const char *path) {
    return format("%s%s__file", isalpha((unsigned char)*path) ? "" : "proto_",
                  map_characters(stem_of(path), identifier_character));
}

char *include_guard_of(const char *path) {
    return format("TFPB_%s_H", upper_case(file_symbol_of(path)));
}

char *literal_of(const char *text) {
    char *content = pool_array(strlen(text) + 1, 4);
    char *out = content;
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        bool is_plain = isprint(*c) && !strchr("\"\\?", *c);
        out += snprintf(out, 5, is_plain ? "%c" : "\\%03o", *c);
    }
    return format("\"%s\"", content);
}
