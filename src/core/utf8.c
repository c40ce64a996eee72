#include "core/utf8.h"

#include <tfpb/internal/encoding.h>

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
