/* Checking UTF-8. */
#ifndef TFPB_CORE_UTF8_H
#define TFPB_CORE_UTF8_H

#include <tfpb/internal/storage.h>

/* The length of the valid character at `text`, of which `size` bytes (at least one) are there, or
 * 0 if there is none. */
size_t tfpb_utf8_character_length(const uint8_t *text, size_t size);

/* The length of the longest valid start of `text`. */
size_t tfpb_utf8_valid_length(const uint8_t *text, size_t size);

#endif
