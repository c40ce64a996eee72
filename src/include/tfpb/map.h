/* Map fields. The rules at the top of tfpb/field.h hold here too.
 *
 * A map is an array of entries in no particular order; to visit them, loop over it. Where it holds
 * a key twice, the last entry wins. A NULL string key is the empty one.
 *
 * Get, put, mut and remove scan the array, so it may be edited by hand at any time. For many calls
 * on a map of thousands of entries, use an index. */
#ifndef TFPB_MAP_H
#define TFPB_MAP_H

#include <tfpb/type.h>
#include <tfpb/value.h>

TFPB_BEGIN_DECLS

/* The number of entries in the array. */
size_t tfpb_map_count(const void *message, const tfpb_field *field);

/* Whether the key is there, by a scan. Stores its value in `value`, which may be NULL. Pointers in
 * the value are never NULL. */
bool tfpb_map_get(const void *message, const tfpb_field *field, tfpb_value key, tfpb_value *value);

/* The same for string and message values: the value, or NULL if the key is missing. */
const void *tfpb_map_get_pointer(const void *message, const tfpb_field *field, tfpb_value key);

/* The same for numbers and bytes: `element` has the C type of the entry's value, or is NULL. */
bool tfpb_map_get_element(const void *message, const tfpb_field *field, tfpb_value key,
                          void *element);

/* Stores copies of the key and the value, in place of any earlier value. */
bool tfpb_map_put(tfpb_arena *arena, void *message, const tfpb_field *field, tfpb_value key,
                  tfpb_value value);

/* Puts every entry of the same field of `source`, which may be `message`, in linear time. */
bool tfpb_map_put_all(tfpb_arena *arena, void *message, const tfpb_field *field,
                      const void *source);

/* The key's value, added as the default if missing, to change in place: the message itself, or
 * for other kinds the address of the entry's `value`. NULL on failure. */
void *tfpb_map_mut(tfpb_arena *arena, void *message, const tfpb_field *field, tfpb_value key);

/* Removes the key and says whether it was there. It does not use the arena, which may be NULL. */
bool tfpb_map_remove(tfpb_arena *arena, void *message, const tfpb_field *field, tfpb_value key);

/* An index makes each of those calls O(1). It notices what plain accessors change, but not a key
 * that is changed by hand: make a new one after that. */
typedef struct tfpb_map_index tfpb_map_index;

/* Indexes a map, in the arena. NULL on failure. Many threads may look up keys in it at once. */
TFPB_MUST_USE tfpb_map_index *tfpb_map_index_new(tfpb_arena *arena, const void *message,
                                                 const tfpb_field *field);

/* The entry (a struct with `key` and `value`) that holds the key. NULL if it is missing, and if
 * the index is NULL or was made for another field. */
const void *tfpb_map_index_find(const tfpb_map_index *index, const tfpb_field *field,
                                tfpb_value key);

/* tfpb_map_put, _mut and _remove through an index, which they keep up to date. Removing may
 * change the order of the entries. With a NULL index, or one of another map, they scan. */
bool tfpb_map_index_put(tfpb_arena *arena, void *message, const tfpb_field *field,
                        tfpb_map_index *index, tfpb_value key, tfpb_value value);
void *tfpb_map_index_mut(tfpb_arena *arena, void *message, const tfpb_field *field,
                         tfpb_map_index *index, tfpb_value key);
bool tfpb_map_index_remove(void *message, const tfpb_field *field, tfpb_map_index *index,
                           tfpb_value key);

/* The entries in order of key, one for each key, as an array in the arena. Stores their
 * number in `count`. NULL on failure. */
TFPB_MUST_USE const void *const *tfpb_map_sorted(tfpb_arena *arena, const void *message,
                                                 const tfpb_field *field, size_t *count);

TFPB_END_DECLS

#endif
