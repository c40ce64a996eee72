/* A hash table that numbers names in the order in which they are added. It borrows them. */
#ifndef TFPB_TENSORFLOW_NAMES_H
#define TFPB_TENSORFLOW_NAMES_H

#include <tfpb/arena.h>

#define TFPB_NO_NAME SIZE_MAX

typedef struct tfpb_name_slot {
    uint32_t hash;
    uint32_t number; /* from 1; 0 marks a free slot */
} tfpb_name_slot;

typedef struct tfpb_names {
    const char **items;
    size_t count;
    tfpb_name_slot *slots;
    size_t mask;
} tfpb_names;

/* An empty table that takes up to `capacity` names. */
bool tfpb_names_init(tfpb_arena *arena, tfpb_names *names, size_t capacity, tfpb_error *error);

/* The name's number, which is the next one if it is new. */
size_t tfpb_names_intern(tfpb_names *names, const char *name);

/* Gives the name the next number. False if it has one already, which look-ups go on giving. */
bool tfpb_names_append(tfpb_names *names, const char *name);

/* Starts to fetch the memory that adding the name will need. */
void tfpb_names_expect(const tfpb_names *names, const char *name);

/* The number of a name that needs no NUL, or TFPB_NO_NAME. */
size_t tfpb_names_find(const tfpb_names *names, const char *name, size_t length);

#endif
