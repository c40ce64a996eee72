/* Going backwards through unknown fields, ordered by their number and then by their position. */
#ifndef TFPB_MESSAGE_UNKNOWN_ORDER_H
#define TFPB_MESSAGE_UNKNOWN_ORDER_H

#include <tfpb/unknown.h>

#include "message/walk.h"

typedef struct tfpb_unknown_order {
    tfpb_walk *walk;
    const void *message;
    const tfpb_unknown_field *group; /* or NULL for the message's own fields */
    size_t left;
    uint64_t *ranks; /* sorted, in the walk's scratch memory; if that ran out, each call scans */
    uint64_t last_rank;
} tfpb_unknown_order;

tfpb_unknown_order tfpb_unknown_order_of(tfpb_walk *walk, const void *message,
                                         const tfpb_unknown_field *group);

/* False at the end, and if the field is malformed, which fails the walk. */
bool tfpb_unknown_order_next(tfpb_unknown_order *order, tfpb_unknown_field *field);

#endif
