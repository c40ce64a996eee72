/* The description of one input or output. */
#ifndef TFPB_TENSORFLOW_MODEL_SIGNATURE_PORT_H
#define TFPB_TENSORFLOW_MODEL_SIGNATURE_PORT_H

#include <tfpb/signature.h>

bool tfpb_port_describe(tfpb_arena *arena, const char *key, const Tensorflow__TensorInfo *info,
                        tfpb_port *port, tfpb_error *error);

#endif
