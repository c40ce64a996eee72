/* Clone and merge. */
#include <tfpb/internal/absorb.h>
#include <tfpb/internal/clone.h>

#include "core/array.h"
#include "core/map.h"
#include "core/unknown.h"
#include "message/walk.h"

tfpb_cloned tfpb_step_clone_block(tfpb_walk *walk, char *next, size_t size) {
    walk->arena->space.next = next;
    void *memory = tfpb_step_allocate_block(walk->arena, size);
    if (!memory) {
        tfpb_walk_fail(walk, TFPB_ERROR_MEMORY);
    }
    return (tfpb_cloned){memory, walk->arena->space.next};
}

char *tfpb_step_clone_unknown(tfpb_walk *walk, char *next, void *copy, const void *message) {
    walk->arena->space.next = next;
    if (!tfpb_unknown_merge(walk->arena, copy, message)) {
        tfpb_walk_fail(walk, TFPB_ERROR_MEMORY);
    }
    return walk->arena->space.next;
}

bool tfpb_step_absorb_array(tfpb_arena *arena, void *message, const void *source,
                            const tfpb_field *field) {
    void *elements = tfpb_array(source, field);
    size_t count = *tfpb_length(source, field);
    return field->form == TFPB_MAP ? tfpb_map_adopt(arena, message, field, elements, count)
                                   : tfpb_list_adopt(arena, message, field, elements, count);
}

bool tfpb_step_absorb_unknown(tfpb_arena *arena, void *message, const void *source) {
    return tfpb_unknown_adopt(arena, message, source);
}

TFPB_INLINE void *clone_tree(tfpb_walk *walk, const tfpb_type *type, const void *message,
                             const tfpb_walk_options *options, tfpb_error *error) {
    if (!tfpb_check_message(type, message, error)) {
        return NULL;
    }
    if (!walk->arena) {
        tfpb_fail(error, TFPB_ERROR_MEMORY);
        return NULL;
    }
    tfpb_arena_space *space = &walk->arena->space;
    tfpb_cloned clone = type->steps.clone(walk, space->next, message, tfpb_walk_depth(options));
    space->next = clone.next;
    return tfpb_walk_end(walk, error) ? clone.copy : NULL;
}

void *tfpb_clone(tfpb_arena *arena, const tfpb_type *type, const void *message,
                 const tfpb_walk_options *options, tfpb_error *error) {
    return clone_tree(&(tfpb_walk){.arena = arena}, type, message, options, error);
}

bool tfpb_merge(tfpb_arena *arena, const tfpb_type *type, void *message, const void *source,
                const tfpb_walk_options *options, tfpb_error *error) {
    if (!tfpb_check_message(type, message, error)) {
        return false;
    }
    tfpb_walk walk = {.arena = arena, .merge_source = source, .merge_target = message};
    const void *copy = clone_tree(&walk, type, source, options, error);
    return copy &&
           (type->steps.absorb(arena, message, copy) || tfpb_fail(error, TFPB_ERROR_MEMORY));
}
