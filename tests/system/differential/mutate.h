/* Encodings that no writer gives: some still valid, and some not. */
#ifndef TESTS_SYSTEM_DIFFERENTIAL_MUTATE_H
#define TESTS_SYSTEM_DIFFERENTIAL_MUTATE_H

#include "support/random_message.h"

/* A changed copy of the bytes of a `type`, in the generator's arena. It works field by field at
 * every depth and repairs the lengths around a change, so that a parser gets as far as that. */
ProtobufCBinaryData mutate(generator *random, const tfpb_type *type, ProtobufCBinaryData bytes);

/* Messages, map entries and groups that nest to about the default depth limit. */
ProtobufCBinaryData nest_deeply(generator *random, const tfpb_type *type);

ProtobufCBinaryData concatenate(tfpb_arena *home, ProtobufCBinaryData a, ProtobufCBinaryData b);

#endif
