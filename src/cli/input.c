#include "cli/input.h"

#include <errno.h>
#include <string.h>

#include "cli/command.h"
#include "cli/mapping.h"
#include "system/file.h"

const char *input_name(const char *path) {
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

FILE *input_open(const char *path) {
    FILE *file = strcmp(path, "-") == 0 ? stdin : tfpb_open_file(path);
    /* Some systems open a folder, and some do not. */
    if (file ? tfpb_stream_status(file).kind == TFPB_FOLDER : errno == EISDIR) {
        report("%s: is a directory; name a file in it", input_name(path));
        input_close(file);
        return NULL;
    }
    if (!file) {
        report("%s: %s", path, strerror(errno));
    }
    return file;
}

void input_close(FILE *file) {
    if (file && file != stdin) {
        fclose(file);
    }
}

bool input_load(const job *work, tfpb_arena *arena, const char *path, source *from) {
    tfpb_error error;
    path = tfpb_model_file(arena, path, &error);
    FILE *file = path || job_fail_as_is(work, &error) ? input_open(path) : NULL;
    if (!file) {
        return false;
    }
    *from = (source){
        .name = input_name(path),
        .path = path,
        .bytes = mapping_open(arena, file, path),
        .format = given_format(work, &from_option),
    };
    if (!from->bytes.data) {
        from->bytes = tfpb_input_read_all(arena, tfpb_file_input(file), &error);
    }
    input_close(file);
    return from->bytes.data || job_fail(work, from->name, &error);
}

static size_t count_types(const command *chosen) {
    size_t count = 0;
    while (chosen->types && chosen->types[count]) {
        count++;
    }
    return count;
}

bool check_type_is_taken(const job *work, const char *name, const tfpb_type *type) {
    const command *chosen = work->command;
    size_t count = count_types(chosen);
    char taken[512] = "";
    for (size_t i = 0; i < count; i++) {
        if (chosen->types[i] == type) {
            return true;
        }
        const char *separator = i + 1 < count ? ", " : " or ";
        snprintf(taken + strlen(taken), sizeof taken - strlen(taken), "%s%s", i ? separator : "",
                 chosen->types[i]->descriptor->short_name);
    }
    return count == 0 || chosen->takes_other_types ||
           fail("%s: %s reads a %s, not a %s", name, chosen->name, taken, type->name);
}

bool source_detect(const job *work, tfpb_arena *arena, source from, tfpb_detection *found,
                   tfpb_error *error) {
    tfpb_detect_options options = {
        .format = from.format,
        .type = work->expected_type,
        .registry = work->registry,
        .likely_types = work->command->types,
        .likely_type_count = count_types(work->command),
    };
    return tfpb_detect(arena, from.path, from.bytes.data, from.bytes.len, &options, found, error);
}

/* If the file reads in another format than that of --from, says so after the coming error. */
static void doubt_given_format(const job *work, tfpb_arena *arena, source from) {
    tfpb_format given = from.format;
    from.format = TFPB_FORMAT_UNKNOWN;
    tfpb_detection found;
    if (job_has(work, &from_option) && source_detect(work, arena, from, &found, NULL) &&
        found.format != given && !found.is_doubtful) {
        doubt("%s is not %s, so leave out --from", from.name, job_text(work, &from_option));
    }
}

static void report_undetected(const job *work, source from, tfpb_format format,
                              const tfpb_error *error) {
    if (error->code == TFPB_ERROR_NOT_FOUND) {
        report("%s: %s; name its type with --type%s", from.name, error->message,
               job_has(work, &schema_option) ? "" : ", or add types with --schema");
    } else if (format == TFPB_FORMAT_RECORDS || format == TFPB_FORMAT_CHECKPOINT) {
        report("%s: %s; read it with tfpb %s", from.name, error->message,
               format == TFPB_FORMAT_RECORDS ? "records" : "variables");
    } else {
        job_fail(work, from.name, error);
    }
}

/* Binary of the wrong type often parses, so it is refused here. In text, the parser decides. */
static bool check_expected_type(const job *work, source from, const tfpb_detection *found) {
    const tfpb_type *expected = work->expected_type;
    bool is_binary = found->format == TFPB_FORMAT_BINARY;
    bool is_given = job_has(work, &type_option);
    if (expected && found->type != expected) {
        if (is_binary && is_given) {
            return fail("%s: wrong --type? It looks like %s, not %s; --force reads it anyway",
                        from.name, found->type->name, expected->name);
        }
        if (is_binary) {
            return fail("%s: this is a %s, but the first file is a %s", from.name,
                        found->type->name, expected->name);
        }
        doubt("%s looks like %s, not %s", from.name, found->type->name, expected->name);
    } else if (found->is_doubtful && from.bytes.len > 0 &&
               (is_binary || (!expected && job_has(work, &ignore_unknown_option)))) {
        doubt(is_given ? "%s has fields that are not those of %s; is --type right?"
                       : "%s is read as %s, which is a guess",
              from.name, found->type->name);
    }
    return true;
}

bool source_identify(job *work, tfpb_arena *arena, source *from) {
    if (work->trusts_type && work->type && from->format) {
        from->type = work->type;
        return true;
    }
    doubt_given_format(work, arena, *from);
    tfpb_detection found;
    tfpb_error error;
    bool is_found = source_detect(work, arena, *from, &found, &error);
    if (work->trusts_type && work->expected_type && error.code != TFPB_ERROR_MEMORY) {
        found.format = is_found ? found.format : TFPB_FORMAT_BINARY;
    } else if (!is_found) {
        report_undetected(work, *from, found.format, &error);
        return false;
    } else if (!check_expected_type(work, *from, &found)) {
        return false;
    }
    from->format = found.format;
    work->type = from->type = work->expected_type ? work->expected_type : found.type;
    return check_type_is_taken(work, from->name, from->type);
}

static void *parse(const job *work, tfpb_arena *arena, source from, tfpb_error *error) {
    const char *text = (const char *)from.bytes.data;
    size_t size = from.bytes.len;
    bool ignores = job_has(work, &ignore_unknown_option);
    if (from.format == TFPB_FORMAT_TEXT) {
        tfpb_text_read_options options = {.max_depth = work->max_depth,
                                          .registry = work->registry,
                                          .ignore_unknown_fields = ignores};
        return tfpb_from_text(arena, from.type, text, size, &options, error);
    }
    if (from.format == TFPB_FORMAT_JSON) {
        tfpb_json_read_options options = {.max_depth = work->max_depth,
                                          .registry = work->registry,
                                          .ignore_unknown_fields = ignores};
        return tfpb_from_json(arena, from.type, text, size, &options, error);
    }
    tfpb_parse_options options = {.max_depth = work->max_depth,
                                  .alias_bytes = true,
                                  .fields = from.fields,
                                  .field_count = from.field_count};
    return tfpb_parse(arena, from.type, from.bytes.data, size, &options, error);
}

void *source_message(job *work, tfpb_arena *arena, source from) {
    if (!from.type && !source_identify(work, arena, &from)) {
        return NULL;
    }
    tfpb_error error;
    void *message = parse(work, arena, from, &error);
    if (!message && error.code == TFPB_ERROR_TRUNCATED && from.format == TFPB_FORMAT_BINARY) {
        doubt("it may be cut off");
    }
    if (!message ||
        (job_has(work, &discard_unknown_option) &&
         !tfpb_unknown_discard(from.type, message,
                               &(tfpb_walk_options){.max_depth = work->max_depth}, &error))) {
        job_fail(work, from.name, &error);
        return NULL;
    }
    bool is_partial =
        from.field_count > 0 && from.format == TFPB_FORMAT_BINARY && from.bytes.len > 0;
    if (!work->trusts_type && !is_partial && !tfpb_next_set_field(from.type, message, NULL)) {
        doubt(from.bytes.len ? "%s holds no known field of %s" : "%s is empty, and so is its %s",
              from.name, from.type->name);
    }
    return message;
}

void *input_message(job *work, tfpb_arena *arena, const char *path) {
    source from;
    return input_load(work, arena, path, &from) ? source_message(work, arena, from) : NULL;
}
