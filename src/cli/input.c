#include "cli/input.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/mistake.h"

const char *input_name(const char *path) {
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

FILE *input_open(const char *path) {
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rbe");
    if (!file) {
        report("%s: %s", path, strerror(errno));
        return NULL;
    }
    struct stat status;
    if (fstat(fileno(file), &status) == 0 && S_ISDIR(status.st_mode)) {
        report("%s: is a directory; name a file in it, or see tfpb signatures for a SavedModel",
               input_name(path));
        input_close(file);
        return NULL;
    }
    return file;
}

void input_close(FILE *file) {
    if (file != stdin) {
        fclose(file);
    }
}

static file_format format_of_extension(const char *path) {
    const char *extension = or_empty(strrchr(path, '.'));
    if (strcasecmp(extension, ".pbtxt") == 0 || strcasecmp(extension, ".txtpb") == 0) {
        return FORMAT_TEXT;
    }
    return strcasecmp(extension, ".json") == 0 ? FORMAT_JSON : FORMAT_BINARY;
}

void *source_parse(const job *work, tfpb_arena *arena, const tfpb_type *type, source from,
                   tfpb_error *error) {
    const char *text = (const char *)from.bytes.data;
    size_t size = from.bytes.len;
    bool ignores = job_has(work, &ignore_unknown_option);
    if (from.format == FORMAT_TEXT) {
        tfpb_text_read_options options = {.max_depth = work->max_depth,
                                          .ignore_unknown_fields = ignores};
        return tfpb_from_text(arena, type, text, size, &options, error);
    }
    if (from.format == FORMAT_JSON) {
        tfpb_json_read_options options = {.max_depth = work->max_depth,
                                          .ignore_unknown_fields = ignores};
        return tfpb_from_json(arena, type, text, size, &options, error);
    }
    tfpb_parse_options options = {.max_depth = work->max_depth, .alias_bytes = true};
    return tfpb_parse(arena, type, from.bytes.data, size, &options, error);
}

void *source_message(const job *work, tfpb_arena *arena, source from) {
    tfpb_error error;
    void *message = source_parse(work, arena, work->type, from, &error);
    if (!message) {
        explain_failure(work, arena, from, &error);
        return NULL;
    }
    if (!work->trusts_type && !check_for_mistake(work, arena, from)) {
        return NULL;
    }
    if (job_has(work, &discard_unknown_option) &&
        !tfpb_unknown_discard(work->type, message, &(tfpb_walk_options){work->max_depth}, &error)) {
        job_fail(work, from.name, &error);
        return NULL;
    }
    return message;
}

void *input_message(const job *work, tfpb_arena *arena, const char *path) {
    FILE *file = input_open(path);
    if (!file) {
        return NULL;
    }
    tfpb_error error;
    source from = {
        .name = input_name(path),
        .bytes = tfpb_input_read_all(arena, tfpb_file_input(file), &error),
        .format = (file_format)job_option(work, &from_option, format_of_extension(path)),
    };
    input_close(file);
    if (!from.bytes.data) {
        job_fail(work, from.name, &error);
        return NULL;
    }
    return source_message(work, arena, from);
}

bool fail_on_run(const job *work, const char *path, const tfpb_error *error) {
    if (error->code == TFPB_ERROR_NOT_FOUND) {
        return fail("%s: %s; or is --type wrong?", input_name(path), error->message);
    }
    return job_fail(work, error->code == TFPB_ERROR_TYPE ? "--type" : input_name(path), error);
}
