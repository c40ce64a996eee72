/* Reading input whose size is not known, or not to be trusted. */
#ifndef TFPB_CORE_IO_H
#define TFPB_CORE_IO_H

#include <tfpb/io.h>

/* Reads until `most` bytes have come or the input ends. Memory grows with what has really come,
 * beyond the `expected` bytes. `.data` is NULL only on failure. */
ProtobufCBinaryData tfpb_input_read_up_to(tfpb_arena *arena, tfpb_input input, size_t most,
                                          size_t expected, tfpb_error *error);

#endif
