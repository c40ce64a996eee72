#include "tensorflow/record/catalog.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    MOST_NAMES = 1000000,
    MOST_TOTAL_SIZE = 16 << 20,
    FIRST_SLOT_BITS = 8,
    /* A second probe is a mispredicted branch, which costs as much as the rest of a look-up. */
    SLOTS_PER_NAME = 8,
};

uint64_t tfpb_hash_long_name(const char *text, size_t size, uint64_t seed) {
    return XXH3_64bits_withSeed(text, size, seed);
}

static bool reserve_slot(tfpb_arena *arena, tfpb_catalog *names, tfpb_error *error) {
    if (names->slots && names->list.count * SLOTS_PER_NAME < (size_t)1 << names->slot_bits) {
        return true;
    }
    int bits = names->slots ? names->slot_bits + 1 : FIRST_SLOT_BITS;
    uint32_t *slots = new_zeros(arena, (size_t)1 << bits, sizeof *slots, error);
    if (!slots) {
        return false;
    }
    names->slots = slots;
    names->slot_bits = bits;
    names->seed = (uintptr_t)slots;
    for (uint32_t i = 0; i < names->list.count; i++) {
        *tfpb_catalog_slot(names, ((const tfpb_catalog_name *)names->list.data)[i]) = i + 1;
    }
    return true;
}

static bool append(tfpb_arena *arena, tfpb_catalog *names, tfpb_catalog_name name,
                   tfpb_error *error) {
    if (names->list.count == MOST_NAMES || name.size > MOST_TOTAL_SIZE - names->total_size) {
        return tfpb_error_set(error, TFPB_ERROR_SIZE,
                              "the different names are past the limit of a million, or 16 MiB");
    }
    name.text = tfpb_arena_copy(arena, name.text, name.size);
    if (!name.text || !reserve_slot(arena, names, error) ||
        !tfpb_vector_append(arena, &names->list, &name, sizeof name)) {
        return fail_memory(error);
    }

    *tfpb_catalog_slot(names, name) = (uint32_t)names->list.count;
    names->total_size += name.size;
    return true;
}

size_t tfpb_catalog_add(tfpb_arena *arena, tfpb_catalog *names, const char *text,
                        tfpb_error *error) {
    text = text ? text : "";
    size_t size = strlen(text);
    tfpb_catalog_name name = tfpb_catalog_name_of((const uint8_t *)text, size, size);
    size_t number = tfpb_catalog_find(names, name);
    return number == TFPB_NOT_LISTED && append(arena, names, name, error) ? names->list.count - 1
                                                                          : number;
}
