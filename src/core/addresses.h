/* A hash table whose keys are addresses. A NULL table is an empty one. */
#ifndef TFPB_CORE_ADDRESSES_H
#define TFPB_CORE_ADDRESSES_H

#include "core/arena.h"

/* Open addressing, at most half full. Records are never removed. */
typedef struct tfpb_addresses {
    size_t size; /* a power of two */
    size_t count;
    tfpb_address records[];
} tfpb_addresses;

/* The key's record, or the free one where it belongs. */
static inline tfpb_address *tfpb_addresses_probe(tfpb_addresses *table, const void *key) {
    for (size_t place = (size_t)((uintptr_t)key * UINT64_C(0x9e3779b97f4a7c15) >> 32);; place++) {
        tfpb_address *record = &table->records[place & (table->size - 1)];
        if (record->key == key || !record->key) {
            return record;
        }
    }
}

static inline tfpb_address *tfpb_addresses_find(tfpb_addresses *table, const void *key) {
    tfpb_address *record = table ? tfpb_addresses_probe(table, key) : NULL;
    return record && record->key ? record : NULL;
}

/* The key's record, zeroed if it is new, which lasts until the next call. NULL if the arena ran
 * out. */
tfpb_address *tfpb_addresses_add(tfpb_arena *arena, tfpb_addresses **table, const void *key);

/* The record after `previous`, or the first after NULL, in no particular order. */
tfpb_address *tfpb_addresses_next(tfpb_addresses *table, tfpb_address *previous);

#endif
