/* --write: from JSON lines to records. */
#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "cli/command.h"
#include "cli/commands/records/records.h"
#include "cli/input.h"
#include "cli/shards.h"

enum {
    FIRST_CAPACITY = 64 << 10,
};

typedef struct text {
    char *data;
    size_t size;
    size_t capacity;
} text;

typedef struct writing {
    job *work;
    shards files;
    tfpb_record_writer *writer;
    uint64_t count;
    uint64_t limit;
    uint64_t line_number;
} writing;

static bool append(void *context, const void *data, size_t size) {
    text *to = context;
    if (size > to->capacity - to->size) {
        return false;
    }
    memcpy(to->data + to->size, data, size);
    to->size += size;
    return true;
}

/* The error is that of whichever type has read the furthest. */
static void *try_type(job *work, tfpb_arena *arena, const tfpb_type *type, text line,
                      tfpb_error *error) {
    const tfpb_json_read_options options = {
        .max_depth = work->max_depth,
        .registry = work->registry,
        .ignore_unknown_fields = job_has(work, &ignore_unknown_option),
    };
    tfpb_error own;
    void *message = tfpb_from_json(arena, type, line.data, line.size, &options, &own);
    if (message) {
        work->type = type;
    } else if (error->code == TFPB_OK || own.offset > error->offset) {
        *error = own;
    }
    return message;
}

/* Without --type, a line is most likely of the last one's type, and then of one of the command's.
 * Any other type is only suggested, since a mistaken Example may well fit one. */
static void *parse_line(const writing *state, tfpb_arena *arena, text line, tfpb_error *error) {
    job *work = state->work;
    tfpb_error_clear(error);
    void *message = try_type(work, arena, work->type, line, error);
    if (message || work->expected_type) {
        return message;
    }
    for (const tfpb_type *const *type = work->command->types; !message && *type; type++) {
        message = try_type(work, arena, *type, line, error);
    }
    source from = {.bytes = {line.size, (uint8_t *)line.data}, .format = TFPB_FORMAT_JSON};
    tfpb_detection found;
    if (!message && state->line_number == 1 && source_detect(work, arena, from, &found, NULL) &&
        !found.is_doubtful) {
        doubt("for records of %s, which it fits, name that with --type", found.type->name);
    }
    return message;
}

static const char *advice_for(const job *work, const tfpb_error *error) {
    if (strstr(error->message, "base64") && !job_has(work, &text_bytes_option)) {
        return "; --text-bytes reads features as text";
    }
    return error->code == TFPB_ERROR_TRUNCATED ? "; each line must be a whole record" : "";
}

/* The parser saw a text of one line, and its message starts with that "1:COLUMN: ". */
static bool fail_on_line(writing *state, const tfpb_error *error) {
    const char *cause = error->line ? strchr(error->message, ' ') + 1 : error->message;
    tfpb_error moved = *error;
    char column[16] = "";
    if (error->line && !job_has(state->work, &text_bytes_option)) {
        snprintf(column, sizeof column, "%" PRIu32 ":", error->column);
    }
    tfpb_error_set(&moved, error->code, "%" PRIu64 ":%s %s%s", state->line_number, column, cause,
                   advice_for(state->work, error));
    moved.line = 1;
    return shards_report(&state->files, state->files.name, &moved);
}

static bool is_blank(text line) {
    size_t mark = line.size >= 3 && memcmp(line.data, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    for (size_t i = mark; i < line.size; i++) {
        if (line.data[i] != ' ' && line.data[i] != '\t' && line.data[i] != '\r') {
            return false;
        }
    }
    return true;
}

static void write_line(writing *state, text line) {
    job *work = state->work;
    state->line_number++;
    if (is_blank(line)) {
        return;
    }
    tfpb_arena *arena = job_fresh_scratch(work);
    tfpb_error error;
    bool is_read = true;
    if (job_has(work, &text_bytes_option)) {
        /* At worst, "a" becomes "YQ==". */
        text encoded = {tfpb_arena_alloc_array(arena, line.size, 2), 0, 2 * line.size};
        is_read = encoded.data ? bytes_from_text(line.data, line.size,
                                                 (tfpb_output){append, &encoded}, &error)
                               : tfpb_error_set(&error, TFPB_ERROR_MEMORY, "out of memory");
        line = encoded;
    }
    const void *message = is_read ? parse_line(state, arena, line, &error) : NULL;
    const tfpb_serialize_options options = {.max_depth = work->max_depth};
    if (message &&
        tfpb_record_write_message(arena, work->type, message, state->writer, &options, &error)) {
        state->files.is_stopped = ++state->count == state->limit;
    } else {
        fail_on_line(state, &error);
    }
}

/* A CR without an LF after it ends a line too. The last byte waits for the next. */
static void turn_lone_returns(char *at, const char *last) {
    for (; at < last && (at = memchr(at, '\r', (size_t)(last - at))); at++) {
        *at = at[1] == '\n' ? '\r' : '\n';
    }
}

/* Writes the whole lines, of which none ends before `fresh`, and keeps the rest. */
static void write_lines(writing *state, text *buffer, size_t fresh) {
    size_t start = 0;
    fresh -= fresh > 0;
    turn_lone_returns(buffer->data + fresh, buffer->data + buffer->size - (buffer->size > 0));
    for (const char *end; !state->files.is_stopped &&
                          (end = memchr(buffer->data + fresh, '\n', buffer->size - fresh));) {
        fresh = (size_t)(end + 1 - buffer->data);
        write_line(state, (text){.data = buffer->data + start, .size = fresh - 1 - start});
        start = fresh;
    }
    if (start > 0) {
        buffer->size -= start;
        memmove(buffer->data, buffer->data + start, buffer->size);
    }
}

static bool grow(tfpb_arena *arena, text *buffer, tfpb_error *error) {
    if (buffer->capacity > TFPB_MAX_SIZE) {
        tfpb_error_set(error, TFPB_ERROR_SIZE, "a line is past the limit of 2 GiB");
        return false;
    }
    size_t capacity = buffer->capacity ? 2 * buffer->capacity : FIRST_CAPACITY;
    text larger = {tfpb_arena_alloc(arena, capacity), 0, capacity};
    if (!larger.data) {
        tfpb_error_set(error, TFPB_ERROR_MEMORY, "out of memory");
        return false;
    }
    append(&larger, buffer->data ? buffer->data : "", buffer->size);
    *buffer = larger;
    return true;
}

static bool write_file(writing *state, tfpb_error *error) {
    tfpb_input input = shards_input(&state->files);
    text buffer = {0};
    state->line_number = 0;
    while (!state->files.is_stopped) {
        if (buffer.size == buffer.capacity && !grow(state->files.arena, &buffer, error)) {
            return false;
        }
        size_t fresh = buffer.size;
        ptrdiff_t count = input.read(input.context, buffer.data + fresh, buffer.capacity - fresh);
        if (count < 0) {
            return tfpb_error_set(error, TFPB_ERROR_IO, "cannot read: %s", strerror(errno));
        }
        if (count == 0) {
            write_line(state, buffer);
            break;
        }
        buffer.size += (size_t)count;
        write_lines(state, &buffer, fresh);
    }
    return true;
}

static tfpb_compression choose_compression(const job *work) {
    const char *extension = or_empty(strrchr(or_empty(job_text(work, &output_option)), '.'));
    return strcmp(extension, ".gz") == 0 && !job_has(work, &compression_option)
               ? TFPB_COMPRESSION_GZIP
               : given_compression(work);
}

bool write_records(job *work) {
    if (console_is_terminal()) {
        return fail("will not write records to a terminal; name a file, as with -o out.tfrecord");
    }
    if (job_has(work, &ignore_unknown_option) && !work->expected_type) {
        return fail("--ignore-unknown needs --type, since any type would then read every line");
    }
    static const char *const standard_input[] = {"-"};
    size_t count = work->arguments.operand_count;
    const char *const *paths = (const char *const *)work->arguments.operands;
    const tfpb_record_write_options options = {.compression = choose_compression(work)};
    writing state = {
        .work = work,
        .files = shards_start(work, count ? paths : standard_input, count ? count : 1, true),
        .writer = tfpb_record_writer_new(work->arena, console_output(), &options, NULL),
        .limit = job_option(work, &limit_option, 0),
    };
    if (!state.writer) {
        return job_fail_for_memory(work);
    }
    work->type = work->expected_type ? work->expected_type : work->command->types[0];
    while (shards_next_file(&state.files)) {
        tfpb_error error;
        if (!write_file(&state, &error)) {
            shards_report(&state.files, state.files.name, &error);
        }
    }
    return shards_close(&state.files) && tfpb_record_finish(state.writer, NULL);
}
