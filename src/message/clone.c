#include <tfpb/internal/bytes.h>
#include <tfpb/internal/clone.h>

#include "core/avx512.h"
#include "core/mark.h"
#include "message/visit.h"

TFPB_INLINE void *clone_bytes(tfpb_arena *arena, const void *data, size_t size) {
    void *copy = tfpb_allocate(arena, size);
    if (TFPB_LIKELY(copy)) {
        tfpb_copy(copy, data, size);
    }
    return copy;
}

void *tfpb_step_clone_bytes(tfpb_arena *arena, const void *data, size_t size) {
    return clone_bytes(arena, data, size);
}

static TFPB_NOINLINE void *clone_string(tfpb_arena *arena, const char *string) {
    return clone_bytes(arena, string, strlen(string) + 1);
}

#ifdef TFPB_AVX512
/* Finds the end and copies in one pass, except near the end of a page or a block. */
TFPB_AVX512 TFPB_SCANS_STRINGS static void *clone_string_avx512(tfpb_arena *arena,
                                                                const char *string) {
    char *copy = arena->space.next;
    size_t room = tfpb_room(arena);
    for (size_t done = 0; done + TFPB_VECTOR <= room && !tfpb_vector_crosses_page(string + done);
         done += TFPB_VECTOR) {
        __m512i bytes = _mm512_loadu_si512(string + done);
        uint64_t ends = _mm512_testn_epi8_mask(bytes, bytes);
        /* What follows the string is not ours to copy. */
        _mm512_storeu_si512(copy + done, _mm512_maskz_mov_epi8(ends ^ (ends - 1), bytes));
        if (ends) {
            return tfpb_bump(arena, done + _tzcnt_u64(ends) + 1);
        }
    }
    return clone_string(arena, string);
}
#endif

void *tfpb_step_clone_string(tfpb_arena *arena, const char *string) {
    return TFPB_AVX512_OR(clone_string_avx512(arena, string), clone_string(arena, string));
}

void tfpb_step_clone_extras(tfpb_walk *walk, void *copy, const void *message,
                            const tfpb_type *type) {
    if (tfpb_get_mark(message)) {
        tfpb_walk_fail(walk, TFPB_ERROR_ARGUMENT);
    } else if (!type->is_map_entry && !tfpb_unknown_merge(walk->arena, copy, message)) {
        tfpb_walk_fail(walk, TFPB_ERROR_MEMORY);
    }
}

static bool check_mark(const tfpb_type *type, const void *message, tfpb_error *error) {
    (void)type;
    return tfpb_check_unmarked(message, error);
}

void *tfpb_clone_with(tfpb_walk *walk, const tfpb_type *type, const void *message,
                      const tfpb_walk_options *options, tfpb_error *error) {
    tfpb_arena *arena = walk->arena;
    if (!tfpb_check_message(type, message, error) ||
        !(arena || tfpb_fail(error, TFPB_ERROR_MEMORY))) {
        return NULL;
    }
    tfpb_shortage before = arena->shortage;
    arena->shortage = TFPB_NO_SHORTAGE;
    void *copy = type->steps->clone(walk, message, tfpb_walk_depth(options), type);
    if (TFPB_UNLIKELY(arena->shortage)) {
        tfpb_walk_fail(walk, TFPB_ERROR_MEMORY);
    } else {
        arena->shortage = before;
    }
    return tfpb_walk_end_on(walk, type, message, check_mark, error) ? copy : NULL;
}

void *tfpb_clone(tfpb_arena *arena, const tfpb_type *type, const void *message,
                 const tfpb_walk_options *options, tfpb_error *error) {
    return tfpb_clone_with(&(tfpb_walk){.arena = arena}, type, message, options, error);
}
