/* Repeated fields. The rules at the top of tfpb/field.h hold here too, and a bad index or a field
 * that is not repeated is a failure.
 *
 * Appending is amortized O(1) on any array, ours or not, while the same arena is passed. It may
 * move the array, but never the messages and strings that the array points to. */
#ifndef TFPB_LIST_H
#define TFPB_LIST_H

#include <tfpb/type.h>
#include <tfpb/value.h>

TFPB_BEGIN_DECLS

/* The number of elements; 0 on failure. */
size_t tfpb_list_count(const void *message, const tfpb_field *field);

/* Stores an element in `value`, which may be NULL. Pointers in it are never NULL. */
bool tfpb_list_get(const void *message, const tfpb_field *field, size_t index, tfpb_value *value);

/* An element of a list of strings or messages, or NULL on failure. */
const void *tfpb_list_get_pointer(const void *message, const tfpb_field *field, size_t index);

/* Copies an element of a list of numbers or bytes to `element`, which has the C type of the
 * field's array or is NULL. */
bool tfpb_list_get_element(const void *message, const tfpb_field *field, size_t index,
                           void *element);

/* An element of a list of messages, to change in place. NULL on failure. */
void *tfpb_list_mut(tfpb_arena *arena, void *message, const tfpb_field *field, size_t index);

/* Each stores a copy of `value`. Setting a number needs no arena. Insertion takes an index from 0
 * to the count. */
bool tfpb_list_set(tfpb_arena *arena, void *message, const tfpb_field *field, size_t index,
                   tfpb_value value);
bool tfpb_list_add(tfpb_arena *arena, void *message, const tfpb_field *field, tfpb_value value);
bool tfpb_list_insert(tfpb_arena *arena, void *message, const tfpb_field *field, size_t index,
                      tfpb_value value);

/* Each puts an empty message in a list of messages and returns it, or NULL on failure. */
void *tfpb_list_add_new(tfpb_arena *arena, void *message, const tfpb_field *field);
void *tfpb_list_insert_new(tfpb_arena *arena, void *message, const tfpb_field *field, size_t index);

/* Appends copies of `count` elements, all or none. `elements` has the C type of the field's array
 * and may be that array; it may be NULL only where count is 0. */
bool tfpb_list_add_many(tfpb_arena *arena, void *message, const tfpb_field *field,
                        const void *elements, size_t count);

/* Removes an element, keeps the order of the rest, and says whether there was one at `index`. A
 * bad index is no failure here, and leaves no mark. */
bool tfpb_list_remove(void *message, const tfpb_field *field, size_t index);

/* Makes room for `capacity` elements in all, so that the array stays put until it has more. */
bool tfpb_list_reserve(tfpb_arena *arena, void *message, const tfpb_field *field, size_t capacity);

/* Clears the field and returns its array, which stays where it was allocated and may be NULL if
 * empty. Stores the number of elements in `count`, which may be NULL. */
void *tfpb_list_take(void *message, const tfpb_field *field, size_t *count);

TFPB_END_DECLS

#endif
