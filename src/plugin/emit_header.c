#include <string.h>

#include "plugin/emit.h"
#include "plugin/names.h"
#include "plugin/pool.h"

#define ARENA "tfpb_arena *arena, "
#define ERROR ", tfpb_error *error"
#define TYPE "&$prefix$__type"
#define MUST "TFPB_MUST_USE "

static const wrapper message_functions[] = {
    {MUST "$Type$ *", "new", "tfpb_arena *arena", "return ($Type$ *)tfpb_new(arena, " TYPE ");"},
    {"const $Type$ *", "default", "void",
     "return (const $Type$ *)$prefix$__type.default_instance;"},
    {"void ", "clear", "$Type$ *message", "tfpb_clear(" TYPE ", message);"},
    {MUST "$Type$ *", "clone", ARENA "const $Type$ *message",
     "return ($Type$ *)tfpb_clone(arena, " TYPE ", message, NULL, NULL);"},
    {"bool ", "merge", ARENA "$Type$ *message, const $Type$ *source",
     "return tfpb_merge(arena, " TYPE ", message, source, NULL, NULL);"},
    {"bool ", "equal", "const $Type$ *left, const $Type$ *right",
     "return tfpb_equal(" TYPE ", left, right, NULL, NULL);"},
    {"uint64_t ", "hash", "const $Type$ *message",
     "return tfpb_hash(" TYPE ", message, NULL, NULL);"},
    {MUST "$Type$ *", "heap_copy", "ProtobufCAllocator *allocator, const $Type$ *message",
     "return ($Type$ *)tfpb_heap_copy(allocator, " TYPE ", message, NULL, NULL);"},
    {MUST "bool ", "heap_merge",
     "ProtobufCAllocator *allocator, $Type$ *message, const $Type$ *source",
     "return tfpb_heap_merge(allocator, " TYPE ", message, source, NULL, NULL);"},
    {"bool ", "forget_failures", "$Type$ *message",
     "return tfpb_forget_failures(" TYPE ", message);"},
    {MUST "$Type$ *", "parse", ARENA "const void *data, size_t size" ERROR,
     "return ($Type$ *)tfpb_parse(arena, " TYPE ", data, size, NULL, error);"},
    {MUST "bool ", "merge_from_bytes", ARENA "$Type$ *message, const void *data, size_t size" ERROR,
     "return tfpb_merge_from_bytes(arena, " TYPE ", message, data, size, NULL, error);"},
    {"size_t ", "size", "const $Type$ *message",
     "return tfpb_size(" TYPE ", message, NULL, NULL);"},
    {MUST "ProtobufCBinaryData ", "serialize", ARENA "const $Type$ *message" ERROR,
     "return tfpb_serialize(arena, " TYPE ", message, NULL, error);"},
    {MUST "ProtobufCBinaryData ", "serialize_canonical", ARENA "const $Type$ *message" ERROR,
     "return tfpb_serialize_canonical(arena, " TYPE ", message, error);"},
    {MUST "bool ", "serialize_to",
     ARENA "const $Type$ *message, void *buffer, size_t capacity, size_t *size" ERROR,
     "return tfpb_serialize_to(arena, " TYPE ", message, buffer, capacity, size, NULL, error);"},
    {MUST "$Type$ *", "read", ARENA "tfpb_input input" ERROR,
     "return ($Type$ *)tfpb_read(arena, " TYPE ", input, NULL, error);"},
    {MUST "$Type$ *", "read_delimited", ARENA "tfpb_input input" ERROR,
     "return ($Type$ *)tfpb_read_delimited(arena, " TYPE ", input, NULL, error);"},
    {MUST "bool ", "write", ARENA "const $Type$ *message, tfpb_output output" ERROR,
     "return tfpb_write(arena, " TYPE ", message, output, NULL, error);"},
    {MUST "bool ", "write_delimited", ARENA "const $Type$ *message, tfpb_output output" ERROR,
     "return tfpb_write_delimited(arena, " TYPE ", message, output, NULL, error);"},
    {MUST "$Type$ *", "from_text", ARENA "const char *text, size_t size" ERROR,
     "return ($Type$ *)tfpb_from_text(arena, " TYPE ", text, size, NULL, error);"},
    {MUST "$Type$ *", "from_json", ARENA "const char *json, size_t size" ERROR,
     "return ($Type$ *)tfpb_from_json(arena, " TYPE ", json, size, NULL, error);"},
    {MUST "char *", "to_text", ARENA "const $Type$ *message" ERROR,
     "return tfpb_to_text(arena, " TYPE ", message, NULL, error);"},
    {MUST "char *", "to_json", ARENA "const $Type$ *message" ERROR,
     "return tfpb_to_json(arena, " TYPE ", message, NULL, error);"},
    {MUST "const tfpb_differences *", "diff", ARENA "const $Type$ *left, const $Type$ *right" ERROR,
     "return tfpb_diff(arena, " TYPE ", left, right, NULL, error);"},
    {"bool ", "pack_any", ARENA "struct Google__Protobuf__Any *any, const $Type$ *message" ERROR,
     "return tfpb_any_pack(arena, any, " TYPE ", message, error);"},
    {MUST "$Type$ *", "unpack_any", ARENA "const struct Google__Protobuf__Any *any" ERROR,
     "return ($Type$ *)tfpb_any_unpack(arena, any, " TYPE ", error);"},
};

static const wrapper enum_functions[] = {
    {"const char *", "name", "$Type$ value", "return tfpb_enum_name(&$prefix$__enum, value);"},
    {"bool ", "from_name", "const char *name, $Type$ *value",
     "return tfpb_enum_number(&$prefix$__enum, name, value);"},
};

/* What protoc-c declares for a message, and our own tables. */
static const char *const taken_names[] = {
    "init",          "get_packed_size", "pack", "pack_to_buffer", "unpack",
    "free_unpacked", "descriptor",      "type", "fields",         "oneofs",
};

enum {
    TAKEN_COUNT = sizeof taken_names / sizeof taken_names[0],
    MOST_FUNCTIONS_FOR_A_MESSAGE = 64,
    MOST_FUNCTIONS_FOR_A_FIELD = 24,
};

static void begin_subject(printer *out, const char *full_name, size_t field_count) {
    set_subject(out, full_name);
    out->functions = pool_array(
        MOST_FUNCTIONS_FOR_A_MESSAGE + field_count * MOST_FUNCTIONS_FOR_A_FIELD, sizeof(char *));
    memcpy(out->functions, taken_names, sizeof taken_names);
    out->function_count = TAKEN_COUNT;
    print(out, "\n/* ---- $name$ ---- */\n\n");
}

static bool is_taken(const printer *out, const char *name) {
    for (size_t i = 0; i < out->function_count; i++) {
        if (strcmp(out->functions[i], name) == 0) {
            return true;
        }
    }
    return false;
}

static const char *signature_of(printer *out, const wrapper *function) {
    const char *name = expand(out, function->name);
    while (is_taken(out, name)) {
        name = format("%s_", name);
    }
    out->functions[out->function_count++] = name;
    return format("%s$prefix$__%s(%s)", function->result, name, function->parameters);
}

void emit_wrapper(printer *out, const wrapper *function) {
    print(out,
          format("static inline %s {\n    %s\n}\n", signature_of(out, function), function->body));
}

void emit_builder(printer *out, const wrapper *function, const char *step) {
    if (!out->is_fast) {
        emit_wrapper(out, function);
        return;
    }
    const char *signature = signature_of(out, function);
    print(out, format("%s;\n", signature));
    const char *text =
        expand(out, format("%s {\n"
                           "    if (message && tfpb_is_checked(&$prefix$__type, message)) {\n"
                           "        %sbuilt = %s;\n"
                           "        if (TFPB_LIKELY(built)) {\n"
                           "            return built;\n"
                           "        }\n"
                           "    }\n"
                           "    %s\n}\n\n",
                           signature, function->result, step, function->body));
    append(&out->builders, text, strlen(text));
}

static void emit_message(printer *out, const tfpb_type *type) {
    begin_subject(out, type->name, type->field_count);
    if (type->field_count > 0) {
        print(out, "extern const tfpb_field $prefix$__fields[];\n");
    }
    if (type->oneof_count > 0) {
        print(out, "extern const tfpb_oneof $prefix$__oneofs[];\n");
    }
    print(out, "\n");
    EMIT_WRAPPERS(out, message_functions);
    emit_accessors(out, type);
}

char *emit_header(const request *asked, const tfpb_file *file, const char **builders) {
    printer header = {0};
    printer *out = &header;
    set(out, "path", file->name);
    set(out, "stem", stem_of(file->name));
    set(out, "file", file_symbol_of(file->name));
    set(out, "guard", include_guard_of(file->name));
    set_number(out, "version", TFPB_GENERATED_CODE_VERSION);
    print(out, "/* Written by protoc-gen-tfpb from $path$. Do not edit.\n"
               " * Each function wraps one in a tfpb/ header, which states its rules. */\n"
               "#ifndef $guard$\n#define $guard$\n\n"
               "#include <tfpb/tfpb.h>\n\n"
               "#if TFPB_GENERATED_CODE_VERSION != $version$\n"
               "#error \"This file is for another version of tfpb: run protoc-gen-tfpb again.\"\n"
               "#endif\n\n"
               "#include \"$stem$.pb-c.h\"\n");
    file_list imports = imports_of(asked, file, false);
    for (size_t i = 0; i < imports.count; i++) {
        put(out, format("#include \"%s.tfpb.h\"\n", stem_of(imports.items[i]->name)));
    }
    print(out, "\nTFPB_BEGIN_GENERATED\n\nextern const tfpb_file $file$;\n");
    for (size_t i = 0; i < file->type_count; i++) {
        put(out, format("extern const tfpb_type %s__type;\n", prefix_of(file->types[i]->name)));
    }
    for (size_t i = 0; i < file->enum_count; i++) {
        begin_subject(out, file->enums[i]->name, 0);
        print(out, "extern const tfpb_enum $prefix$__enum;\n\n");
        EMIT_WRAPPERS(out, enum_functions);
    }
    for (size_t i = 0; i < file->type_count; i++) {
        out->is_fast = is_fast(asked, file->types[i]) && !file->types[i]->is_map_entry;
        emit_message(out, file->types[i]);
    }
    print(out, "\nTFPB_END_GENERATED\n\n#endif\n");
    *builders = header.builders.data ? header.builders.data : "";
    return header.text.data;
}
