#include "core/string.h"

#include <tfpb/value.h>

#include "core/utf8.h"

static const uint8_t nul_stand_in[] = {0xc0, 0x80};

static const uint8_t *find_stand_in(const uint8_t *text, const uint8_t *end) {
    while ((text = memchr(text, nul_stand_in[0], (size_t)(end - text))) && ++text < end) {
        if (*text == nul_stand_in[1]) {
            return text - 1;
        }
    }
    return NULL;
}

tfpb_code tfpb_string_encode(tfpb_arena *arena, const uint8_t *bytes, size_t size, bool check_utf8,
                             char **string) {
    const uint8_t *end = bytes + size;
    if (check_utf8 ? tfpb_utf8_valid_length(bytes, size) != size
                   : find_stand_in(bytes, end) != NULL) {
        return TFPB_ERROR_UTF8;
    }
    const uint8_t *first_nul = memchr(bytes, 0, size);
    const uint8_t *rest = first_nul ? first_nul : end;
    size_t length = size;
    for (const uint8_t *byte = rest; byte < end; byte++) {
        length += *byte == 0;
    }
    uint8_t *out = tfpb_allocate(arena, length + 1);
    if (!out) {
        return TFPB_ERROR_MEMORY;
    }
    *string = (char *)out;
    memcpy(out, bytes, (size_t)(rest - bytes));
    for (out += rest - bytes; rest < end; out += 1 + !*rest++) {
        memcpy(out, *rest ? rest : nul_stand_in, 1U + !*rest);
    }
    *out = '\0';
    return TFPB_OK;
}

size_t tfpb_string_decoded_size(const char *string, size_t length) {
    const uint8_t *text = (const uint8_t *)string;
    const uint8_t *end = text + length;
    for (; (text = find_stand_in(text, end)); text += sizeof nul_stand_in) {
        length--;
    }
    return length;
}

void tfpb_string_decode(const char *string, size_t length, uint8_t *bytes) {
    const uint8_t *text = (const uint8_t *)string;
    const uint8_t *end = text + length;
    for (const uint8_t *nul; (nul = find_stand_in(text, end)); text = nul + sizeof nul_stand_in) {
        bytes = (uint8_t *)memcpy(bytes, text, (size_t)(nul - text)) + (nul - text);
        *bytes++ = 0;
    }
    memcpy(bytes, text, (size_t)(end - text));
}

bool tfpb_string_is_utf8(const char *string, size_t length) {
    const uint8_t *text = (const uint8_t *)string;
    const uint8_t *end = text + length;
    while ((text += tfpb_utf8_valid_length(text, (size_t)(end - text))) < end) {
        if (end - text < 2 || memcmp(text, nul_stand_in, sizeof nul_stand_in) != 0) {
            return false;
        }
        text += sizeof nul_stand_in;
    }
    return true;
}

char *tfpb_string_from_bytes(tfpb_arena *arena, const void *data, size_t size) {
    char *string = NULL;
    if (arena && (data || size == 0)) {
        tfpb_string_encode(arena, data ? data : "", size, false, &string);
    }
    return string;
}

ProtobufCBinaryData tfpb_string_to_bytes(tfpb_arena *arena, const char *string) {
    string = string ? string : "";
    size_t length = strlen(string);
    size_t size = tfpb_string_decoded_size(string, length);
    uint8_t *bytes = arena ? tfpb_allocate(arena, size + 1) : NULL;
    if (!bytes) {
        return (ProtobufCBinaryData){0, NULL};
    }
    tfpb_string_decode(string, length, bytes);
    bytes[size] = '\0';
    return (ProtobufCBinaryData){size, bytes};
}
