/* protoc-gen-tfpb: writes the type tables and typed wrappers that go with protoc-c's structs. */
#include <string.h>
#include <tfpb/io.h>

#include "plugin/emit.h"
#include "plugin/names.h"
#include "plugin/refusal.h"
#include "plugin/structs.h"
#include "system/terminal.h"

static const char usage[] =
    "Usage: protoc --tfpb_out=DIR [--tfpb_opt=OPTION]... FILE.proto...\n"
    "       protoc-gen-tfpb --stage <IN.binpb >OUT.binpb\n"
    "\n"
    "As a plugin of protoc, it writes FILE.tfpb.h and FILE.tfpb.c. The options are:\n"
    "  structs        also write protoc-c's FILE.pb-c.h and FILE.pb-c.c\n"
    "  compact        write tables only, for smaller and slower code\n"
    "  fast=TYPE      the same, except for TYPE and the messages in it\n"
    "  registry=NAME  also write NAME.c, which defines a tfpb_registry of the files\n"
    "\n"
    "--stage is for running protoc-c yourself. It copies a descriptor set, making\n"
    "each proto3 optional field a oneof of one member, which protoc-c accepts.\n";

/* The files that libtfpb holds, as the build lists them. */
static const char *const library_paths[] = {
#include "library_paths.inc"
};

static tfpb_piece read_input(void) {
    ProtobufCBinaryData input = tfpb_input_read_all(pool(), tfpb_file_input(stdin), NULL);
    tfpb_piece piece = {input.data, input.len};
    if (!input.data || !tfpb_piece_is_well_formed(piece)) {
        die("cannot read a protobuf message from standard input");
    }
    return piece;
}

static bool is_in_library(const tfpb_file *file) {
    bool is_found = false;
    for (size_t i = 0; i < sizeof library_paths / sizeof library_paths[0]; i++) {
        is_found = is_found || strcmp(library_paths[i], file->name) == 0;
    }
    return is_found;
}

static bool is_named(const request *asked, const tfpb_file *file) {
    bool is_found = false;
    FOR_EACH_PIECE(path, asked->bytes, REQUEST_PATH) {
        is_found = is_found || strcmp(format("%.*s", (int)path.size, path.data), file->name) == 0;
    }
    return is_found;
}

/* Only a hint, since another call may generate it. */
static void hint_at_imports(const request *asked) {
    for (size_t i = 0; i < asked->schema->file_count; i++) {
        const tfpb_file *file = asked->schema->files[i];
        if (!is_named(asked, file) && !is_in_library(file)) {
            fprintf(
                stderr,
                "protoc-gen-tfpb: note: %s is imported, and libtfpb does not hold it; name it too, "
                "unless another command generates it\n",
                file->name);
        }
    }
}

/* Gives why not, or NULL. */
static const char *add_files(buffer *response, tfpb_piece input) {
    request asked;
    const char *fault = read_request(&asked, input);
    for (size_t i = 0; !fault && i < asked.wanted.count; i++) {
        fault = refusal_of(&asked, asked.wanted.items[i]);
    }
    if (fault) {
        return fault;
    }
    hint_at_imports(&asked);
    for (size_t i = 0; i < asked.wanted.count; i++) {
        const tfpb_file *file = asked.wanted.items[i];
        const char *stem = stem_of(file->name);
        const char *builders;
        add_output(response, format("%s.tfpb.h", stem), emit_header(&asked, file, &builders));
        add_output(response, format("%s.tfpb.c", stem), emit_source(&asked, file, builders));
    }
    if (asked.registry_name) {
        add_output(response, format("%s.c", asked.registry_name),
                   emit_registry(asked.registry_name, asked.wanted));
    }
    return asked.writes_structs ? add_structs(response, &asked) : NULL;
}

static buffer generate(tfpb_piece input) {
    buffer response = {0};
    append_number_field(&response, RESPONSE_FEATURES, FEATURE_PROTO3_OPTIONAL);
    const char *fault = add_files(&response, input);
    if (fault) {
        append_bytes_field(&response, RESPONSE_ERROR, fault, strlen(fault));
    }
    return response;
}

int main(int argc, char **argv) {
    prepare_standard_streams();
    const char *argument = argc == 2 ? argv[1] : "";
    buffer output = {0};
    if (argc == 1 && !is_terminal(stdin)) {
        output = generate(read_input());
    } else if (strcmp(argument, "--stage") == 0) {
        output = staged_set(read_input());
    } else if (strcmp(argument, "--version") == 0) {
        puts("protoc-gen-tfpb " TFPB_VERSION);
    } else if (strcmp(argument, "--help") == 0) {
        fputs(usage, stdout);
    } else {
        fputs(usage, stderr);
        return 2;
    }
    if (!tfpb_output_write(tfpb_file_output(stdout), output.data, output.size, NULL) ||
        fflush(stdout) != 0 || ferror(stdout)) {
        die("cannot write to standard output");
    }
    pool_free();
    return 0;
}
