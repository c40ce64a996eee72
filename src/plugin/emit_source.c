/* The tables. */
#include <stdlib.h>
#include <string.h>

#include "plugin/emit.h"
#include "plugin/names.h"
#include "plugin/pool.h"

static const char *truth(bool value) {
    return value ? "true" : "false";
}

/* A member of a struct's initialiser, left out where its value is NULL. */
static void emit_member(printer *out, const char *member, const char *value) {
    if (value) {
        fprintf(out->stream, "        .%s = %s,\n", member, value);
    }
}

static void emit_enum(printer *out, const enum_model *model) {
    const enum_proto *proto = model->proto;
    set_subject(out, model->name);
    print(out, "static const tfpb_enum_value $prefix$__enum_values[] = {\n");
    bool *is_done = pool_array(proto->n_value, sizeof *is_done);
    for (size_t done = 0; done < proto->n_value; done++) {
        size_t least = SIZE_MAX;
        for (size_t i = 0; i < proto->n_value; i++) {
            if (!is_done[i] &&
                (least == SIZE_MAX || proto->value[i]->number < proto->value[least]->number)) {
                least = i;
            }
        }
        is_done[least] = true;
        const char *name = proto->value[least]->name;
        fprintf(out->stream, "    {\"%s\", %zu, %d},\n", name, strlen(name),
                proto->value[least]->number);
    }
    set_number(out, "count", (long long)proto->n_value);
    set_number(out, "default", proto->value[0]->number);
    set(out, "is_null", truth(strcmp(model->name, "google.protobuf.NullValue") == 0));
    print(out, "};\n\n"
               "const tfpb_enum $prefix$__enum = {\n"
               "    \"$name$\", $prefix$__enum_values, $count$, $default$, $is_null$};\n\n");
}

static void emit_oneofs(printer *out, const message_model *message) {
    print(out, "const tfpb_oneof $prefix$__oneofs[] = {\n");
    for (size_t i = 0; i < message->proto->n_oneof_decl; i++) {
        const oneof_model *oneof = &message->oneofs[i];
        set(out, "oneof", oneof->name);
        set(out, "case", oneof->prefix);
        set(out, "member", oneof->widest_member);
        set(out, "is_synthetic", truth(oneof->is_synthetic));
        print(out, "    {\"$oneof$\", &$prefix$__type, offsetof($Type$, $case$_case),\n"
                   "     offsetof($Type$, $member$), sizeof $prefix$__default_instance.$member$,\n"
                   "     $is_synthetic$},\n");
    }
    print(out, "};\n\n");
}

static const char *offset_of(printer *out, const char *member) {
    return member ? expand(out, format("offsetof($Type$, %s)", member)) : NULL;
}

static void emit_field(printer *out, const message_model *message, const field_model *field) {
    static const char *const forms[] = {
        [TFPB_IMPLICIT] = "TFPB_IMPLICIT",         [TFPB_OPTIONAL] = "TFPB_OPTIONAL",
        [TFPB_ONEOF_MEMBER] = "TFPB_ONEOF_MEMBER", [TFPB_ENTRY_PART] = "TFPB_ENTRY_PART",
        [TFPB_REPEATED] = "TFPB_REPEATED",         [TFPB_MAP] = "TFPB_MAP",
    };
    const field_proto *proto = field->proto;
    const char *json_name = proto->json_name ? proto->json_name : proto->name;
    print(out, "    {\n");
    emit_member(out, "name", literal_of(proto->name));
    emit_member(out, "json_name", literal_of(json_name));
    emit_member(out, "owner", expand(out, "&$prefix$__type"));
    if (is_message(field)) {
        emit_member(out, "message_type", format("&%s__type", prefix_of(proto->type_name)));
    } else if (proto->type == FIELD_TYPE(ENUM)) {
        emit_member(out, "enum_type", format("&%s__enum", prefix_of(proto->type_name)));
    }
    if (field->oneof) {
        emit_member(out, "oneof",
                    expand(out, format("&$prefix$__oneofs[%td]", field->oneof - message->oneofs)));
    }
    emit_member(out, "number", format("%d", proto->number));
    emit_member(out, "offset", offset_of(out, field->member));
    emit_member(out, "state_offset", offset_of(out, field->state_member));
    emit_member(out, "kind", format("PROTOBUF_C_TYPE_%s", field->kind));
    emit_member(out, "form", forms[field->form]);
    emit_member(out, "name_length", format("%zu", strlen(proto->name)));
    emit_member(out, "json_name_length", format("%zu", strlen(json_name)));
    emit_member(out, "is_packed", field->is_packed ? "true" : NULL);
    emit_member(out, "checks_utf8", field->checks_utf8 ? "true" : NULL);
    print(out, "    },\n");
}

static const char *well_known_kind(const file_model *file, const char *name) {
    static const char *const kinds[][2] = {
        {"google.protobuf.Any", "ANY"},           {"google.protobuf.Timestamp", "TIMESTAMP"},
        {"google.protobuf.Duration", "DURATION"}, {"google.protobuf.FieldMask", "FIELD_MASK"},
        {"google.protobuf.Struct", "STRUCT"},     {"google.protobuf.ListValue", "LIST_VALUE"},
        {"google.protobuf.Value", "VALUE"},
    };
    for (size_t i = 0; i < sizeof kinds / sizeof kinds[0]; i++) {
        if (strcmp(name, kinds[i][0]) == 0) {
            return kinds[i][1];
        }
    }
    return strcmp(file->proto->name, "google/protobuf/wrappers.proto") == 0 ? "WRAPPER" : NULL;
}

static void emit_type(printer *out, const file_model *file, const message_model *message) {
    const message_proto *proto = message->proto;
    print(out, "const tfpb_type $prefix$__type = {\n"
               "    .name = \"$name$\",\n"
               "    .descriptor = &$prefix$__descriptor,\n"
               "    .file = &$file$,\n"
               "    .default_instance = &$prefix$__default_instance,\n"
               "    .size = sizeof($Type$),\n");
    if (proto->n_field > 0) {
        set_number(out, "count", (long long)proto->n_field);
        print(out, "    .fields = $prefix$__fields,\n    .field_count = $count$,\n");
    }
    if (proto->n_oneof_decl > 0) {
        set_number(out, "count", (long long)proto->n_oneof_decl);
        print(out, "    .oneofs = $prefix$__oneofs,\n    .oneof_count = $count$,\n");
    }
    if (proto->n_reserved_name > 0) {
        print(out, "    .reserved_names = (const char *const[]){");
        for (size_t i = 0; i < proto->n_reserved_name; i++) {
            fprintf(out->stream, "%s, ", literal_of(proto->reserved_name[i]));
        }
        print(out, "NULL},\n");
    }
    const char *well_known = well_known_kind(file, message->name);
    if (well_known) {
        fprintf(out->stream, "    .well_known = TFPB_WELL_KNOWN_%s,\n", well_known);
        print(out, strcmp(well_known, "ANY") == 0 ? "    .payload_types = &tfpb_schema,\n" : "");
    }
    print(out, message->is_map_entry ? "    .is_map_entry = true,\n" : "");
    print(out, "    .steps = {$prefix$__step_parse, $prefix$__step_write,\n"
               "              $prefix$__step_measure, $prefix$__step_clone,\n"
               "              $prefix$__step_absorb, $prefix$__step_equal,\n"
               "              $prefix$__step_hash},\n"
               "};\n\n");
}

static void emit_message(printer *out, const file_model *file, const message_model *message) {
    set_subject(out, message->name);
    print(out, "/* ---- $name$ ---- */\n\n"
               "static const $Type$ $prefix$__default_instance = $PREFIX$__INIT;\n\n");
    if (message->proto->n_oneof_decl > 0) {
        emit_oneofs(out, message);
    }
    if (message->proto->n_field > 0) {
        print(out, "const tfpb_field $prefix$__fields[] = {\n");
        for (size_t i = 0; i < message->proto->n_field; i++) {
            emit_field(out, message, &message->fields[i]);
        }
        print(out, "};\n\n");
    }
    emit_steps(out, message);
    emit_type(out, file, message);
}

static void emit_descriptor(printer *out, const file_proto *proto) {
    file_proto bare = *proto;
    bare.source_code_info = NULL;
    uint8_t *bytes = pool_array(protobuf_c_message_get_packed_size(&bare.base), 1);
    size_t size = protobuf_c_message_pack(&bare.base, bytes);
    print(out, "static const uint8_t descriptor[] = {");
    for (size_t i = 0; i < size; i++) {
        fprintf(out->stream, i % 20 == 0 ? "\n    %u," : " %u,", bytes[i]);
    }
    print(out, "\n};\n\n");
}

/* The initialiser of a tfpb_registry. */
static void emit_files(printer *out, const char *const *paths, size_t count) {
    print(out, "{(const tfpb_file *const[]){\n");
    for (size_t i = 0; i < count; i++) {
        fprintf(out->stream, "        &%s,\n", file_symbol_of(paths[i]));
    }
    fprintf(out->stream, "    }, %zu}", count);
}

static void emit_file(printer *out, const file_model *file) {
    emit_descriptor(out, file->proto);
    set(out, "path", literal_of(file->proto->name));
    set(out, "package", file->package);
    print(out, "const tfpb_file $file$ = {\n"
               "    .name = $path$,\n"
               "    .package = \"$package$\",\n"
               "    .descriptor = descriptor,\n"
               "    .descriptor_size = sizeof descriptor,\n"
               "    .types = (const tfpb_type *const[]){\n");
    for (size_t i = 0; i < file->message_count; i++) {
        fprintf(out->stream, "        &%s__type,\n", prefix_of(file->messages[i].name));
    }
    fprintf(out->stream, "        NULL},\n    .type_count = %zu,\n", file->message_count);
    print(out, "    .enums = (const tfpb_enum *const[]){\n");
    for (size_t i = 0; i < file->enum_count; i++) {
        fprintf(out->stream, "        &%s__enum,\n", prefix_of(file->enums[i].name));
    }
    fprintf(out->stream,
            "        NULL},\n    .enum_count = %zu,\n    .visible = ", file->enum_count);
    emit_files(out, file->visible, file->visible_count);
    print(out, ",\n};\n");
}

char *emit_source(const file_model *file) {
    printer source;
    printer *out = &source;
    printer_begin(out);
    set(out, "stem", stem_of(file->proto->name));
    set(out, "file", file_symbol_of(file->proto->name));
    print(out, "/* Written by protoc-gen-tfpb from $stem$.proto. Do not edit. */\n"
               "#include \"$stem$.tfpb.h\"\n\n"
               "#include <tfpb/internal/all.h>\n\n"
               "#pragma GCC diagnostic ignored \"-Wdeprecated-declarations\"\n"
               "#pragma GCC diagnostic ignored \"-Wmissing-braces\"\n"
               "#pragma GCC diagnostic ignored \"-Wunused-parameter\"\n\n");
    for (size_t i = 0; i < file->enum_count; i++) {
        emit_enum(out, &file->enums[i]);
    }
    for (size_t i = 0; i < file->message_count; i++) {
        emit_message(out, file, &file->messages[i]);
    }
    emit_file(out, file);
    return printer_end(out);
}

char *emit_registry(const char *symbol, const char *const *paths, size_t count) {
    printer source;
    printer *out = &source;
    printer_begin(out);
    print(out, "/* Written by protoc-gen-tfpb. Do not edit. */\n#include <tfpb/type.h>\n\n");
    for (size_t i = 0; i < count; i++) {
        fprintf(out->stream, "extern const tfpb_file %s;\n", file_symbol_of(paths[i]));
    }
    fprintf(out->stream, "\nconst tfpb_registry %s = ", symbol);
    emit_files(out, paths, count);
    print(out, ";\n");
    return printer_end(out);
}
