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

char *full_name_of(const char *scope, const char *name) {
    return format("%s%s%s", scope, *scope ? "." : "", name);
}

char *type_name_of(const char *full_name) {
    char *name = pool_array(strlen(full_name) + 1, 2);
    char *out = name;
    bool starts_word = true;
    for (const char *c = full_name + (*full_name == '.'); *c; c++) {
        if (*c == '.') {
            out = stpcpy(out, "__");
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
    for (const char *c = full_name + (*full_name == '.'); *c; c++) {
        bool is_upper = isupper((unsigned char)*c);
        if (*c == '.' || (is_upper && !was_upper)) {
            *out++ = '_';
        }
        *out++ = (char)(*c == '.' ? '_' : tolower((unsigned char)*c));
        was_upper = is_upper || *c == '.';
    }
    return name;
}

char *member_name_of(const char *field_name) {
    /* The keywords and operator names of C++98. */
    static const char keywords[] =
        " and and_eq asm auto bitand bitor bool break case catch char class compl const const_cast"
        " continue default delete do double dynamic_cast else enum explicit extern false float for"
        " friend goto if inline int long mutable namespace new not not_eq operator or or_eq private"
        " protected public register reinterpret_cast return short signed sizeof static static_cast"
        " struct switch template this throw true try typedef typeid typename union unsigned using"
        " virtual void volatile wchar_t while xor xor_eq ";
    char *name = lower_case(field_name);
    return strstr(keywords, format(" %s ", name)) ? format("%s_", name) : name;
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
