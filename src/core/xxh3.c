#include "core/xxh3.h"

#include <tfpb/internal/hash.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t tfpb_xxh3(const void *data, size_t size, uint64_t seed) {
    return XXH3_64bits_withSeed(data, size, seed);
}

uint64_t tfpb_step_hash_bytes(const void *data, size_t size) {
#ifdef __x86_64__
    if (size > XXH3_MIDSIZE_MAX && __builtin_cpu_supports("avx2")) {
        return tfpb_xxh3_avx2(data, size);
    }
#endif
    return XXH3_64bits(data, size);
}

/* Flattened, since for a short string each call costs as much as the hashing. */
__attribute__((flatten)) uint64_t tfpb_step_hash_string(const char *string) {
    return tfpb_step_hash_bytes(string, strlen(string));
}
