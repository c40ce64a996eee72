#include <tfpb/internal/bytes.h>
#include <tfpb/internal/clone.h>

#include "core/avx512.h"
#include "core/mark.h"
#include "message/visit.h"

tfpb_cloned tfpb_step_clone_block(tfpb_walk *walk, char *next, size_t size) {
    walk->arena->space.next = next;
    void *memory = tfpb_step_allocate_block(walk->arena, size);
    tfpb_walk_fail(walk, memory ? TFPB_OK : TFPB_ERROR_MEMORY);
    return (tfpb_cloned){memory, walk->arena->space.next};
}

tfpb_cloned tfpb_step_clone_bytes(tfpb_walk *walk, char *next, const void *data, size_t size) {
    tfpb_cloned bytes = tfpb_clone_allocate(walk, next, size);
    if (TFPB_LIKELY(bytes.copy)) {
        tfpb_copy(bytes.copy, data, size);
    }
    return bytes;
}

static TFPB_NOINLINE tfpb_cloned clone_string(tfpb_walk *walk, char *next, const char *string) {
    return tfpb_step_clone_bytes(walk, next, string, strlen(string) + 1);
}

#ifdef TFPB_AVX512
/* Finds the end and copies in one pass, except near the end of a page or a block. */
TFPB_AVX512 TFPB_SCANS_STRINGS static tfpb_cloned clone_string_avx512(tfpb_walk *walk, char *next,
                                                                      const char *string) {
    size_t room = (size_t)(walk->arena->space.end - next);
    for (size_t done = 0; done + TFPB_VECTOR <= room && !tfpb_vector_crosses_page(string + done);
         done += TFPB_VECTOR) {
        __m512i bytes = _mm512_loadu_si512(string + done);
        uint64_t ends = _mm512_testn_epi8_mask(bytes, bytes);
        /* What follows the string is not ours to copy. */
        _mm512_storeu_si512(next + done, _mm512_maskz_mov_epi8(ends ^ (ends - 1), bytes));
        if (ends) {
            return (tfpb_cloned){next, next + tfpb_round_to_grain(done + _tzcnt_u64(ends) + 1)};
        }
    }
    return clone_string(walk, next, string);
}
#endif

tfpb_cloned tfpb_step_clone_string(tfpb_walk *walk, char *next, const char *string) {
    return TFPB_AVX512_OR(clone_string_avx512(walk, next, string),
                          clone_string(walk, next, string));
}

char *tfpb_step_clone_extras(tfpb_walk *walk, tfpb_cloned clone, const void *message,
                             const tfpb_type *type) {
    walk->arena->space.next = clone.next;
    if (tfpb_get_mark(message)) {
        tfpb_walk_fail(walk, TFPB_ERROR_ARGUMENT);
    } else if (!type->is_map_entry && !tfpb_unknown_merge(walk->arena, clone.copy, message)) {
        tfpb_walk_fail(walk, TFPB_ERROR_MEMORY);
    }
    return walk->arena->space.next;
}

static bool check_mark(const tfpb_type *type, const void *message, tfpb_error *error) {
    (void)type;
    return tfpb_check_unmarked(message, error);
}

void *tfpb_clone_with(tfpb_walk *walk, const tfpb_type *type, const void *message,
                      const tfpb_walk_options *options, tfpb_error *error) {
    tfpb_arena *arena = walk->arena;
    if (!tfpb_check_message(type, message, error) || !tfpb_check_arena(arena, error)) {
        return NULL;
    }
    tfpb_cloned clone =
        type->steps->clone(walk, arena->space.next, message, tfpb_walk_depth(options), type);
    arena->space.next = clone.next;
    return tfpb_walk_end_on(walk, type, message, check_mark, error) ? clone.copy : NULL;
}

void *tfpb_clone(tfpb_arena *arena, const tfpb_type *type, const void *message,
                 const tfpb_walk_options *options, tfpb_error *error) {
    return tfpb_clone_with(&(tfpb_walk){.arena = arena}, type, message, options, error);
}
