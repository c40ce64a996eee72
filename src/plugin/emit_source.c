/* The loader's tables, as C. */
#include <tfpb/internal/storage.h>

#include "plugin/emit.h"
#include "plugin/names.h"

/* A member of a struct's initialiser, left out where its value is NULL or 0. */
static void emit_member(printer *out, const char *member, const char *value) {
    if (value) {
        put(out, format("    .%s = %s,\n", member, value));
    }
}

static void emit_number(printer *out, const char *member, unsigned long long value) {
    emit_member(out, member, value ? format("%lluU", value) : NULL);
}

static void emit_enum(printer *out, const tfpb_enum *type) {
    set_subject(out, type->name);
    print(out, "static const tfpb_enum_value $prefix$__enum_values[] = {\n");
    for (const tfpb_enum_value *value = type->values; value < type->values + type->value_count;
         value++) {
        put(out, format("    {\"%s\", %u, %d},\n", value->name, value->name_length, value->number));
    }
    print(out, "};\n\nconst tfpb_enum $prefix$__enum = {\n    .name = \"$name$\",\n    .values = "
               "$prefix$__enum_values,\n");
    emit_number(out, "value_count", type->value_count);
    emit_member(out, "default_number", format("%d", type->default_number));
    emit_number(out, "is_null_value", type->is_null_value);
    print(out, "};\n\n");
}

static const char *offset_of(printer *out, const char *member) {
    return member ? expand(out, format("offsetof($Type$, %s)", member)) : NULL;
}

/* Orders the sizes of values, on 32-bit and 64-bit machines alike. */
static size_t width_rank(ProtobufCType kind) {
    if (tfpb_kind_is_number(kind)) {
        return tfpb_kind_size(kind);
    }
    return kind == PROTOBUF_C_TYPE_BYTES ? sizeof(int64_t) + 1 : sizeof(int32_t) + 1;
}

static void emit_oneof(printer *out, const tfpb_oneof *oneof) {
    const tfpb_field *widest = oneof->owner->fields;
    for (uint32_t i = 0; i < oneof->owner->field_count; i++) {
        const tfpb_field *field = &oneof->owner->fields[i];
        if (field->oneof == oneof &&
            (widest->oneof != oneof || width_rank(field->kind) > width_rank(widest->kind))) {
            widest = field;
        }
    }
    print(out, "{\n    .owner = &$prefix$__type,\n");
    emit_member(out, "name", literal_of(oneof->name));
    emit_member(out, "case_offset", offset_of(out, state_member_of(widest)));
    emit_member(out, "union_offset", offset_of(out, member_of(widest)));
    emit_member(out, "union_size",
                expand(out, format("sizeof $prefix$__default_instance.%s", member_of(widest))));
    emit_number(out, "is_synthetic", oneof->is_synthetic);
    print(out, "},");
}

static void emit_field(printer *out, const tfpb_field *field) {
    static const char *const forms[] = {
        [TFPB_IMPLICIT] = "TFPB_IMPLICIT",
        [TFPB_OPTIONAL] = "TFPB_OPTIONAL",
        [TFPB_ONEOF_MEMBER] = "TFPB_ONEOF_MEMBER",
        [TFPB_ENTRY_PART] = "TFPB_ENTRY_PART",
        [TFPB_REQUIRED] = "TFPB_REQUIRED",
        [TFPB_REPEATED] = "TFPB_REPEATED",
        [TFPB_MAP] = "TFPB_MAP",
    };
    print(out, "{\n    .owner = &$prefix$__type,\n");
    emit_member(out, "name", literal_of(field->name));
    emit_member(out, "json_name", literal_of(field->json_name));
    if (field->message_type) {
        emit_member(out, "message_type", format("&%s__type", prefix_of(field->message_type->name)));
    } else if (field->enum_type) {
        emit_member(out, "enum_type", format("&%s__enum", prefix_of(field->enum_type->name)));
    }
    if (field->oneof) {
        emit_member(out, "oneof",
                    expand(out, format("&$prefix$__oneofs[%d]",
                                       (int)(field->oneof - field->owner->oneofs))));
    }
    emit_number(out, "required_bit", field->required_bit);
    emit_number(out, "index", field->index);
    emit_number(out, "number", field->number);
    emit_member(out, "offset", offset_of(out, member_of(field)));
    emit_member(out, "state_offset", offset_of(out, state_member_of(field)));
    emit_member(out, "kind", format("PROTOBUF_C_TYPE_%s", upper_case(tfpb_kind_name(field->kind))));
    emit_member(out, "form", forms[field->form]);
    emit_number(out, "name_length", field->name_length);
    emit_number(out, "json_name_length", field->json_name_length);
    emit_number(out, "is_packed", field->is_packed);
    emit_number(out, "checks_utf8", field->checks_utf8);
    print(out, "},");
}

static void emit_type(printer *out, const tfpb_type *type, bool has_steps) {
    /* Until the descriptor has been checked, this holds an address that no descriptor has. */
    print(out, "static const void *$prefix$__checked = &$prefix$__checked;\n\n"
               "const tfpb_type $prefix$__type = {\n"
               "    .name = \"$name$\",\n"
               "    .descriptor = &$prefix$__descriptor,\n"
               "    .checked_descriptor = &$prefix$__checked,\n"
               "    .file = &$file$,\n"
               "    .default_instance = &$prefix$__default_instance,\n"
               "    .size = sizeof($Type$),\n");
    emit_member(out, "steps", has_steps ? expand(out, "&$prefix$__steps") : "&tfpb_step_loops");
    emit_member(out, "fields", type->field_count ? expand(out, "$prefix$__fields") : NULL);
    emit_number(out, "field_count", type->field_count);
    emit_member(out, "oneofs", type->oneof_count ? expand(out, "$prefix$__oneofs") : NULL);
    emit_number(out, "oneof_count", type->oneof_count);
    emit_number(out, "required_bits", type->required_bits);
    emit_number(out, "well_known", type->well_known);
    emit_number(out, "is_map_entry", type->is_map_entry);
    emit_member(out, "reserved_names",
                type->reserved_names ? expand(out, "$prefix$__reserved") : NULL);
    print(out, "};\n\n");
}

static void emit_message(printer *out, const tfpb_type *type, bool has_steps) {
    set_subject(out, type->name);
    print(out, "/* ---- $name$ ---- */\n\n"
               "static const $Type$ $prefix$__default_instance = $PREFIX$__INIT;\n\n");
    if (type->oneof_count > 0) {
        print(out, "const tfpb_oneof $prefix$__oneofs[] = {");
        for (uint32_t i = 0; i < type->oneof_count; i++) {
            emit_oneof(out, &type->oneofs[i]);
        }
        print(out, "};\n\n");
    }
    if (type->field_count > 0) {
        print(out, "const tfpb_field $prefix$__fields[] = {");
        for (uint32_t i = 0; i < type->field_count; i++) {
            emit_field(out, &type->fields[i]);
        }
        print(out, "};\n\n");
    }
    if (type->reserved_names) {
        print(out, "static const char *const $prefix$__reserved[] = {");
        for (const char *const *name = type->reserved_names; *name; name++) {
            put(out, format("%s, ", literal_of(*name)));
        }
        print(out, "NULL};\n\n");
    }
    if (type->well_known == TFPB_WELL_KNOWN_ANY) {
        print(out,
              "/* So that text format and JSON can find the types that it holds. */\n"
              "__attribute__((used)) static const void *const payload_types = &tfpb_schema;\n\n");
    }
    if (has_steps) {
        emit_steps(out, type);
    }
    emit_type(out, type, has_steps);
}

static void emit_file_array(printer *out, file_list files) {
    print(out, "static const tfpb_file *const tfpb_listed_files[] = {\n");
    for (size_t i = 0; i < files.count; i++) {
        put(out, format("    &%s,\n", file_symbol_of(files.items[i]->name)));
    }
    set_number(out, "file_count", (long long)files.count);
    print(out, "    NULL};\n\n");
}

static void emit_file(printer *out, const tfpb_file *file, file_list visible) {
    print(out, "static const uint8_t descriptor[] = {");
    for (size_t i = 0; i < file->descriptor_size; i++) {
        put(out, format(i % 20 == 0 ? "\n    %u," : " %u,", file->descriptor[i]));
    }
    print(out, "\n};\n\nstatic const tfpb_type *const types[] = {\n");
    for (size_t i = 0; i < file->type_count; i++) {
        put(out, format("    &%s__type,\n", prefix_of(file->types[i]->name)));
    }
    print(out, "    NULL};\n\nstatic const tfpb_enum *const enums[] = {\n");
    for (size_t i = 0; i < file->enum_count; i++) {
        put(out, format("    &%s__enum,\n", prefix_of(file->enums[i]->name)));
    }
    print(out, "    NULL};\n\n");
    emit_file_array(out, visible);
    print(out, "const tfpb_file $file$ = {\n"
               "    .descriptor = descriptor,\n    .descriptor_size = sizeof descriptor,\n"
               "    .types = types,\n    .enums = enums,\n    .visible = {tfpb_listed_files, "
               "$file_count$},\n");
    emit_member(out, "name", literal_of(file->name));
    emit_member(out, "package", literal_of(file->package));
    emit_number(out, "type_count", file->type_count);
    emit_number(out, "enum_count", file->enum_count);
    print(out, "};\n");
}

char *emit_source(const request *asked, const tfpb_file *file, const char *builders) {
    printer source = {0};
    printer *out = &source;
    set(out, "stem", stem_of(file->name));
    set(out, "file", file_symbol_of(file->name));
    print(out, "/* Written by protoc-gen-tfpb from $stem$.proto. Do not edit. */\n"
               "#include \"$stem$.tfpb.h\"\n\n"
               "#include <tfpb/internal/all.h>\n\n"
               "#pragma GCC diagnostic ignored \"-Wdeprecated-declarations\"\n"
               "#pragma GCC diagnostic ignored \"-Wmissing-braces\"\n"
               "#pragma GCC diagnostic ignored \"-Wunused-parameter\"\n\n");
    for (size_t i = 0; i < file->enum_count; i++) {
        emit_enum(out, file->enums[i]);
    }
    for (size_t i = 0; i < file->type_count; i++) {
        emit_message(out, file->types[i], is_fast(asked, file->types[i]));
    }
    put(out, builders);
    emit_file(out, file, imports_of(asked, file, true));
    return source.text.data;
}

char *emit_registry(const char *symbol, file_list files) {
    printer source = {0};
    printer *out = &source;
    print(out, "/* Written by protoc-gen-tfpb. Do not edit. */\n#include <tfpb/type.h>\n\n");
    for (size_t i = 0; i < files.count; i++) {
        put(out, format("extern const tfpb_file %s;\n", file_symbol_of(files.items[i]->name)));
    }
    emit_file_array(out, files);
    set(out, "symbol", symbol);
    print(out, "const tfpb_registry $symbol$ = {tfpb_listed_files, $file_count$};\n");
    return source.text.data;
}
