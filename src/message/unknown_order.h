/* The form in which unknown fields are compared and hashed. */
#ifndef TFPB_MESSAGE_UNKNOWN_ORDER_H
#define TFPB_MESSAGE_UNKNOWN_ORDER_H

#include "message/walk.h"

#pragma GCC visibility push(hidden)

/* A message's unknown fields encoded in order of number, in groups too, in the walk's scratch
 * memory. `.data` is NULL if the walk has failed. */
ProtobufCBinaryData tfpb_unknown_in_order(tfpb_walk *walk, const void *message);

#pragma GCC visibility pop

#endif
