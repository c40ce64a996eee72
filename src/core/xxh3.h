/* The one place that compiles xxHash. */
#ifndef TFPB_CORE_XXH3_H
#define TFPB_CORE_XXH3_H

#include <stddef.h>
#include <stdint.h>

#pragma GCC visibility push(hidden)

uint64_t tfpb_xxh3(const void *data, size_t size, uint64_t seed);

#pragma GCC visibility pop

#endif
