/* The fields that a path goes through. */
#include "core/checks.h"
#include "format/path/names.h"
#include "format/path/step.h"

/* A longer path keeps all that is below this many steps. */
enum {
    MOST_STEPS = 32
};

const char *const *tfpb_path_fields(tfpb_arena *arena, const tfpb_type *type, const char *path,
                                    size_t *count, tfpb_error *error) {
    if (!tfpb_check_input(arena, type, NULL, 0, error) || !tfpb_check_path(path, error)) {
        return NULL;
    }
    const char **fields = tfpb_arena_alloc_array(arena, MOST_STEPS + 1, sizeof *fields);
    size_t found = 0;
    const char *so_far = "";
    tfpb_place place = {0};
    for (int step = 0; fields && step < MOST_STEPS && tfpb_has_step(path, &place); step++) {
        if (!tfpb_read_step(arena, type, path, &place, error)) {
            return NULL;
        }
        /* Only a message that is kept whole has its unknown fields. */
        if (!place.field || !(so_far = tfpb_arena_printf(arena, "%s%s%s", so_far, step ? "." : "",
                                                         place.field->name))) {
            break;
        }
        if (place.kind == TFPB_PLACE_ELEMENT && place.key.string) {
            tfpb_naming naming = tfpb_naming_of(place.field);
            fields[found++] =
                tfpb_arena_printf(arena, "%s.%s%s%s", so_far, naming.via ? naming.via->name : "",
                                  naming.via ? "." : "", naming.name->name);
        }
    }
    if (!fields || !so_far || !tfpb_arena_ok(arena)) {
        tfpb_fail(error, TFPB_ERROR_MEMORY);
        return NULL;
    }
    fields[found] = so_far;
    if (count) {
        *count = found + (*so_far != '\0');
    }
    tfpb_error_clear(error);
    return fields;
}
