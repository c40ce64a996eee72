#include "cli/mistake.h"

#include <string.h>

#include "cli/commands/type_list.h"
#include "cli/fit.h"
#include "cli/sniff.h"

enum {
    MOST_GUESSES = 3,
    /* Text is parsed as every type in turn, so a large file gets no guess. */
    LARGEST_TEXT_TO_GUESS = 8 << 20,
};

typedef struct guesses {
    size_t count;
    fit best; /* of binary data */
    char names[512];
} guesses;

static void add_guess(guesses *found, const tfpb_type *type) {
    if (++found->count <= MOST_GUESSES) {
        size_t used = strlen(found->names);
        snprintf(found->names + used, sizeof found->names - used, "%s%s", used ? " or " : "",
                 type->name);
    }
}

/* The types that explain the most fields, if they do far better than the job's. */
static guesses guess_binary_type(const job *work, ProtobufCBinaryData bytes) {
    guesses found = {0};
    fit given = measure_fit(work->type, bytes);
    type_cursor at = {0};
    for (const tfpb_type *type; (type = next_type(&at));) {
        fit other = measure_fit(type, bytes);
        if (fit_is_far_better(other, given) && other.known >= found.best.known) {
            found = other.known > found.best.known ? (guesses){.best = other} : found;
            add_guess(&found, type);
        }
    }
    return found;
}

static guesses guess_text_type(const job *work, source from) {
    guesses found = {0};
    tfpb_arena *arena = tfpb_arena_new_with(&(tfpb_arena_options){.limit = job_memory_left(work)});
    type_cursor at = {0};
    for (const tfpb_type *type; found.count <= MOST_GUESSES && (type = next_type(&at));) {
        if (source_parse(work, arena, type, from, NULL)) {
            add_guess(&found, type);
        }
        tfpb_arena_reset(arena);
    }
    tfpb_arena_free(arena);
    return found.count <= MOST_GUESSES ? found : (guesses){0};
}

static guesses guess_type(const job *work, source from, tfpb_code failure) {
    if (from.format == FORMAT_BINARY) {
        return guess_binary_type(work, from.bytes);
    }
    bool is_worth_trying =
        failure == TFPB_ERROR_NOT_FOUND && from.bytes.len <= LARGEST_TEXT_TO_GUESS;
    return is_worth_trying ? guess_text_type(work, from) : (guesses){0};
}

/* The library's own message stays, since a guess can be wrong. */
static void report_with_guess(source from, const tfpb_error *error, const char *lead,
                              const char *guess) {
    report("%s:%s%s; %s%s", from.name, error->line ? "" : " ", error->message, lead, guess);
}

static const char *type_question(const job *work) {
    return job_has(work, &type_option) ? "wrong --type?" : "missing --type?";
}

static bool fail_for_type(const job *work, source from, const guesses *types, const char *more) {
    return fail("%s: %s It looks like %s, not %s; %s", from.name, type_question(work), types->names,
                work->type->name, more);
}

/* One stray control character is enough to make text look binary, so that must also parse. */
static file_format likely_format(const job *work, tfpb_arena *arena, source from) {
    source other = from;
    other.format = sniff_format(from.bytes, from.format);
    bool is_borne_out = other.format != FORMAT_BINARY || from.format == FORMAT_BINARY ||
                        source_parse(work, arena, work->type, other, NULL);
    return is_borne_out ? other.format : from.format;
}

void explain_failure(const job *work, tfpb_arena *arena, source from, const tfpb_error *error) {
    if (error->code == TFPB_ERROR_MEMORY || error->code == TFPB_ERROR_DEPTH) {
        job_fail(work, from.name, error);
        return;
    }
    const char *container = sniff_container(arena, from.bytes);
    if (container) {
        report("%s: this is %s", from.name, container);
        return;
    }
    file_format format = likely_format(work, arena, from);
    if (format != from.format) {
        /* The readers of text and JSON have said themselves what it looks like. */
        const char *lead = from.format == FORMAT_BINARY
                               ? "the input does not look binary; try --from "
                               : "try --from ";
        report_with_guess(from, error, lead, format_name(format));
        return;
    }
    guesses types = guess_type(work, from, error->code);
    if (types.count > 0 && format == FORMAT_BINARY) {
        fail_for_type(work, from, &types, error->message);
    } else if (types.count > 0) {
        report("%s:%s; %s It looks like %s", from.name, error->message, type_question(work),
               types.names);
    } else if (format == FORMAT_BINARY && !fit_is_good(measure_fit(work->type, from.bytes))) {
        const char *lead =
            error->code == TFPB_ERROR_TRUNCATED ? "the file is cut off" : "the file is damaged";
        report_with_guess(from, error, lead, ", or --type is wrong");
    } else {
        job_fail(work, from.name, error);
    }
}

bool check_for_mistake(const job *work, tfpb_arena *arena, source from) {
    fit given = from.format == FORMAT_BINARY ? measure_fit(work->type, from.bytes) : (fit){0};
    if (fit_is_good(given)) {
        return true;
    }
    source as_text = from;
    as_text.format = sniff_format(from.bytes, FORMAT_BINARY);
    if (as_text.format != FORMAT_BINARY && source_parse(work, arena, work->type, as_text, NULL)) {
        return fail("%s: the input is not binary; try --from %s", from.name,
                    format_name(as_text.format));
    }
    guesses types = guess_binary_type(work, from.bytes);
    if (types.count > 0 && fit_rules_out(types.best, given)) {
        return fail_for_type(work, from, &types, "--force reads it anyway");
    }
    if (types.count > 0) {
        doubt("%s looks more like %s than %s; is --type right?", from.name, types.names,
              work->type->name);
    } else if (given.known == 0 || given.clashing > 0) {
        doubt("%s fields of %s are not those of %s; is --type right?",
              given.known == 0 ? "the" : "some", from.name, work->type->name);
    }
    return true;
}
