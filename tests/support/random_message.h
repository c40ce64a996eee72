/* Seeded random messages of any type. A seed gives the same ones on every machine. */
#ifndef TESTS_SUPPORT_RANDOM_MESSAGE_H
#define TESTS_SUPPORT_RANDOM_MESSAGE_H

#include <tfpb/tfpb.h>

typedef struct generator {
    uint64_t state; /* the seed, at first */
    tfpb_arena *arena;
    /* Only what text and JSON can hold: no unknown field, one NaN, and a real message in an Any. */
    bool is_printable;
} generator;

uint64_t random_bits(generator *random);

/* From 0 to bound - 1, or 0. */
size_t random_below(generator *random, size_t bound);

bool random_one_in(generator *random, size_t chances);

/* A number of any width, with the edges of each width more often than by chance. */
uint64_t random_number(generator *random);

/* A message in the generator's arena. NULL if an accessor refused one of the values. */
void *random_message(generator *random, const tfpb_type *type);

/* Changes one value somewhere in the message, seldom to what it was. False as above. */
bool random_edit(generator *random, const tfpb_type *type, void *message);

/* The types of tfpb_schema, without the map entries. */
size_t schema_type_count(void);
const tfpb_type *schema_type(size_t index);

#endif
