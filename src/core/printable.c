#include "core/printable.h"

#include <stdio.h>
#include <tfpb/value.h>

#include "core/utf8.h"

/* C0 and C1 controls, the line and paragraph separators, and the marks that reorder text. */
static bool is_control(const uint8_t *character, size_t length) {
    if (length == 1) {
        return character[0] < 0x20 || character[0] == 0x7f;
    }
    if (length == 2) {
        return character[0] == 0xc2 && character[1] < 0xa0;
    }
    unsigned tail = (unsigned)character[1] << 8 | character[2];
    return character[0] == 0xe2 &&
           ((tail >= 0x80a8 && tail <= 0x80ae) || (tail >= 0x81a6 && tail <= 0x81a9));
}

static size_t escape_byte(char escape[static 5], uint8_t byte) {
    static const char letters[] = {['\t'] = 't', ['\n'] = 'n', ['\r'] = 'r'};
    if (byte < sizeof letters && letters[byte]) {
        return (size_t)snprintf(escape, 5, "\\%c", letters[byte]);
    }
    return (size_t)snprintf(escape, 5, "\\%03o", byte);
}

size_t tfpb_escape_for_terminal(char *out, size_t capacity, const uint8_t *bytes, size_t size) {
    size_t whole = 0;
    size_t written = 0;
    for (size_t i = 0; i < size;) {
        char escape[5];
        const void *piece = bytes + i;
        size_t length = tfpb_utf8_character_length(bytes + i, size - i);
        if (length == 0 || is_control(bytes + i, length)) {
            piece = escape;
            length = escape_byte(escape, bytes[i++]);
        } else {
            i += length;
        }
        whole += length;
        if (out && whole < capacity) {
            memcpy(out + written, piece, length);
            written = whole;
        }
    }
    if (out) {
        out[written] = '\0';
    }
    return whole;
}

char *tfpb_printable(tfpb_arena *arena, const void *data, size_t size) {
    if (!arena || (!data && size > 0)) {
        return NULL;
    }
    size_t capacity = tfpb_escape_for_terminal(NULL, 0, data, size) + 1;
    char *text = tfpb_allocate(arena, capacity);
    if (text) {
        tfpb_escape_for_terminal(text, capacity, data, size);
    }
    return text;
}
