/* xxHash once more, compiled for AVX2. It gives the same values. */
#include "core/xxh3.h"

#ifdef __x86_64__
#include <immintrin.h>
#include <stdlib.h>
#include <string.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#else
#pragma GCC target("avx2")
#endif

#define XXH_INLINE_ALL
#define XXH_VECTOR XXH_AVX2
#include <xxhash.h>

uint64_t tfpb_xxh3_avx2(const void *data, size_t size) {
    return XXH3_64bits(data, size);
}

#ifdef __clang__
#pragma clang attribute pop
#endif
#endif
