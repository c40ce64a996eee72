/* Snappy's raw format, in which some builds of TensorFlow write the blocks of an index. */
#ifndef TFPB_TENSORFLOW_MODEL_CHECKPOINT_SNAPPY_H
#define TFPB_TENSORFLOW_MODEL_CHECKPOINT_SNAPPY_H

#include <tfpb/arena.h>

/* The bytes, in the arena. `.data` is NULL for malformed input, and if the arena ran out. */
ProtobufCBinaryData tfpb_unsnap(tfpb_arena *arena, ProtobufCBinaryData data);

#endif
