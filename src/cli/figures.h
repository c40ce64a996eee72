/* Counts, sizes and times for people. Each is in the arena, or "" if that ran out. */
#ifndef CLI_FIGURES_H
#define CLI_FIGURES_H

#include <tfpb/arena.h>

static inline const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

/* "12,345", and "1 node" or "12,345 nodes". */
const char *number_text(tfpb_arena *arena, uint64_t number);
const char *count_text(tfpb_arena *arena, uint64_t count, const char *noun);

/* About three digits and a unit, as in "1.50 MiB" and "832 us". */
const char *size_text(tfpb_arena *arena, double bytes);
const char *time_text(tfpb_arena *arena, double nanos);

/* The same with the unit padded, so that the digits line up in a column. */
const char *size_cell(tfpb_arena *arena, double bytes);
const char *time_cell(tfpb_arena *arena, double nanos);

#endif
