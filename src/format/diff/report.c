#include "format/diff/report.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "core/checks.h"
#include "format/path/names.h"

enum {
    /* Of a value that is not shown whole. */
    LONGEST_TEXT = 256,
    LONGEST_BYTES = LONGEST_TEXT / 4,
    MOST_ELEMENTS = 8,
    /* Of a long string or bytes, around the first difference. */
    STRING_EXCERPT = 80,
    BYTES_EXCERPT = 32,
    NOTE_SIZE = 160,
    BLOCK_SIZE = 240, /* the differences in it fit in a byte */
};

/* Passes on NULL. */
static char *print_words(tfpb_comparison *state, char *out, const char *words) {
    out = out ? tfpb_print_reserve(&state->printer.base, out, strlen(words)) : NULL;
    return out ? tfpb_put_name(out, words, strlen(words)) : NULL;
}

static char *print_subscript(tfpb_text_printer *printer, char *out, const tfpb_diff_step *at) {
    const char *name = at->name;
    if (at->field && at->entry) {
        const tfpb_field *key = tfpb_key_field(at->field);
        if (key->kind != PROTOBUF_C_TYPE_STRING) {
            return tfpb_put_integer(out, key->kind, tfpb_slot(at->entry, key));
        }
        name = tfpb_load_string(tfpb_slot(at->entry, key));
    }
    if (!name) {
        return tfpb_put_unsigned(out, at->index);
    }
    char start[TFPB_LONGEST_KEY + sizeof "..."];
    if (strnlen(name, TFPB_LONGEST_KEY + 1) > TFPB_LONGEST_KEY) {
        name = memcpy(start, name, TFPB_LONGEST_KEY);
        memcpy(start + TFPB_LONGEST_KEY, "...", sizeof "...");
    }
    return printer->utf8
               ? tfpb_text_print_readable(printer, out, (const uint8_t *)name, strlen(name), true)
               : tfpb_print_text_string(&printer->base, out, name, false);
}

static char *print_path(tfpb_comparison *state, char *out, const tfpb_diff_step *at) {
    if (at->parent) {
        out = print_words(state, print_path(state, out, at->parent), ".");
    }
    const tfpb_field *field = at->field;
    if (!(out = print_words(state, out, field ? field->name : ""))) {
        return NULL;
    }
    if (field && !tfpb_is_list_or_map(field)) {
        return out;
    }
    out = print_words(state, field ? out : tfpb_put_unsigned(out, at->number), "[");
    return print_words(state, out ? print_subscript(&state->printer, out, at) : NULL, "]");
}

/* Text format spells every NaN alike, so any but the one that it reads gets its bits too. */
static char *put_nan_bits(char *out, ProtobufCType kind, const void *slot) {
    bool is_real = kind == PROTOBUF_C_TYPE_FLOAT || kind == PROTOBUF_C_TYPE_DOUBLE;
    if (!out || !is_real || !isnan(tfpb_load_real(slot, kind))) {
        return out;
    }
    uint64_t usual;
    tfpb_store_real(&usual, kind, NAN);
    uint64_t bits = tfpb_load_bits(slot, kind);
    return bits == tfpb_load_bits(&usual, kind)
               ? out
               : out + snprintf(out, TFPB_NUMBER_ROOM, "(0x%" PRIx64 ")", bits);
}

/* Passes on NULL. */
static char *print_value(tfpb_text_printer *printer, char *out, const tfpb_field *field,
                         tfpb_side value) {
    if (out && field) {
        out = tfpb_text_print_value(printer, out, field, value.holder, TFPB_MAX_DEPTH);
        return put_nan_bits(out, field->kind, value.holder);
    }
    return out ? tfpb_text_print_unknown_value(printer, out, value.holder, value.unknown_index,
                                               TFPB_MAX_DEPTH)
               : NULL;
}

static bool continues_character(uint8_t byte) {
    return (byte & 0xc0) == 0x80;
}

/* A stream that keeps the start of the first piece that it is given, and refuses any more. */
static bool keep_start(void *context, const void *data, size_t size) {
    char *kept = context;
    size_t length = size < LONGEST_TEXT ? size : LONGEST_TEXT;
    while (length < size && continues_character(((const uint8_t *)data)[length])) {
        length--;
    }
    snprintf(kept, LONGEST_TEXT + sizeof "...", "%.*s%s", (int)length, (const char *)data,
             length < size ? "..." : "");
    return false;
}

/* It costs no more than one buffer of text, however large the value. */
static char *print_start(tfpb_comparison *state, char *out, const tfpb_field *field,
                         tfpb_side value) {
    tfpb_text_write_options options = {.one_line = true,
                                       .utf8 = state->options.utf8,
                                       .max_value_size = LONGEST_TEXT / 2,
                                       .max_list_size = MOST_ELEMENTS};
    tfpb_printer *base = &state->printer.base;
    tfpb_text_printer printer;
    tfpb_error error;
    char buffer[TFPB_STREAM_BUFFER];
    char kept[LONGEST_TEXT + sizeof "..."] = "";
    tfpb_text_printer_begin(&printer, base->maps.scratch, base->root, &options, &error);
    printer.check_utf8 = false;
    char *start = tfpb_print_to_stream(&printer.base, (tfpb_output){keep_start, kept}, buffer);
    tfpb_print_flush(&printer.base, print_value(&printer, start, field, value));
    tfpb_printer_end(&printer.base, false);
    if (!*kept) {
        tfpb_error_set(base->error, error.code, "%s", error.message);
        return NULL;
    }
    return print_words(state, out, kept);
}

static bool is_string_or_bytes(const tfpb_field *field) {
    return field && (field->kind == PROTOBUF_C_TYPE_STRING || field->kind == PROTOBUF_C_TYPE_BYTES);
}

static char *print_side(tfpb_comparison *state, char *out, const tfpb_field *field,
                        tfpb_side value) {
    if (!value.holder) {
        return print_words(state, out, "(unset)");
    }
    if (out && !state->options.whole && (!field || field->message_type)) {
        return print_start(state, out, field, value);
    }
    /* Not for the whole printer, since the names in paths must stay whole. */
    state->printer.max_value_size = state->options.whole ? 0 : LONGEST_TEXT;
    out = print_value(&state->printer, out, field, value);
    state->printer.max_value_size = 0;
    return out;
}

static ProtobufCBinaryData content_of(const tfpb_field *field, const void *slot) {
    if (field->kind == PROTOBUF_C_TYPE_BYTES) {
        return *(const ProtobufCBinaryData *)slot;
    }
    const char *string = tfpb_load_string(slot);
    return (ProtobufCBinaryData){strlen(string), (uint8_t *)string};
}

/* Stores where the first one is, or `size` for none. */
static size_t count_different_bytes(const uint8_t *a, const uint8_t *b, size_t size,
                                    size_t *first) {
    size_t count = 0;
    size_t i = 0;
    for (; size - i >= BLOCK_SIZE; i += BLOCK_SIZE) {
        *first = count ? *first : i;
        uint8_t in_block = 0;
        for (size_t j = 0; j < BLOCK_SIZE; j++) {
            in_block += a[i + j] != b[i + j];
        }
        count += in_block;
    }
    for (*first = count ? *first : i; i < size; i++) {
        count += a[i] != b[i];
    }
    while (*first < size && a[*first] == b[*first]) {
        ++*first;
    }
    return count;
}

static char *print_excerpt(tfpb_comparison *state, char *out, ProtobufCBinaryData content,
                           size_t first, bool is_string) {
    size_t length = is_string ? STRING_EXCERPT : BYTES_EXCERPT;
    size_t start = first < length / 2 ? 0 : first - length / 4;
    while (is_string && start > 0 && start + length / 2 > first &&
           continues_character(content.data[start])) {
        start--;
    }
    length = length < content.len - start ? length : content.len - start;
    if ((out = print_words(state, out, start > 0 ? "..." : ""))) {
        const uint8_t *data = length ? content.data + start : content.data;
        out = tfpb_text_print_readable(&state->printer, out, data, length, is_string);
    }
    return print_words(state, out, start + length < content.len ? "..." : "");
}

static char *print_excerpts(tfpb_comparison *state, char *out, ProtobufCBinaryData left,
                            ProtobufCBinaryData right, bool is_string) {
    size_t shared = left.len < right.len ? left.len : right.len;
    size_t first = 0;
    size_t count = count_different_bytes(left.data, right.data, shared, &first);
    out = print_words(state, print_excerpt(state, out, left, first, is_string), " != ");
    out = print_excerpt(state, out, right, first, is_string);
    char note[NOTE_SIZE];
    if (left.len == right.len) {
        snprintf(note, sizeof note, " (first at byte %zu; %zu of %zu bytes differ%s)", first, count,
                 shared, count == 1 ? "s" : "");
    } else {
        snprintf(note, sizeof note, " (first at byte %zu; the sizes are %zu and %zu bytes)", first,
                 left.len, right.len);
    }
    return print_words(state, out, note);
}

static char *print_sides(tfpb_comparison *state, char *out, const tfpb_field *field, tfpb_side left,
                         tfpb_side right) {
    if (!state->options.whole && is_string_or_bytes(field) && left.holder && right.holder) {
        ProtobufCBinaryData a = content_of(field, left.holder);
        ProtobufCBinaryData b = content_of(field, right.holder);
        bool is_string = field->kind == PROTOBUF_C_TYPE_STRING;
        if ((a.len > b.len ? a.len : b.len) > (is_string ? LONGEST_TEXT : LONGEST_BYTES)) {
            return print_excerpts(state, out, a, b, is_string);
        }
    }
    out = print_words(state, print_side(state, out, field, left), " != ");
    return print_side(state, out, field, right);
}

static bool end_line(tfpb_comparison *state, char *out, const char *note) {
    state->count++;
    state->out = print_words(state, print_words(state, out, note ? note : ""), "\n");
    return state->out;
}

static bool keep_text(tfpb_comparison *state, char *out, const char **text) {
    if (!(*text = tfpb_print_keep(&state->printer.base, out))) {
        return false;
    }
    size_t size = (size_t)(out - *text);
    if (size > state->allowance) {
        return tfpb_error_set(state->printer.base.error, TFPB_ERROR_SIZE,
                              "the differences are far larger than the messages; "
                              "tfpb_write_diff streams them");
    }
    state->allowance -= size;
    return true;
}

static bool keep_side(tfpb_comparison *state, const tfpb_field *field, tfpb_side value,
                      const char **text) {
    *text = NULL;
    if (!value.holder) {
        return true;
    }
    char *out = tfpb_print_to_arena(&state->printer.base, state->arena);
    return keep_text(state, print_value(&state->printer, out, field, value), text);
}

bool tfpb_report(tfpb_comparison *state, const tfpb_diff_step *at, const tfpb_field *field,
                 tfpb_side left, tfpb_side right, const char *note) {
    if (state->out) {
        char *out = print_words(state, print_path(state, state->out, at), ": ");
        return end_line(state, print_sides(state, out, field, left, right), note);
    }
    tfpb_difference *difference = tfpb_stack_push(&state->found, sizeof *difference);
    if (!difference) {
        return tfpb_fail(state->printer.base.error, TFPB_ERROR_MEMORY);
    }
    char *out = tfpb_print_to_arena(&state->printer.base, state->arena);
    return keep_text(state, print_path(state, out, at), &difference->path) &&
           keep_side(state, field, left, &difference->left) &&
           keep_side(state, field, right, &difference->right);
}

bool tfpb_report_move(tfpb_comparison *state, const tfpb_diff_step *at, size_t from, size_t to) {
    char note[NOTE_SIZE];
    snprintf(note, sizeof note, ": moved from index %zu to %zu", from, to);
    return end_line(state, print_path(state, state->out, at), note);
}
