/* Growing the arrays of lists, maps and unknown fields.
 *
 * protoc-c's structs have no capacity, and an array may be anyone's. So the arena records the
 * capacity of the arrays that it has grown, by the address of the member that points to each. A
 * record holds only while the member still points to that array. */
#ifndef TFPB_CORE_ARRAY_H
#define TFPB_CORE_ARRAY_H

#include <tfpb/internal/build.h>

#include "core/arena.h"

/* Gives a member's array, which has `length` elements, room for `capacity`. False if the arena ran
 * out. */
bool tfpb_array_reserve(tfpb_arena *arena, void *member, size_t element_size, size_t length,
                        size_t capacity);

/* Makes room for `extra` elements, at least one, and returns the slot of the first, or NULL if the
 * arena ran out. The caller fills them and then raises the length. */
void *tfpb_array_grow(tfpb_arena *arena, void *member, size_t element_size, size_t length,
                      size_t extra);

/* Appends elements as they are, without copying what they point to. A reader does best to gather
 * several first: into an empty list they take exactly their own size. They may lie in the list's
 * own spare room, as when it has been cut short. */
bool tfpb_list_adopt(tfpb_arena *arena, void *message, const tfpb_field *field,
                     const void *elements, size_t count);

#endif
