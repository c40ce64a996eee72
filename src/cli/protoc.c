#include "cli/protoc.h"

#include <errno.h>
#include <string.h>

#include "system/file.h"
#include "system/path.h"
#include "system/process.h"
#include "system/tree.h"

/* The files of one run, in a temporary folder. */
typedef struct run_files {
    const char *known;
    const char *result;
} run_files;

static bool fail_for_system(const char *name, tfpb_error *error) {
    tfpb_error_set(error, TFPB_ERROR_IO, "%s: %s", name, strerror(errno));
    return false;
}

/* A FileDescriptorSet is each file's descriptor as field 1. */
static bool write_known(const char *path, const tfpb_registry *known, tfpb_error *error) {
    FILE *file = fopen(path, "wb");
    for (size_t i = 0; file && i < known->file_count; i++) {
        size_t size = known->files[i]->descriptor_size;
        putc(1 << 3 | TFPB_WIRE_BYTES, file);
        for (; size >= 0x80; size >>= 7) {
            putc((int)(size & 0x7f) | 0x80, file);
        }
        putc((int)size, file);
        fwrite(known->files[i]->descriptor, 1, known->files[i]->descriptor_size, file);
    }
    bool is_written = file && !ferror(file);
    return (file && fclose(file) == 0 && is_written) || fail_for_system(path, error);
}

/* `source` is absolute, so that protoc cannot take it for an option. NULL if the arena ran out. */
static const char **list_arguments(tfpb_arena *arena, const char *source, run_files files) {
    const char **arguments = tfpb_arena_alloc_array(arena, strlen(source) + 8, sizeof *arguments);
    if (!arguments) {
        return NULL;
    }
    const char **next = arguments;
    *next++ = "protoc";
    *next++ = "--include_imports";
    *next++ = tfpb_arena_printf(arena, "--descriptor_set_in=%s", files.known);
    *next++ = tfpb_arena_printf(arena, "--descriptor_set_out=%s", files.result);
    for (int length = (int)strlen(source); length > 0; length--) {
        if (tfpb_is_separator(source[length - 1])) {
            *next++ = tfpb_arena_printf(arena, "--proto_path=%.*s", length, source);
        }
    }
    *next++ = "--proto_path=.";
    *next++ = source;
    *next = NULL;
    return tfpb_arena_ok(arena) ? arguments : NULL;
}

/* Gives protoc's first line that is not a warning. */
static bool fail_for_complaint(tfpb_arena *arena, FILE *complaints, tfpb_error *error) {
    tfpb_seek(complaints, 0);
    char *text = (char *)tfpb_input_read_all(arena, tfpb_file_input(complaints), NULL).data;
    const char *line = text ? strtok(text, "\r\n") : NULL;
    while (line && (strstr(line, "warning:") || strstr(line, "WARNING"))) {
        line = strtok(NULL, "\r\n");
    }
    return tfpb_error_set(error, TFPB_ERROR_MALFORMED, "protoc: %s", line ? line : "it failed");
}

static bool run_protoc(tfpb_arena *arena, const char **arguments, FILE *complaints,
                       tfpb_error *error) {
    int status = run_program(arguments, (FILE *[]){NULL, NULL, complaints});
    if (status < 0 && errno == ENOENT) {
        return tfpb_error_set(
            error, TFPB_ERROR_NOT_FOUND,
            "a .proto file needs protoc, which is not on the PATH; install it, or "
            "give a descriptor set");
    }
    if (status < 0) {
        return fail_for_system("protoc", error);
    }
    return status == 0 || fail_for_complaint(arena, complaints, error);
}

static ProtobufCBinaryData compile_in(tfpb_arena *arena, const char *folder, const char *source,
                                      const tfpb_registry *known, tfpb_error *error) {
    run_files files = {tfpb_arena_printf(arena, "%s/known", folder),
                       tfpb_arena_printf(arena, "%s/result", folder)};
    const char **arguments = tfpb_arena_ok(arena) ? list_arguments(arena, source, files) : NULL;
    ProtobufCBinaryData set = {0};
    if (!arguments) {
        tfpb_error_set(error, TFPB_ERROR_MEMORY, "%s", tfpb_code_text(TFPB_ERROR_MEMORY));
        return set;
    }
    FILE *complaints = open_temporary_file();
    if (!complaints) {
        fail_for_system("a temporary file", error);
        return set;
    }
    if (write_known(files.known, known, error) && run_protoc(arena, arguments, complaints, error)) {
        set = tfpb_read_file(arena, files.result, error);
    }
    fclose(complaints);
    remove(files.known);
    remove(files.result);
    return set;
}

ProtobufCBinaryData compile_proto(tfpb_arena *arena, const char *path, const tfpb_registry *known,
                                  tfpb_error *error) {
    char source[LONGEST_PATH];
    char folder[LONGEST_PATH];
    ProtobufCBinaryData set = {0};
    if (!resolve_path(path, source)) {
        fail_for_system(path, error);
    } else if (!create_temporary_folder(folder)) {
        fail_for_system(folder, error);
    } else {
        set = compile_in(arena, folder, source, known, error);
        remove_folder(folder);
    }
    return set;
}
