#include "cli/figures.h"

#include "cli/job.h"

static const char *const time_units[] = {"ns", "us", "ms", "s", NULL};
static const char *const size_units[] = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB", NULL};

const char *number_text(tfpb_arena *arena, uint64_t number) {
    return or_empty(number < 1000
                        ? tfpb_arena_printf(arena, "%d", (int)number)
                        : tfpb_arena_printf(arena, "%s,%03d", number_text(arena, number / 1000),
                                            (int)(number % 1000)));
}

const char *count_text(tfpb_arena *arena, uint64_t count, const char *noun) {
    return or_empty(
        tfpb_arena_printf(arena, "%s %s%s", number_text(arena, count), noun, plural(count)));
}

/* In the largest unit that leaves a whole part. */
static const char *scaled_text(tfpb_arena *arena, double value, double step,
                               const char *const *units, int unit_width) {
    size_t unit = 0;
    for (; value >= step - 0.5 && units[unit + 1]; unit++) {
        value /= step;
    }
    int decimals = unit == 0 ? 0 : (value < 9.995) + (value < 99.95);
    return or_empty(
        tfpb_arena_printf(arena, "%.*f %-*s", decimals, value, unit_width, units[unit]));
}

const char *size_text(tfpb_arena *arena, double bytes) {
    return scaled_text(arena, bytes, 1024, size_units, 0);
}

const char *time_text(tfpb_arena *arena, double nanos) {
    return scaled_text(arena, nanos, 1000, time_units, 0);
}

const char *size_cell(tfpb_arena *arena, double bytes) {
    return scaled_text(arena, bytes, 1024, size_units, 3);
}

const char *time_cell(tfpb_arena *arena, double nanos) {
    return scaled_text(arena, nanos, 1000, time_units, 2);
}
