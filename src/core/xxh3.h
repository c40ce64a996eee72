/* xxHash. Unseeded, it is tfpb_step_hash_bytes. */
#ifndef TFPB_CORE_XXH3_H
#define TFPB_CORE_XXH3_H

#include <stddef.h>
#include <stdint.h>

#pragma GCC visibility push(hidden)

uint64_t tfpb_xxh3(const void *data, size_t size, uint64_t seed);

/* Only on x86-64 with AVX2. */
uint64_t tfpb_xxh3_avx2(const void *data, size_t size);

#pragma GCC visibility pop

#endif
