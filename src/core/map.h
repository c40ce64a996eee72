/* What readers and merges do with a map, whose array then holds each key once. */
#ifndef TFPB_CORE_MAP_H
#define TFPB_CORE_MAP_H

#include <tfpb/internal/storage.h>

/* Each of these gives false if the arena ran out. Its temporary memory is beside that arena. */

/* Drops every entry whose key comes again later. */
bool tfpb_map_settle(tfpb_arena *arena, void *message, const tfpb_field *field);

/* Takes entries as they are, each in place of any that the map has with its key. It may reorder
 * `entries`. Its time is linear in both, so a reader appends all its entries and then settles. */
bool tfpb_map_adopt(tfpb_arena *arena, void *message, const tfpb_field *field, const void **entries,
                    size_t count);

/* Gives an entry the default for whichever of its key and value is missing, and drops its unknown
 * fields. */
bool tfpb_map_complete_entry(tfpb_arena *arena, const tfpb_type *entry_type, void *entry);

#endif
