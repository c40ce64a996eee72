/* A table from keys of up to three pieces of text to zeroed values, which only grows. */
#ifndef TFPB_TENSORFLOW_PROFILE_TABLE_H
#define TFPB_TENSORFLOW_PROFILE_TABLE_H

#include <string.h>
#include <tfpb/arena.h>

#pragma GCC visibility push(hidden)

/* Borrowed text without a final NUL. */
typedef struct tfpb_span {
    const char *data;
    size_t size;
} tfpb_span;

static inline tfpb_span tfpb_span_of(const char *string) {
    return (tfpb_span){string, strlen(string)};
}

static inline tfpb_span tfpb_span_between(const char *start, const char *end) {
    return (tfpb_span){start, (size_t)(end - start)};
}

enum {
    TFPB_KEY_PARTS = 3,
};

typedef struct tfpb_table_key {
    tfpb_span parts[TFPB_KEY_PARTS];
} tfpb_table_key;

/* The entries form an AA tree. It never has to be rebuilt, which suits an arena, and no choice of
 * names can make it slow. */
typedef struct tfpb_table_entry {
    struct tfpb_table_entry *left;
    struct tfpb_table_entry *right;
    struct tfpb_table_entry *previous; /* in order of insertion */
    unsigned level;
    tfpb_table_key key; /* copies, each with a NUL after it */
    void *value;
} tfpb_table_entry;

/* An empty one has only its arena and value_size set. */
typedef struct tfpb_table {
    tfpb_arena *arena;
    size_t value_size;
    size_t count;
    tfpb_table_entry *root;
    tfpb_table_entry *last;
} tfpb_table;

/* The key's value, or NULL if it is missing. */
void *tfpb_table_find(const tfpb_table *table, tfpb_table_key key);

/* The key's value, added if missing. NULL if the arena ran out. */
void *tfpb_table_mut(tfpb_table *table, tfpb_table_key key);

#pragma GCC visibility pop

#endif
