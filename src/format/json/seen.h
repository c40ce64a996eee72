/* The fields and keys that an object has had so far, since JSON may give each only once. */
#ifndef TFPB_FORMAT_JSON_SEEN_H
#define TFPB_FORMAT_JSON_SEEN_H

#include "format/lexical/scanner.h"

/* False if it was set already. */
TFPB_INLINE bool tfpb_add_bit(uint64_t *bits, size_t index) {
    bool is_new = !(*bits >> index & 1);
    *bits |= 1ULL << index;
    return is_new;
}

enum {
    TFPB_KEY_WORDS = 32
};

/* A bit for each key of a map so far, by a hash. Most maps then need no search for repeated keys.
 */
typedef struct tfpb_key_set {
    uint64_t bits[TFPB_KEY_WORDS];
    bool may_repeat;
} tfpb_key_set;

/* For memset, GCC would use a string instruction that takes longer than reading a short map. */
TFPB_INLINE void tfpb_clear_keys(tfpb_key_set *keys) {
#pragma GCC unroll 32
    for (size_t i = 0; i < TFPB_KEY_WORDS; i++) {
        keys->bits[i] = 0;
    }
    keys->may_repeat = false;
}

/* `key` is in the input, and has no escapes. Its first and last 8 bytes make the hash. */
TFPB_INLINE void tfpb_add_key(tfpb_key_set *keys, const tfpb_scanner *scanner, const char *key,
                              size_t length) {
    const uint64_t spread = 0x9e3779b97f4a7c15;
    uint64_t hash = tfpb_get_8_chars(tfpb_window(scanner, key));
    hash = length < 8 ? hash << 8 << (56 - 8 * length)
                      : hash * spread + tfpb_get_8_chars(key + length - 8);
    hash = ((hash ^ hash >> 32) * spread >> 48) % (UINT64_C(64) * TFPB_KEY_WORDS);
    keys->may_repeat |= !tfpb_add_bit(&keys->bits[hash / 64], hash % 64);
}

/* The fields that an object has named: a bit for each of the first 64, and for any others. */
typedef struct tfpb_field_set {
    uint64_t first;
    uint64_t *others;
} tfpb_field_set;

/* The clear bits for `others`, or NULL if the scratch arena ran out. */
static inline uint64_t *tfpb_new_bits(tfpb_scanner *scanner, const tfpb_type *type) {
    size_t size = type->field_count / 64 * sizeof(uint64_t);
    uint64_t *bits = tfpb_allocate(scanner->elements.scratch, size);
    return bits ? memset(bits, 0, size) : NULL;
}

/* False if it is there already. */
TFPB_INLINE bool tfpb_add_field(tfpb_field_set *set, size_t index) {
    if (TFPB_UNLIKELY(set->others) && index >= 64) {
        return tfpb_add_bit(&set->others[index / 64 - 1], index % 64);
    }
    return tfpb_add_bit(&set->first, index % 64);
}

#endif
