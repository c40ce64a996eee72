/* Listing names in an error. */
#ifndef TFPB_TENSORFLOW_CHOICES_H
#define TFPB_TENSORFLOW_CHOICES_H

#include <stdbool.h>
#include <stddef.h>

/* The names that a failed look-up could have found, as many as fit. It starts as all zero. */
typedef struct tfpb_choices {
    char text[256];
    size_t length;
    bool is_full;
} tfpb_choices;

void tfpb_choices_append(tfpb_choices *choices, const char *text);

/* Appends a name in quotes, after a comma unless it starts the text or a {set}. */
void tfpb_choices_add(tfpb_choices *choices, const char *name);

/* "none" if nothing was added. */
const char *tfpb_choices_text(const tfpb_choices *choices);

#endif
