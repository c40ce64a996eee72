/* The canonical order of a map's entries. */
#ifndef TFPB_CORE_MAP_ORDER_H
#define TFPB_CORE_MAP_ORDER_H

#include <tfpb/internal/storage.h>

/* Sorts entries by key in place, drops the shadowed ones and stores how many are left. False if
 * `scratch` ran out. */
bool tfpb_map_sort(tfpb_arena *scratch, const tfpb_field *field, const void **entries,
                   size_t *count);

/* The same on a copy of a map's array, made in `arena`. NULL if that ran out. */
const void **tfpb_map_sorted_copy(tfpb_arena *arena, const void *message, const tfpb_field *field,
                                  size_t *count);

#endif
