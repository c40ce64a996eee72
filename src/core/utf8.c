#include "core/utf8.h"

#include <tfpb/internal/encoding.h>
#include <tfpb/value.h>

static const uint8_t nul_stand_in[] = {0xc0, 0x80};

size_t tfpb_utf8_character_length(const uint8_t *text, size_t size) {
    uint8_t lead = text[0];
    if (lead < 0x80) {
        return 1;
    }
    size_t length = 2U + (lead >= 0xe0) + (lead >= 0xf0);
    if (lead < 0xc2 || lead > 0xf4 || size < length) {
        return 0;
    }
    /* Overlong forms, surrogates and values past U+10FFFF all show in the second byte. */
    uint8_t second = text[1];
    if ((lead == 0xe0 && second < 0xa0) || (lead == 0xed && second > 0x9f) ||
        (lead == 0xf0 && second < 0x90) || (lead == 0xf4 && second > 0x8f)) {
        return 0;
    }
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80) {
            return 0;
        }
    }
    return length;
}

typedef uint8_t block __attribute__((vector_size(16)));

enum {
    LOOK_BACK = 3 /* the bytes before one that say what it may be */
};

static inline bool block_is_valid(const uint8_t *text) {
    block byte;
    block back[LOOK_BACK];
    memcpy(&byte, text, sizeof byte);
    memcpy(&back[0], text - 1, sizeof byte);
    memcpy(&back[1], text - 2, sizeof byte);
    memcpy(&back[2], text - 3, sizeof byte);
    block must_continue = (block)((back[0] >= 0xc0) | (back[1] >= 0xe0) | (back[2] >= 0xf0));
    block faults =
        (must_continue ^ (block)((byte & 0xc0) == 0x80)) |
        (block)(((byte & 0xfe) == 0xc0) | (byte > 0xf4) | ((back[0] == 0xe0) & (byte < 0xa0)) |
                ((back[0] == 0xed) & (byte > 0x9f)) | ((back[0] == 0xf0) & (byte < 0x90)) |
                ((back[0] == 0xf4) & (byte > 0x8f)));
    uint64_t halves[2];
    memcpy(halves, &faults, sizeof halves);
    return !(halves[0] | halves[1]);
}

/* For text that is long enough, whether all of it is valid, with no branch for each character. */
static bool all_blocks_are_valid(const uint8_t *text, size_t size) {
    uint8_t first[LOOK_BACK + sizeof(block)] = {0};
    memcpy(first + LOOK_BACK, text, sizeof(block));
    const uint8_t *last = text + size - sizeof(block);
    bool is_valid = block_is_valid(first + LOOK_BACK);
    for (const uint8_t *next = text + sizeof(block); is_valid && next < last;
         next += sizeof(block)) {
        is_valid = block_is_valid(next);
    }
    return is_valid && block_is_valid(last) && text[size - 1] < 0xc0 && text[size - 2] < 0xe0 &&
           text[size - 3] < 0xf0;
}

size_t tfpb_utf8_valid_length(const uint8_t *text, size_t size) {
    if (size >= LOOK_BACK + sizeof(block) && all_blocks_are_valid(text, size)) {
        return size;
    }
    size_t valid = 0;
    while (valid < size) {
        if (size - valid >= 8 && !(tfpb_load_le64(text + valid) & TFPB_CONTINUATION_BITS)) {
            valid += 8;
            continue;
        }
        size_t length = tfpb_utf8_character_length(text + valid, size - valid);
        if (length == 0) {
            break;
        }
        valid += length;
    }
    return valid;
}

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
    out = mempcpy(out, bytes, (size_t)(rest - bytes));
    for (; rest < end; rest++) {
        out = *rest ? mempcpy(out, rest, 1) : mempcpy(out, nul_stand_in, sizeof nul_stand_in);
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
        bytes = mempcpy(bytes, text, (size_t)(nul - text));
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
