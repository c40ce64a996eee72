/* Strings in which C0 80 stands for NUL. */
#ifndef TFPB_CORE_STRING_H
#define TFPB_CORE_STRING_H

#include <tfpb/internal/storage.h>

/* Stores in `string` the arena's copy of these bytes. Gives TFPB_ERROR_UTF8 for bytes that hold
 * C0 80 or, with `check_utf8`, any other invalid UTF-8. */
tfpb_code tfpb_string_encode(tfpb_arena *arena, const uint8_t *bytes, size_t size, bool check_utf8,
                             char **string);

/* How many bytes a string of `length` stands for. */
size_t tfpb_string_decoded_size(const char *string, size_t length);

/* Writes those bytes. */
void tfpb_string_decode(const char *string, size_t length, uint8_t *bytes);

/* Whether those bytes are valid UTF-8. */
bool tfpb_string_is_utf8(const char *string, size_t length);

#endif
