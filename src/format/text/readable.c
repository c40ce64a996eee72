/* Strings and bytes for a person to read: cut short, and with their letters unescaped. */
#include "core/printable.h"
#include "core/string.h"
#include "core/utf8.h"
#include "format/text/write.h"

enum {
    ESCAPE_LENGTH = 4
};

/* Bytes fields hold both names and weights, and chance letters among weights would mislead. */
static bool is_text(const uint8_t *data, size_t size, size_t shown) {
    for (size_t i = 0, length; i < shown; i += length) {
        length = tfpb_utf8_character_length(data + i, size - i);
        if (length == 0 || (data[i] < ' ' && (data[i] < '\t' || data[i] > '\r'))) {
            return false;
        }
    }
    return true;
}

static bool is_stored_nul(const uint8_t *next, size_t left) {
    return left >= 2 && next[0] == 0xc0 && next[1] == 0x80;
}

/* Prints the character or the lone byte at `next`, and stores how many bytes that was. */
static char *print_character(tfpb_printer *printer, char *out, const uint8_t *next, size_t left,
                             bool as_letter, size_t *length) {
    *length = tfpb_utf8_character_length(next, left);
    if (as_letter && *length > 1 && tfpb_escape_for_terminal(NULL, 0, next, *length) == *length) {
        out = tfpb_print_reserve(printer, out, 0);
        return out ? tfpb_put_name(out, (const char *)next, *length) : NULL;
    }
    *length += *length == 0;
    return tfpb_print_text_escaped(printer, out, next, *length);
}

char *tfpb_text_print_readable(tfpb_text_printer *printer, char *out, const uint8_t *data,
                               size_t size, bool is_string) {
    size_t most = printer->max_value_size ? printer->max_value_size : SIZE_MAX;
    bool holds_text = is_string || is_text(data, size, size < most ? size : most);
    most = holds_text ? most : (most - 1) / ESCAPE_LENGTH + 1;
    *out++ = '"';
    size_t done = 0;
    for (size_t length; out && done < size && done < most; done += length) {
        if (is_string && is_stored_nul(data + done, size - done)) {
            out = tfpb_print_text_escaped(&printer->base, out, (const uint8_t *)"", 1);
            length = 2;
        } else if (holds_text) {
            out = print_character(&printer->base, out, data + done, size - done, printer->utf8,
                                  &length);
        } else {
            length = (size < most ? size : most) - done;
            out = tfpb_print_text_escaped(&printer->base, out, data + done, length);
        }
    }
    if (!out || !(out = tfpb_print_reserve(&printer->base, out, 0))) {
        return NULL;
    }
    *out++ = '"';
    if (done == size) {
        return out;
    }
    size = is_string ? tfpb_string_decoded_size((const char *)data, size) : size;
    out = tfpb_put_unsigned(TFPB_PUT_LITERAL(out, "... ("), size);
    return TFPB_PUT_LITERAL(out, " bytes)");
}
