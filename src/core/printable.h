/* Bytes as text that is safe on a terminal. */
#ifndef TFPB_CORE_PRINTABLE_H
#define TFPB_CORE_PRINTABLE_H

#include <stddef.h>
#include <stdint.h>

/* Writes as much of tfpb_printable's text as fits in `capacity` with a NUL, unless `out` is NULL.
 * Returns the length of the whole text. */
size_t tfpb_escape_for_terminal(char *out, size_t capacity, const uint8_t *bytes, size_t size);

#endif
