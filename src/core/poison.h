/* Telling AddressSanitizer which bytes are in use. Its functions are looked for at run time, so the
 * library need not be built with it. */
#ifndef TFPB_CORE_POISON_H
#define TFPB_CORE_POISON_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __ELF__
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the sanitizer's own names
__attribute__((weak)) void __asan_poison_memory_region(void *start, size_t size);
__attribute__((weak)) void __asan_unpoison_memory_region(void *start, size_t size);
__attribute__((weak)) int __asan_address_is_poisoned(const volatile void *address);
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

#define TFPB_POISON(start, size)                                                                   \
    (__asan_poison_memory_region ? __asan_poison_memory_region(start, size) : (void)0)
#define TFPB_UNPOISON(start, size)                                                                 \
    (__asan_unpoison_memory_region ? __asan_unpoison_memory_region(start, size) : (void)0)
#define TFPB_IS_POISONED(address)                                                                  \
    (__asan_address_is_poisoned && __asan_address_is_poisoned(address))
#else
#define TFPB_POISON(start, size) ((void)0)
#define TFPB_UNPOISON(start, size) ((void)0)
#define TFPB_IS_POISONED(address) false
#endif

#endif
