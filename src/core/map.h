/* Putting entries in a map, whose array keeps each key once. */
#ifndef TFPB_CORE_MAP_H
#define TFPB_CORE_MAP_H

#include <tfpb/internal/storage.h>
#include <tfpb/value.h>

#pragma GCC visibility push(hidden)

/* Takes entries as they are, each in place of any earlier one with its key, so a reader can tell
 * a repeated key by the map's length. False if the arena ran out. */
bool tfpb_map_adopt(tfpb_arena *arena, void *message, const tfpb_field *field, void *const *entries,
                    size_t count);

/* The key's entry, added if need be, with `value` in it as it is unless that is NULL. NULL if the
 * arena ran out. */
void *tfpb_map_update(tfpb_arena *arena, void *message, const tfpb_field *field, tfpb_value key,
                      const tfpb_value *value);

/* Whether any entry had the key. `arena` may be NULL. */
bool tfpb_map_drop(tfpb_arena *arena, void *message, const tfpb_field *field, tfpb_value key);

/* Gives an entry the default for whichever of its key and value is missing, and drops its unknown
 * fields. False if the arena ran out. */
bool tfpb_map_complete_entry(tfpb_arena *arena, const tfpb_type *entry_type, void *entry);

/* Sorts entries by key in place, drops the shadowed ones and stores how many are left. False if
 * `scratch` ran out. */
bool tfpb_map_sort(tfpb_arena *scratch, const tfpb_field *field, const void **entries,
                   size_t *count);

/* The same on a copy of a map's array, made in `arena`. NULL if that ran out. */
const void **tfpb_map_sorted_copy(tfpb_arena *arena, const void *message, const tfpb_field *field,
                                  size_t *count);

#pragma GCC visibility pop

#endif
