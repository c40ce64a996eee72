/* A hash table from keys of a number and some text to zeroed values, which only grows. */
#ifndef TFPB_TENSORFLOW_PROFILE_TABLE_H
#define TFPB_TENSORFLOW_PROFILE_TABLE_H

#include "tensorflow/profile/span.h"

#include <tfpb/arena.h>

enum {
    TFPB_KEY_PARTS = 4,
};

/* The table borrows the text. */
typedef struct tfpb_key {
    tfpb_span parts[TFPB_KEY_PARTS];
    uint64_t number;
} tfpb_key;

typedef struct tfpb_entry {
    struct tfpb_entry *next; /* in order of insertion */
    uint64_t hash;
    tfpb_key key;
    uint64_t value[];
} tfpb_entry;

/* An empty one has only its arena and value_size set. */
typedef struct tfpb_table {
    tfpb_arena *arena;
    size_t value_size;
    size_t count;
    tfpb_entry *first;
    tfpb_entry *last;
    tfpb_entry **slots;
    size_t capacity;
    uint64_t seed;
} tfpb_table;

#define TFPB_TABLE(home, value_type) ((tfpb_table){.arena = home, .value_size = sizeof(value_type)})
#define TFPB_KEY(...) (&(tfpb_key){.parts = {__VA_ARGS__}})
#define TFPB_NUMBERED_KEY(value, ...) (&(tfpb_key){.number = value, .parts = {__VA_ARGS__}})

static inline void *tfpb_value_of(const tfpb_entry *entry) {
    return (void *)entry->value;
}

/* The key's value, or NULL if it is missing. */
void *tfpb_table_find(const tfpb_table *table, const tfpb_key *key);

/* The key's value, added as the last entry if missing. NULL if the arena ran out. */
void *tfpb_table_mut(tfpb_table *table, const tfpb_key *key);

/* Points `text` at a copy in `home`, with a NUL after it. `copies` has values of `char *`, and sees
 * to it that each text is copied once. False if an arena ran out. */
bool tfpb_intern(tfpb_table *copies, tfpb_arena *home, tfpb_span *text);

#endif
