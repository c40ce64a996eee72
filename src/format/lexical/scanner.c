#include "format/lexical/scanner.h"

#include "core/checks.h"

void *tfpb_scanner_begin(tfpb_scanner *scanner, tfpb_arena *arena, const tfpb_type *type,
                         const char *text, size_t size, size_t max_memory, tfpb_error *error) {
    if (!tfpb_check_input(arena, type, text, size, error)) {
        return NULL;
    }
    void *message = tfpb_allocate_message(arena, type);
    if (!message) {
        tfpb_fail(error, TFPB_ERROR_MEMORY);
        return NULL;
    }
    text = size ? text : "";
    size_t mark_size = size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    scanner->start = text + mark_size;
    scanner->end = text + size;
    scanner->size = size;
    size_t tail_size = size < TFPB_WINDOW ? size : TFPB_WINDOW;
    scanner->tail_start = scanner->end - tail_size;
    memset(scanner->tail, 0, sizeof scanner->tail);
    tfpb_copy(scanner->tail, scanner->tail_start, tail_size);
    scanner->arena = arena;
    scanner->root = type;
    scanner->error = error;
    scanner->budget = tfpb_budget_begin(arena, size, max_memory);
    tfpb_arena *scratch = tfpb_scratch_begin(&scanner->scratch, arena);
    scanner->elements = (tfpb_stack){.scratch = scratch};
    scanner->unescaped = (tfpb_stack){.scratch = scratch};
    return message;
}

void *tfpb_scanner_end(tfpb_scanner *scanner, void *message) {
    tfpb_scratch_end(scanner->elements.scratch, scanner->arena);
    if (!tfpb_budget_end(scanner->arena, scanner->budget, scanner->error)) {
        return NULL;
    }
    if (message) {
        tfpb_error_clear(scanner->error);
    }
    return message;
}

const char *tfpb_skip_any_space(const tfpb_scanner *scanner, const char *next) {
    for (;;) {
        char c = tfpb_peek(scanner, next);
        if (c == ' ' || c == '\n') {
            next += 1 + tfpb_count_spaces(tfpb_window(scanner, next) + 1);
        } else if (c == '\r' || c == '\t' || (!scanner->is_json && (c == '\v' || c == '\f'))) {
            next++;
        } else if (c == '#' && !scanner->is_json) {
            /* A lone CR ends it too, or one comment would hide all of a file saved that way. */
            do {
                c = tfpb_peek(scanner, ++next);
            } while (c && c != '\n' && c != '\r');
        } else {
            return next;
        }
    }
}

const char *tfpb_find_closing_quote(const tfpb_scanner *scanner, const char *open) {
    const char *quote = open;
    while ((quote = memchr(quote + 1, *open, (size_t)(scanner->end - quote - 1)))) {
        const char *escapes = quote;
        while (escapes[-1] == '\\') {
            escapes--;
        }
        if ((quote - escapes) % 2 == 0) {
            return quote;
        }
    }
    return scanner->end;
}

uint32_t tfpb_scan_hex(const tfpb_scanner *scanner, const char *next, size_t count) {
    const char *text = tfpb_window(scanner, next);
    uint32_t value = 0;
    for (size_t i = 0; i < count; i++) {
        if (tfpb_hex_value(text[i]) >= 16) {
            return UINT32_MAX;
        }
        value = value << 4 | tfpb_hex_value(text[i]);
    }
    return value;
}

char *tfpb_put_code_point(char *out, uint32_t code) {
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    if (code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff)) {
        return NULL;
    }
    int following = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (char)(leads[following] | code >> 6 * following);
    while (following-- > 0) {
        *out++ = (char)(0x80 | (code >> 6 * following & 0x3f));
    }
    return out;
}
