/* tfpb types. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/command.h"

static int compare_names(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static bool list_types(const job *work) {
    const tfpb_registry *registry = work->registry;
    size_t most = 0;
    for (size_t i = 0; i < registry->file_count; i++) {
        most += registry->files[i]->type_count;
    }
    const char **names = tfpb_arena_alloc_array(work->arena, most, sizeof *names);
    if (!names) {
        return job_fail_for_memory(work);
    }
    size_t count = 0;
    for (size_t i = 0; i < registry->file_count; i++) {
        for (size_t j = 0; j < registry->files[i]->type_count; j++) {
            const tfpb_type *type = registry->files[i]->types[j];
            names[count] = type->name;
            count += !type->is_map_entry;
        }
    }
    qsort(names, count, sizeof *names, compare_names);
    for (size_t i = 0; i < count; i++) {
        print("%s\n", names[i]);
    }
    return true;
}

static const char *value_type_name(const tfpb_field *field) {
    if (field->message_type) {
        return field->message_type->name;
    }
    return field->enum_type ? field->enum_type->name : tfpb_kind_name(field->kind);
}

static void print_field(const tfpb_field *field, const char *indent) {
    if (field->form == TFPB_MAP) {
        const tfpb_field *entry = field->message_type->fields;
        print("%smap<%s, %s>", indent, value_type_name(&entry[0]), value_type_name(&entry[1]));
    } else {
        bool is_optional = field->oneof ? field->oneof->is_synthetic
                                        : field->form == TFPB_OPTIONAL && !field->message_type;
        const char *label = field->form == TFPB_REQUIRED ? "required " : "";
        label = field->form == TFPB_REPEATED ? "repeated " : label;
        print("%s%s%s", indent, is_optional ? "optional " : label, value_type_name(field));
    }
    print(" %s = %" PRIu32 ";\n", field->name, field->number);
}

static void print_oneof(const tfpb_oneof *oneof) {
    print("  oneof %s {\n", oneof->name);
    for (uint32_t i = 0; i < oneof->owner->field_count; i++) {
        if (oneof->owner->fields[i].oneof == oneof) {
            print_field(&oneof->owner->fields[i], "    ");
        }
    }
    print("  }\n");
}

static void print_type(const job *work, const tfpb_type *type) {
    print("// %s\nmessage %s {\n", job_printable(work, type->file->name), type->name);
    for (uint32_t i = 0; i < type->field_count; i++) {
        const tfpb_field *field = &type->fields[i];
        if (!field->oneof || field->oneof->is_synthetic) {
            print_field(field, "  ");
        }
    }
    for (uint32_t i = 0; i < type->oneof_count; i++) {
        if (!type->oneofs[i].is_synthetic) {
            print_oneof(&type->oneofs[i]);
        }
    }
    print("}\n");
}

static void print_enum(const job *work, const tfpb_file *file, const tfpb_enum *type) {
    print("// %s\nenum %s {\n", job_printable(work, file->name), type->name);
    for (uint32_t i = 0; i < type->value_count; i++) {
        print("  %s = %" PRId32 ";\n", type->values[i].name, type->values[i].number);
    }
    print("}\n");
}

static bool has_name(const tfpb_enum *type, const char *name) {
    if (strlen(type->name) < strlen(name)) {
        return false;
    }
    const char *tail = type->name + strlen(type->name) - strlen(name);
    return strcmp(tail, name) == 0 && (tail == type->name || tail[-1] == '.');
}

/* Returns whether there was any. */
static bool print_enums_named(const job *work, const char *name) {
    const tfpb_registry *registry = work->registry;
    bool found = false;
    for (size_t i = 0; i < registry->file_count; i++) {
        const tfpb_file *file = registry->files[i];
        for (size_t j = 0; j < file->enum_count; j++) {
            if (has_name(file->enums[j], name)) {
                print_enum(work, file, file->enums[j]);
                found = true;
            }
        }
    }
    return found;
}

static bool types(job *work) {
    if (work->arguments.operand_count == 0) {
        return list_types(work);
    }
    const char *name = work->arguments.operands[0];
    tfpb_error error;
    const tfpb_type *type = tfpb_find_type(work->registry, name, &error);
    if (type) {
        print_type(work, type);
    }
    return type || print_enums_named(work, name) || fail("%s", error.message);
}

const command types_command = {
    .name = "types",
    .synopsis = "[OPTION]... [NAME]",
    .summary = "List the message types, or show the fields of one",
    .details = "NAME is a message's or an enum's full name, or any end of it that follows a dot.\n",
    .examples = "  tfpb types | grep -i stats\n"
                "  tfpb types GPUOptions\n"
                "  tfpb types DataType\n",
    .most_operands = 1,
    .default_format = TFPB_FORMAT_TEXT,
    .options = OPTIONS(&schema_option, &output_option),
    .run = types,
};
