#include "cli/protoc.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* NOLINTNEXTLINE(readability-redundant-declaration): only some systems' headers have it */
extern char **environ;

/* The files of one run, in a temporary folder. */
typedef struct run_files {
    const char *known;
    const char *result;
    const char *complaints;
} run_files;

static bool fail_for_system(const char *name, int cause, tfpb_error *error) {
    tfpb_error_set(error, TFPB_ERROR_IO, "%s: %s", name, strerror(cause));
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
    return (file && fclose(file) == 0 && is_written) || fail_for_system(path, errno, error);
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
        if (source[length - 1] == '/') {
            *next++ = tfpb_arena_printf(arena, "--proto_path=%.*s", length, source);
        }
    }
    *next++ = "--proto_path=.";
    *next++ = source;
    *next = NULL;
    return tfpb_arena_ok(arena) ? arguments : NULL;
}

/* Gives protoc's first line that is not a warning. */
static bool fail_for_complaint(tfpb_arena *arena, const char *path, tfpb_error *error) {
    char *text = (char *)tfpb_read_file(arena, path, NULL).data;
    const char *line = text ? strtok(text, "\r\n") : NULL;
    while (line && (strstr(line, "warning:") || strstr(line, "WARNING"))) {
        line = strtok(NULL, "\r\n");
    }
    return tfpb_error_set(error, TFPB_ERROR_MALFORMED, "protoc: %s", line ? line : "it failed");
}

static bool run_protoc(tfpb_arena *arena, const char **arguments, run_files files,
                       tfpb_error *error) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, files.complaints, O_WRONLY | O_CREAT,
                                     0600);
    pid_t child;
    int cause =
        posix_spawnp(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    int status = 0;
    if (!cause && waitpid(child, &status, 0) != child) {
        cause = errno;
    }
    /* Some systems tell only by this status that the program could not be started. */
    if (cause == ENOENT || (WIFEXITED(status) && WEXITSTATUS(status) == 127)) {
        return tfpb_error_set(
            error, TFPB_ERROR_NOT_FOUND,
            "a .proto file needs protoc, which is not on the PATH; install it, or "
            "give a descriptor set");
    }
    if (cause) {
        return fail_for_system("protoc", cause, error);
    }
    return status == 0 || fail_for_complaint(arena, files.complaints, error);
}

static ProtobufCBinaryData compile_in(tfpb_arena *arena, const char *folder, const char *source,
                                      const tfpb_registry *known, tfpb_error *error) {
    run_files files = {tfpb_arena_printf(arena, "%s/known", folder),
                       tfpb_arena_printf(arena, "%s/result", folder),
                       tfpb_arena_printf(arena, "%s/complaints", folder)};
    const char **arguments = tfpb_arena_ok(arena) ? list_arguments(arena, source, files) : NULL;
    ProtobufCBinaryData set = {0};
    if (!arguments) {
        tfpb_error_set(error, TFPB_ERROR_MEMORY, "%s", tfpb_code_text(TFPB_ERROR_MEMORY));
        return set;
    }
    if (write_known(files.known, known, error) && run_protoc(arena, arguments, files, error)) {
        set = tfpb_read_file(arena, files.result, error);
    }
    remove(files.known);
    remove(files.result);
    remove(files.complaints);
    return set;
}

ProtobufCBinaryData compile_proto(tfpb_arena *arena, const char *path, const tfpb_registry *known,
                                  tfpb_error *error) {
    char source[PATH_MAX];
    char folder[PATH_MAX];
    const char *temporary = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/tfpb.XXXXXX", temporary && *temporary ? temporary : "/tmp");
    ProtobufCBinaryData set = {0};
    if (!realpath(path, source)) {
        fail_for_system(path, errno, error);
    } else if (!mkdtemp(folder)) {
        fail_for_system(folder, errno, error);
    } else {
        set = compile_in(arena, folder, source, known, error);
        rmdir(folder);
    }
    return set;
}
