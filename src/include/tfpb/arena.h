/* The arena, which owns everything that tfpb allocates.
 *
 * Whatever allocates takes an arena first, and its result lives until that arena is reset or
 * freed. An arena belongs to one thread at a time. A call that needs one fails on NULL. In a
 * program built with AddressSanitizer, an overrun or a use after a reset is reported. */
#ifndef TFPB_ARENA_H
#define TFPB_ARENA_H

#include <tfpb/error.h>

TFPB_BEGIN_DECLS

typedef struct tfpb_arena tfpb_arena;

/* Zero in any member means its default. */
typedef struct tfpb_arena_options {
    void *buffer; /* memory to use before the heap; it must outlive the arena */
    size_t buffer_size;
    size_t limit; /* most bytes to hold, `buffer` included; at buffer_size, it never grows */
    ProtobufCAllocator *allocator; /* in place of malloc and free; it must outlive the arena */
    TFPB_SPARE(4);
} tfpb_arena_options;

/* An empty arena without a limit, or NULL if out of memory. Release it with tfpb_arena_free. */
TFPB_MUST_USE tfpb_arena *tfpb_arena_new(void);

/* The same with options, which may be NULL. The arena's own state, under 256 bytes, counts
 * towards the limit. If `buffer` is too small for it and the limit allows no more, gives NULL. */
TFPB_MUST_USE tfpb_arena *tfpb_arena_new_with(const tfpb_arena_options *options);

/* An empty arena for temporary work beside `parent`: it has the same allocator, and a limit of what
 * the parent may still take. A NULL parent has neither. NULL if out of memory. */
TFPB_MUST_USE tfpb_arena *tfpb_arena_new_scratch(const tfpb_arena *parent);

/* Ends the life of everything in the arena and forgets any failure. An arena without a limit
 * keeps its memory for reuse. NULL is ignored. */
void tfpb_arena_reset(tfpb_arena *arena);

/* Releases the arena and everything in it. NULL is ignored. */
void tfpb_arena_free(tfpb_arena *arena);

/* False once an allocation has failed, until the next reset. Such an arena may hold half-built
 * messages, so every writer that is given it fails with TFPB_ERROR_MEMORY. */
bool tfpb_arena_ok(const tfpb_arena *arena);

/* Bytes handed out since the last reset, and bytes held. Both are 0 for NULL. */
size_t tfpb_arena_used(const tfpb_arena *arena);
size_t tfpb_arena_held(const tfpb_arena *arena);

/* The limit that the arena was made with: 0 for none, and for NULL. */
size_t tfpb_arena_limit(const tfpb_arena *arena);

/* Uninitialised memory, aligned for any type, or NULL if the arena ran out. A size of 0 gives a
 * pointer too. The second form fails, instead of wrapping, where count * size overflows. */
TFPB_MUST_USE void *tfpb_arena_alloc(tfpb_arena *arena, size_t size);
TFPB_MUST_USE void *tfpb_arena_alloc_array(tfpb_arena *arena, size_t count, size_t size);

/* A copy of `size` bytes with a NUL after them, or NULL if the arena ran out. `data` may be NULL
 * only where size is 0. */
TFPB_MUST_USE void *tfpb_arena_copy(tfpb_arena *arena, const void *data, size_t size);

/* A formatted string, or NULL if the arena ran out. */
TFPB_MUST_USE char *tfpb_arena_printf(tfpb_arena *arena, const char *format, ...) TFPB_PRINTF(2, 3);

/* The arena as an allocator for stock protobuf-c's __unpack; its `free` does nothing. It belongs
 * to the arena. For NULL, it is an allocator that always fails. */
ProtobufCAllocator *tfpb_arena_allocator(tfpb_arena *arena);

TFPB_END_DECLS

#endif
