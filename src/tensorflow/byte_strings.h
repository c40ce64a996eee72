/* Strings of any bytes, as tensors, attrs and features hold them. */
#ifndef TFPB_TENSORFLOW_BYTE_STRINGS_H
#define TFPB_TENSORFLOW_BYTE_STRINGS_H

#include <tfpb/arena.h>

#pragma GCC visibility push(hidden)

/* Fails with TFPB_ERROR_ARGUMENT where the array or a string has a size but no data. */
bool tfpb_check_byte_strings(const ProtobufCBinaryData *strings, size_t count, tfpb_error *error);

/* Stores a copy in `string`, which may be NULL. Bytes that hold NUL are a TFPB_ERROR_LOSSY. */
bool tfpb_to_c_string(tfpb_arena *arena, ProtobufCBinaryData bytes, const char **string,
                      tfpb_error *error);

#pragma GCC visibility pop

#endif
