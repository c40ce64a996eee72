/* Strings of any bytes, as tensors, attrs and features hold them. */
#ifndef TFPB_TENSORFLOW_BYTE_STRINGS_H
#define TFPB_TENSORFLOW_BYTE_STRINGS_H

#include <tfpb/arena.h>

/* Fails with TFPB_ERROR_ARGUMENT where the array or a string has a size but no data. */
bool tfpb_check_byte_strings(const ProtobufCBinaryData *strings, size_t count, tfpb_error *error);

/* The same where an array of pointers is NULL or holds NULL. */
bool tfpb_check_pointers(const void *array, size_t count, tfpb_error *error);

/* An array, in the arena, that borrows the bytes of C strings. NULL on failure. */
ProtobufCBinaryData *tfpb_view_c_strings(tfpb_arena *arena, const char *const *strings,
                                         size_t count, tfpb_error *error);

/* Stores a copy in `string`, which may be NULL. Bytes that hold NUL are a TFPB_ERROR_LOSSY. */
bool tfpb_to_c_string(tfpb_arena *arena, ProtobufCBinaryData bytes, const char **string,
                      tfpb_error *error);

#endif
