#include "core/xxh3.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t tfpb_xxh3(const void *data, size_t size, uint64_t seed) {
    return XXH3_64bits_withSeed(data, size, seed);
}
