#include "core/addresses.h"

enum {
    FIRST_SIZE = 8
};

static size_t bytes_for(size_t size) {
    return sizeof(tfpb_addresses) + size * sizeof(tfpb_address);
}

static tfpb_addresses *doubled(tfpb_arena *arena, tfpb_addresses *old) {
    size_t size = old ? old->size * 2 : FIRST_SIZE;
    tfpb_addresses *table = tfpb_allocate(arena, bytes_for(size));
    if (!table) {
        return NULL;
    }
    memset(table, 0, bytes_for(size));
    table->size = size;
    for (tfpb_address *record = NULL; (record = tfpb_addresses_next(old, record)); table->count++) {
        *tfpb_addresses_probe(table, record->key) = *record;
    }
    return table;
}

tfpb_address *tfpb_addresses_add(tfpb_arena *arena, tfpb_addresses **table, const void *key) {
    if (!*table || (*table)->count >= (*table)->size / 2) {
        tfpb_addresses *larger = doubled(arena, *table);
        if (!larger) {
            return NULL;
        }
        *table = larger;
    }
    tfpb_address *record = tfpb_addresses_probe(*table, key);
    (*table)->count += !record->key;
    record->key = key;
    return record;
}

tfpb_address *tfpb_addresses_next(tfpb_addresses *table, tfpb_address *previous) {
    for (size_t i = previous ? (size_t)(previous - table->records) + 1 : 0;
         table && i < table->size; i++) {
        if (table->records[i].key) {
            return &table->records[i];
        }
    }
    return NULL;
}
