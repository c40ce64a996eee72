#include "plugin/refusal.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "plugin/names.h"
#include "plugin/pool.h"

#define GOOGLE_SCOPE ".google.protobuf."

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static bool needs_json_escapes(const char *name) {
    while (*name && !iscntrl((unsigned char)*name) && !strchr("\"\\", *name)) {
        name++;
    }
    return *name != '\0';
}

/* protoc-c prints a default with too few digits to tell all values apart, as a C literal. */
static bool loses_default(const field_proto *field) {
    bool is_float = field->type == FIELD_TYPE(FLOAT);
    if (!field->default_value || (!is_float && field->type != FIELD_TYPE(DOUBLE))) {
        return false;
    }
    double value =
        is_float ? strtof(field->default_value, NULL) : strtod(field->default_value, NULL);
    const char *literal = format("%.*g", is_float ? FLT_DIG : DBL_DIG, value);
    double kept = is_float ? strtof(literal, NULL) : strtod(literal, NULL);
    return !isfinite(value) || kept != value || strcmp(literal, "-0") == 0;
}

static bool is_within(const char *name, const char *outer) {
    return strcmp(name, outer) == 0 || starts_with(name, format("%s.", outer));
}

static bool is_declared_in(const file_proto *file, const char *type_name) {
    const char *name = type_name + strlen(GOOGLE_SCOPE);
    bool is_found = false;
    for (size_t i = 0; i < file->n_message_type; i++) {
        is_found = is_found || is_within(name, file->message_type[i]->name);
    }
    for (size_t i = 0; i < file->n_enum_type; i++) {
        is_found = is_found || is_within(name, file->enum_type[i]->name);
    }
    return is_found;
}

static bool has_type_without_code(const plugin_request *request, const field_proto *field) {
    bool is_googles = field->type_name && starts_with(field->type_name, GOOGLE_SCOPE);
    for (size_t i = 0; is_googles && i < request->n_proto_file; i++) {
        if (!has_code(request->proto_file[i]->name)) {
            return is_declared_in(request->proto_file[i], field->type_name);
        }
    }
    return false;
}

static bool member_is_taken(const message_model *message, const field_model *field) {
    for (size_t i = 0; i < message->proto->n_field; i++) {
        const field_model *other = &message->fields[i];
        if ((other != field && strcmp(other->member, field->member) == 0) ||
            (other->state_member && strcmp(other->state_member, field->member) == 0)) {
            return true;
        }
    }
    return strcmp(field->member, "base") == 0;
}

static const char *fault_in_field(const plugin_request *request, const message_model *message,
                                  const field_model *field) {
    const field_proto *proto = field->proto;
    if (proto->type == FIELD_TYPE(GROUP)) {
        return "is a group, which tfpb does not support; use a message field";
    }
    if (proto->label == FIELD_LABEL(REQUIRED)) {
        return "is required, which tfpb does not support; make it optional";
    }
    if (proto->json_name && needs_json_escapes(proto->json_name)) {
        return "has a json_name with a quote, a backslash or a control character";
    }
    if (member_is_taken(message, field)) {
        return "collides with another member of protoc-c's struct; rename it";
    }
    if (strcmp(field->member, "restrict") == 0) {
        return "is a C keyword that protoc-c does not escape; rename it";
    }
    if (loses_default(proto)) {
        return "has a default that protoc-c would change: it keeps 6 digits of a float and 15 of "
               "a double, and no inf, nan or -0";
    }
    if (has_type_without_code(request, proto)) {
        return "has a type from descriptor.proto, which tfpb does not support; use bytes";
    }
    return NULL;
}

/* Those that declare options are harmless. */
static const char *fault_in_extensions(const char *scope, field_proto *const *extensions,
                                       size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!starts_with(extensions[i]->extendee, GOOGLE_SCOPE)) {
            return format("%s is an extension, which tfpb does not support; use an Any field",
                          full_name_of(scope, extensions[i]->name));
        }
    }
    return NULL;
}

static const char *fault_in_message(const plugin_request *request, const message_model *message) {
    for (size_t i = 0; i < message->proto->n_field; i++) {
        const char *fault = fault_in_field(request, message, &message->fields[i]);
        if (fault) {
            return format("%s.%s %s", message->name, message->fields[i].proto->name, fault);
        }
    }
    return fault_in_extensions(message->name, message->proto->extension,
                               message->proto->n_extension);
}

static const char *fault_in_imports(const file_model *file) {
    const char **guards = pool_array(file->visible_count, sizeof *guards);
    for (size_t i = 0; i < file->visible_count; i++) {
        const char *path = file->visible[i];
        if (strcmp(path, "protobuf-c/protobuf-c.proto") == 0) {
            return format(
                "%s has options that change protoc-c's structs, which tfpb does not support", path);
        }
        guards[i] = include_guard_of(path);
        for (size_t j = 0; j < i; j++) {
            if (strcmp(guards[j], guards[i]) == 0) {
                return format("%s and %s get the same name in C; rename one", file->visible[j],
                              path);
            }
        }
    }
    return NULL;
}

const char *refusal_of(const plugin_request *request, const file_model *file) {
    const file_proto *proto = file->proto;
    const char *fault = fault_in_imports(file);
    if (proto->syntax && !starts_with(proto->syntax, "proto")) {
        fault = format("%s is a syntax that tfpb does not support; use proto3", proto->syntax);
    }
    for (size_t i = 0; !fault && i < file->message_count; i++) {
        fault = fault_in_message(request, &file->messages[i]);
    }
    if (!fault) {
        fault = fault_in_extensions(file->package, proto->extension, proto->n_extension);
    }
    return fault ? format("%s: %s", proto->name, fault) : NULL;
}
