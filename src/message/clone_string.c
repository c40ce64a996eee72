#include "message/clone_string.h"

#include "core/avx512.h"
#include <tfpb/internal/bytes.h>

TFPB_INLINE tfpb_cloned clone_bytes(tfpb_cloner *cloner, char *next, const void *data,
                                    size_t size) {
    tfpb_cloned bytes = tfpb_clone_allocate(cloner, next, size);
    if (TFPB_LIKELY(bytes.copy)) {
        tfpb_copy(bytes.copy, data, size);
    }
    return bytes;
}

tfpb_cloned tfpb_step_clone_bytes(tfpb_cloner *cloner, char *next, const void *data, size_t size) {
    return clone_bytes(cloner, next, data, size);
}

TFPB_NOINLINE tfpb_cloned tfpb_clone_string_portable(tfpb_cloner *cloner, char *next,
                                                     const char *string) {
    return clone_bytes(cloner, next, string, strlen(string) + 1);
}

#ifdef TFPB_AVX512
#include <immintrin.h>

/* Finds the end and copies in one pass. Near the end of a page or a block, it leaves the string to
 * its twin. */
TFPB_AVX512 TFPB_SCANS_STRINGS tfpb_cloned tfpb_clone_string_avx512(tfpb_cloner *cloner, char *next,
                                                                    const char *string) {
    size_t room = tfpb_clone_room(cloner, next);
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
    return tfpb_clone_string_portable(cloner, next, string);
}
#endif

tfpb_cloned tfpb_step_clone_string(tfpb_cloner *cloner, char *next, const char *string) {
    return TFPB_AVX512_OR(tfpb_clone_string_avx512(cloner, next, string),
                          tfpb_clone_string_portable(cloner, next, string));
}
