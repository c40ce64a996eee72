/* Telling the keys of a short map apart, for less than a hash table would cost to set up. */
#ifndef TFPB_CORE_FEW_KEYS_H
#define TFPB_CORE_FEW_KEYS_H

#include "core/keys.h"

#pragma GCC visibility push(hidden)

enum {
    TFPB_FEW_KEYS = 64
};

/* Entries with a fingerprint each: any number on which equal keys agree. */
typedef struct tfpb_few_keys {
    tfpb_entries entries;
    const void *items[TFPB_FEW_KEYS];
    uint32_t prints[TFPB_FEW_KEYS];
    uint64_t seen[8]; /* a bit for the top of each print, which spares most scans */
} tfpb_few_keys;

static inline void tfpb_few_keys_init(tfpb_few_keys *few, const tfpb_field *key) {
    few->entries = (tfpb_entries){key, few->items, 0};
    memset(few->seen, 0, sizeof few->seen);
}

/* The position of the last entry with the key, or TFPB_NOWHERE. */
static inline size_t tfpb_few_keys_find(const tfpb_few_keys *few, tfpb_value key, uint32_t print) {
    if (few->seen[print >> 29] >> (print >> 23 & 63) & 1) {
        for (size_t position = few->entries.length; position-- > 0;) {
            if (few->prints[position] == print && tfpb_key_is_at(&few->entries, position, key)) {
                return position;
            }
        }
    }
    return TFPB_NOWHERE;
}

static inline void tfpb_few_keys_add(tfpb_few_keys *few, const void *entry, uint32_t print) {
    few->seen[print >> 29] |= UINT64_C(1) << (print >> 23 & 63);
    few->prints[few->entries.length] = print;
    few->items[few->entries.length++] = entry;
}

#pragma GCC visibility pop

#endif
