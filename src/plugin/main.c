/* protoc-gen-tfpb: writes the type tables and typed wrappers that go with protoc-c's structs. */
#include <string.h>
#include <unistd.h>

#include "plugin/emit.h"
#include "plugin/names.h"
#include "plugin/pool.h"
#include "plugin/refusal.h"

typedef Google__Protobuf__Compiler__CodeGeneratorResponse plugin_response;
typedef Google__Protobuf__Compiler__CodeGeneratorResponse__File output_file;

static const char usage[] =
    "Usage: protoc --c_out=DIR --tfpb_out=[registry=NAME:]DIR FILE.proto...\n"
    "       protoc-gen-tfpb --stage <IN.binpb >OUT.binpb\n"
    "\n"
    "As a plugin of protoc, it writes FILE.tfpb.h and FILE.tfpb.c beside protoc-c's output.\n"
    "With registry=NAME it also writes NAME.c, which defines a tfpb_registry of the files.\n"
    "\n"
    "--stage copies a descriptor set, making each proto3 optional field a oneof of one\n"
    "member, which protoc-c accepts.\n";

static ProtobufCMessage *read_input(const ProtobufCMessageDescriptor *descriptor) {
    printer input;
    printer_begin(&input);
    char buffer[BUFSIZ];
    for (size_t count; (count = fread(buffer, 1, sizeof buffer, stdin)) > 0;) {
        fwrite(buffer, 1, count, input.stream);
    }
    const uint8_t *bytes = (const uint8_t *)printer_end(&input);
    ProtobufCMessage *message =
        ferror(stdin) ? NULL : protobuf_c_message_unpack(descriptor, NULL, input.size, bytes);
    if (!message) {
        die(format("cannot read a %s from standard input", descriptor->name));
    }
    return message;
}

static void write_output(const ProtobufCMessage *message) {
    uint8_t *bytes = pool_array(protobuf_c_message_get_packed_size(message), 1);
    fwrite(bytes, 1, protobuf_c_message_pack(message, bytes), stdout);
}

/* protoc has already given each such field its oneof; only the flag sets it apart. */
static void clear_optional_flags(message_proto *const *messages, size_t count) {
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < messages[i]->n_field; j++) {
            messages[i]->field[j]->has_proto3_optional = false;
        }
        clear_optional_flags(messages[i]->nested_type, messages[i]->n_nested_type);
    }
}

static void stage(void) {
    ProtobufCMessage *message = read_input(&google__protobuf__file_descriptor_set__descriptor);
    const Google__Protobuf__FileDescriptorSet *set = (void *)message;
    for (size_t i = 0; i < set->n_file; i++) {
        clear_optional_flags(set->file[i]->message_type, set->file[i]->n_message_type);
    }
    write_output(message);
    protobuf_c_message_free_unpacked(message, NULL);
}

static void add_file(plugin_response *response, char *name, char *content) {
    output_file *file = pool_array(1, sizeof *file);
    google__protobuf__compiler__code_generator_response__file__init(file);
    file->name = name;
    file->content = content;
    response->file[response->n_file++] = file;
}

/* Returns why not, or NULL. */
static const char *add_files(plugin_response *response, const plugin_request *request) {
    static const char option[] = "registry=";
    const char **paths = pool_array(request->n_file_to_generate, sizeof *paths);
    size_t count = 0;
    for (size_t i = 0; i < request->n_file_to_generate; i++) {
        if (has_code(request->file_to_generate[i])) {
            paths[count++] = request->file_to_generate[i];
        }
    }
    const char *parameter = request->parameter;
    if (parameter && *parameter) {
        if (strncmp(parameter, option, strlen(option)) != 0) {
            return format("unknown option \"%s\"; the only one is registry=NAME", parameter);
        }
        const char *symbol = parameter + strlen(option);
        add_file(response, format("%s.c", symbol), emit_registry(symbol, paths, count));
    }
    for (size_t i = 0; i < count; i++) {
        file_model file = model_file(request, paths[i]);
        const char *refusal = refusal_of(request, &file);
        if (refusal) {
            return refusal;
        }
        add_file(response, format("%s.tfpb.h", stem_of(paths[i])), emit_header(&file));
        add_file(response, format("%s.tfpb.c", stem_of(paths[i])), emit_source(&file));
    }
    return NULL;
}

static void generate(void) {
    ProtobufCMessage *message =
        read_input(&google__protobuf__compiler__code_generator_request__descriptor);
    const plugin_request *request = (void *)message;
    plugin_response response;
    google__protobuf__compiler__code_generator_response__init(&response);
    response.has_supported_features = true;
    response.supported_features =
        GOOGLE__PROTOBUF__COMPILER__CODE_GENERATOR_RESPONSE__FEATURE__FEATURE_PROTO3_OPTIONAL;
    response.file = pool_array(2 * request->n_file_to_generate + 1, sizeof(void *));
    response.error = (char *)add_files(&response, request);
    write_output(&response.base);
    protobuf_c_message_free_unpacked(message, NULL);
}

int main(int argc, char **argv) {
    const char *argument = argc == 2 ? argv[1] : "";
    if (argc == 1 && !isatty(STDIN_FILENO)) {
        generate();
    } else if (strcmp(argument, "--stage") == 0) {
        stage();
    } else if (strcmp(argument, "--version") == 0) {
        puts("protoc-gen-tfpb " TFPB_VERSION);
    } else if (strcmp(argument, "--help") == 0) {
        fputs(usage, stdout);
    } else {
        fputs(usage, stderr);
        return 2;
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        die("cannot write to standard output");
    }
    pool_free();
    return 0;
}
