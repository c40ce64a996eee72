/* Numbers the names of features or tags from 0, in the order that they were added. Batches look up
 * every feature of every record, so a name of up to 32 bytes is hashed and compared as words.
 */
#ifndef TFPB_TENSORFLOW_RECORD_CATALOG_H
#define TFPB_TENSORFLOW_RECORD_CATALOG_H

#include "containers/vector.h"
#include "tensorflow/failure.h"
#include "tensorflow/record/format.h"

#define TFPB_NOT_LISTED SIZE_MAX

enum {
    TFPB_NAME_HEAD_SIZE = 16,
};

typedef struct tfpb_catalog_name {
    uint64_t head[2]; /* padded with zeros */
    uint64_t tail[2]; /* of a name that is longer than its head */
    size_t size;
    const char *text;
} tfpb_catalog_name;

/* It starts as all zero. */
typedef struct tfpb_catalog {
    tfpb_vector list; /* of tfpb_catalog_name */
    uint32_t *slots;  /* each 0, or a name's number plus 1 */
    int slot_bits;
    uint64_t seed; /* an address, so that a file cannot be made of names that collide */
    size_t total_size;
} tfpb_catalog;

/* The name's number, which is new if the name is. TFPB_NOT_LISTED on failure, which a million names
 * or 16 MiB of them is too: a small compressed file can hold any amount. */
size_t tfpb_catalog_add(tfpb_arena *arena, tfpb_catalog *names, const char *text,
                        tfpb_error *error);

uint64_t tfpb_hash_long_name(const char *text, size_t size, uint64_t seed);

/* The table's copy, which lasts as long as the arena. */
static inline const char *tfpb_catalog_text(const tfpb_catalog *names, size_t number) {
    return ((const tfpb_catalog_name *)names->list.data)[number].text;
}

/* Both `size` and `readable` bytes at `text` may be read. */
static inline tfpb_catalog_name tfpb_catalog_name_of(const uint8_t *text, size_t size,
                                                     size_t readable) {
    static const uint8_t masks[2 * TFPB_NAME_HEAD_SIZE] = {
        255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255,
    };
    size_t kept = size < TFPB_NAME_HEAD_SIZE ? size : TFPB_NAME_HEAD_SIZE;
    const uint8_t *mask = masks + TFPB_NAME_HEAD_SIZE - kept;
    tfpb_catalog_name name = {.size = size, .text = (const char *)text};
    if (readable >= TFPB_NAME_HEAD_SIZE) {
        name.head[0] = load_le64(text) & load_le64(mask);
        name.head[1] = load_le64(text + 8) & load_le64(mask + 8);
    } else if (size > 8) {
        name.head[0] = load_le64(text);
        name.head[1] = load_le64(text + kept - 8) >> (8 * (TFPB_NAME_HEAD_SIZE - kept));
    } else {
        for (size_t i = 0; i < size; i++) {
            name.head[0] |= (uint64_t)text[i] << (8 * i);
        }
    }
    if (size > TFPB_NAME_HEAD_SIZE) {
        name.tail[0] = load_le64(text + size - 16);
        name.tail[1] = load_le64(text + size - 8);
    }
    return name;
}

static inline uint64_t mix_word(uint64_t hash, uint64_t word) {
    return (hash ^ (hash >> 32) ^ word) * 0x9e3779b97f4a7c15U;
}

static inline bool has_middle(const tfpb_catalog_name *name) {
    return name->size > sizeof name->head + sizeof name->tail;
}

static inline bool tfpb_catalog_same(const tfpb_catalog_name *a, const tfpb_catalog_name *b) {
    return a->head[0] == b->head[0] && a->head[1] == b->head[1] && a->size == b->size &&
           (b->size <= TFPB_NAME_HEAD_SIZE ||
            (a->tail[0] == b->tail[0] && a->tail[1] == b->tail[1] &&
             (!has_middle(b) || memcmp(a->text, b->text, b->size) == 0)));
}

/* The slot that holds the name, or the empty one where it belongs. */
__attribute__((always_inline)) static inline uint32_t *tfpb_catalog_slot(const tfpb_catalog *names,
                                                                         tfpb_catalog_name name) {
    uint64_t hash = mix_word(mix_word(names->seed, name.head[0]), name.head[1]);
    if (name.size > TFPB_NAME_HEAD_SIZE) {
        hash = has_middle(&name) ? tfpb_hash_long_name(name.text, name.size, hash)
                                 : mix_word(mix_word(hash, name.tail[0]), name.tail[1]);
    }
    const tfpb_catalog_name *list = names->list.data;
    size_t i = (size_t)(hash >> (64 - names->slot_bits));
    while (names->slots[i] != 0 && !tfpb_catalog_same(&list[names->slots[i] - 1], &name)) {
        i = (i + 1) & (((size_t)1 << names->slot_bits) - 1);
    }
    return &names->slots[i];
}

/* The name's number, or TFPB_NOT_LISTED. */
__attribute__((always_inline)) static inline size_t tfpb_catalog_find(const tfpb_catalog *names,
                                                                      tfpb_catalog_name name) {
    return names->slots ? (size_t)*tfpb_catalog_slot(names, name) - 1 : TFPB_NOT_LISTED;
}

#endif
