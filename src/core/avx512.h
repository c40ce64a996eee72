/* What the AVX-512 code shares. It is chosen at run time, and each piece has a portable form. */
#ifndef TFPB_CORE_AVX512_H
#define TFPB_CORE_AVX512_H

#include <tfpb/internal/arena.h>

#if defined(__x86_64__) && !defined(TFPB_NO_AVX512)
#include <immintrin.h>

/* Every processor with VBMI2 has the rest. */
#define TFPB_AVX512_OR(vector, portable)                                                           \
    (__builtin_cpu_supports("avx512vbmi2") ? (vector) : (portable))
#define TFPB_AVX512                                                                                \
    __attribute__((                                                                                \
        target("avx512f,avx512bw,avx512vl,avx512cd,avx512vbmi,avx512vbmi2,bmi,bmi2,popcnt")))

/* Like libc's strlen, such a function reads past a string's NUL, though never past its page. */
#define TFPB_SCANS_STRINGS __attribute__((no_sanitize("address", "thread")))

enum {
    TFPB_VECTOR = 64,
    TFPB_SMALLEST_PAGE = 4096,
};

TFPB_INLINE bool tfpb_vector_crosses_page(const char *address) {
    return (uintptr_t)address % TFPB_SMALLEST_PAGE > TFPB_SMALLEST_PAGE - TFPB_VECTOR;
}

#else
#define TFPB_AVX512_OR(vector, portable) (portable)
#endif

#endif
