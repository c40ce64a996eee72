/* The steps of a type without generated functions, which go through its table. */
#ifndef TFPB_MESSAGE_LOOPS_H
#define TFPB_MESSAGE_LOOPS_H

#include <tfpb/internal/clone.h>

tfpb_cloned tfpb_clone_loop(tfpb_cloner *cloner, char *next, const void *message, int depth,
                            const tfpb_type *type);
bool tfpb_absorb_loop(tfpb_walk *walk, void *message, const void *source, const tfpb_type *type);
bool tfpb_equal_loop(tfpb_walk *walk, const void *left, const void *right, int depth,
                     const tfpb_type *type);

#endif
