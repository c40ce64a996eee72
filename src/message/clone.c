#include "message/clone.h"

#include "core/mark.h"
#include "core/unknown.h"

tfpb_cloned tfpb_step_clone_block(tfpb_cloner *cloner, char *next, size_t size) {
    tfpb_arena *arena = cloner->walk.arena;
    arena->space.next = next;
    void *memory = tfpb_step_allocate_block(arena, size);
    if (!memory) {
        tfpb_walk_fail(&cloner->walk, TFPB_ERROR_MEMORY);
    }
    return (tfpb_cloned){memory, arena->space.next};
}

char *tfpb_step_clone_extras(tfpb_cloner *cloner, char *next, void *copy, const void *message,
                             const tfpb_type *type) {
    tfpb_arena *arena = cloner->walk.arena;
    arena->space.next = next;
    if (tfpb_get_mark(message)) {
        tfpb_walk_fail(&cloner->walk, TFPB_ERROR_ARGUMENT);
    } else if (!type->is_map_entry && !tfpb_unknown_merge(arena, copy, message)) {
        tfpb_walk_fail(&cloner->walk, TFPB_ERROR_MEMORY);
    }
    return arena->space.next;
}

void *tfpb_clone(tfpb_arena *arena, const tfpb_type *type, const void *message,
                 const tfpb_walk_options *options, tfpb_error *error) {
    return tfpb_clone_with(&(tfpb_cloner){.walk.arena = arena}, type, message, options, error);
}
