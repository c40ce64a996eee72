#include <tfpb/internal/merge.h>

#include "core/array.h"
#include "core/map.h"
#include "core/mark.h"
#include "core/unknown.h"
#include "message/visit.h"

bool tfpb_step_absorb_array(tfpb_walk *walk, void *message, const void *source,
                            const tfpb_field *field) {
    void *elements = tfpb_array(source, field);
    size_t count = *tfpb_length(source, field);
    return (field->form == TFPB_MAP
                ? tfpb_map_adopt(walk->arena, message, field, elements, count)
                : tfpb_list_adopt(walk->arena, message, field, elements, count)) ||
           tfpb_walk_fail(walk, TFPB_ERROR_MEMORY);
}

bool tfpb_step_absorb_unknown(tfpb_walk *walk, void *message, const void *source) {
    return tfpb_unknown_adopt(walk->arena, message, source) ||
           tfpb_walk_fail(walk, TFPB_ERROR_MEMORY);
}

bool tfpb_merge(tfpb_arena *arena, const tfpb_type *type, void *message, const void *source,
                const tfpb_walk_options *options, tfpb_error *error) {
    tfpb_error own;
    error = error ? error : &own;
    if (!tfpb_check_message(type, message, error)) {
        return tfpb_mark(message, type ? type->fields : NULL, TFPB_ERROR_ARGUMENT);
    }
    tfpb_walk walk = {.arena = arena, .merging = (const void *[]){source, message}};
    const void *copy = tfpb_clone_with(&walk, type, source, options, error);
    return (copy && (type->steps->absorb(&walk, message, copy, type) ||
                     tfpb_walk_end_on(&walk, type, message, NULL, error))) ||
           tfpb_mark_failure(arena, message, error);
}
