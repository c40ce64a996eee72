#include "plugin/refusal.h"

#include <string.h>
#include <tfpb/field.h>

#include "plugin/names.h"
#include "plugin/structs.h"

static bool member_is_taken(const tfpb_field *field) {
    const char *member = member_of(field);
    for (uint32_t i = 0; i < field->owner->field_count; i++) {
        const tfpb_field *other = &field->owner->fields[i];
        if ((other != field && strcmp(member_of(other), member) == 0) ||
            (other->state_offset && strcmp(state_member_of(other), member) == 0)) {
            return true;
        }
    }
    return strcmp(member, "base") == 0;
}

static bool has_type_without_code(const request *asked, const tfpb_field *field) {
    const tfpb_file *file = tfpb_find_file(asked->schema, "google/protobuf/descriptor.proto");
    return file && (field->enum_type
                        ? tfpb_find_enum(&(tfpb_registry){&file, 1}, field->enum_type->name) != NULL
                        : field->message_type && field->message_type->file == file);
}

static const char *fault_in_field(const request *asked, const tfpb_field *field) {
    tfpb_value initial = tfpb_get(NULL, field);
    bool is_float = initial.held == TFPB_HOLDS_FLOAT32;
    if (member_is_taken(field)) {
        return "collides with another member of protoc-c's struct; rename it";
    }
    if (is_unescaped_keyword(member_of(field))) {
        return "is a C keyword or macro that protoc-c does not escape; rename it";
    }
    if (!asked->writes_structs && (is_float || initial.held == TFPB_HOLDS_FLOAT64) &&
        is_awkward_default(is_float ? initial.float32 : initial.float64, is_float)) {
        return "has a default that protoc-c would change; use --tfpb_opt=structs in place of "
               "--c_out";
    }
    if (initial.held == TFPB_HOLDS_STRING && strstr(initial.string, "\xc0\x80")) {
        return "has a default with a NUL, at which protoc-c would cut it off; use bytes";
    }
    if (has_type_without_code(asked, field)) {
        return "has a type from descriptor.proto, which tfpb does not support; use bytes";
    }
    return NULL;
}

static const char *fault_in_imports(file_list visible) {
    const char **guards = pool_array(visible.count, sizeof *guards);
    for (size_t i = 0; i < visible.count; i++) {
        const char *path = visible.items[i]->name;
        if (strcmp(path, "protobuf-c/protobuf-c.proto") == 0) {
            return format(
                "%s has options that change protoc-c's structs, which tfpb does not support", path);
        }
        guards[i] = include_guard_of(path);
        for (size_t j = 0; j < i; j++) {
            if (strcmp(guards[j], guards[i]) == 0) {
                return format("%s and %s get the same name in C; rename one",
                              visible.items[j]->name, path);
            }
        }
    }
    return NULL;
}

const char *refusal_of(const request *asked, const tfpb_file *file) {
    const char *fault = fault_in_imports(imports_of(asked, file, true));
    for (size_t i = 0; !fault && i < file->type_count; i++) {
        const tfpb_type *type = file->types[i];
        for (uint32_t j = 0; !fault && j < type->field_count; j++) {
            fault = fault_in_field(asked, &type->fields[j]);
            fault = fault ? format("%s.%s %s", type->name, type->fields[j].name, fault) : NULL;
        }
    }
    return fault ? format("%s: %s", file->name, fault) : NULL;
}
