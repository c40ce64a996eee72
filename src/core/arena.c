#include "core/arena.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/poison.h"

typedef struct tfpb_block {
    struct tfpb_block *older;
    size_t size;
    alignas(TFPB_GRAIN) char data[];
} tfpb_block;

enum {
    /* With the struct, the largest request that glibc serves from its per-thread cache. */
    FIRST_ALLOCATION = 1024,
    SMALLEST_BLOCK = 4096,
    LARGEST_BLOCK = 16 << 20,
    GUARD_SIZE = 16,
};

/* Half the address space, so that no sum below can wrap. */
#define LARGEST_REQUEST (SIZE_MAX / 2 - SMALLEST_BLOCK)

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static size_t round_down_to_grain(size_t size) {
    return size & ~(size_t)(TFPB_GRAIN - 1);
}

static size_t padding_to(const void *address, size_t alignment) {
    return (size_t)(0 - (uintptr_t)address) & (alignment - 1);
}

static size_t space_size(tfpb_arena_space space) {
    return (size_t)(space.end - space.next);
}

void *tfpb_heap_allocate(ProtobufCAllocator *heap, size_t size) {
    return heap ? heap->alloc(heap->allocator_data, size) : malloc(size);
}

void tfpb_heap_free(ProtobufCAllocator *heap, void *memory) {
    if (heap) {
        heap->free(heap->allocator_data, memory);
    } else {
        free(memory);
    }
}

static void *bridge_allocate(void *arena, size_t size) {
    return tfpb_arena_alloc(arena, size);
}

static void bridge_free(void *arena, void *memory) {
    (void)arena;
    (void)memory;
}

/* A guarded arena offers no room, so that every allocation comes to tfpb_step_allocate_block. */
static void hide_room(tfpb_arena *arena) {
    if (TFPB_UNLIKELY(arena->is_guarded)) {
        TFPB_POISON(arena->space.next, tfpb_room(arena));
        arena->hidden += tfpb_room(arena);
        arena->space.end = arena->space.next;
    }
}

static size_t free_size(const tfpb_arena *arena) {
    return space_size(arena->space) + arena->hidden;
}

static void start_over(tfpb_arena *arena) {
    arena->space = arena->first_space;
    arena->blocks = NULL;
    arena->arrays = NULL;
    arena->latest_array.key = NULL;
    arena->held = space_size(arena->space);
    arena->opened = arena->held;
    arena->hidden = 0;
    arena->shortage = TFPB_NO_SHORTAGE;
    hide_room(arena);
}

static tfpb_arena *set_up(tfpb_arena *arena, void *memory, size_t size, size_t limit,
                          ProtobufCAllocator *heap) {
    /* Trying it out obeys the sanitizer's option allow_user_poisoning. */
    TFPB_POISON(arena, TFPB_GRAIN);
    bool is_guarded = TFPB_IS_POISONED(arena);
    TFPB_UNPOISON(arena, sizeof *arena);
    arena->is_guarded = is_guarded;
    arena->first_space = (tfpb_arena_space){memory, (char *)memory + round_down_to_grain(size)};
    arena->edit = NULL;
    arena->heap = heap;
    arena->bridge = (ProtobufCAllocator){bridge_allocate, bridge_free, arena};
    arena->limit = limit;
    arena->overhead = 0;
    arena->is_on_heap = false;
    start_over(arena);
    return arena;
}

static tfpb_arena *new_on_heap(size_t limit, ProtobufCAllocator *heap) {
    size_t header = tfpb_round_to_grain(sizeof(tfpb_arena));
    size_t size = limit ? round_down_to_grain(smaller(limit, FIRST_ALLOCATION)) : FIRST_ALLOCATION;
    size = size > header ? size : header;
    char *memory = tfpb_heap_allocate(heap, size);
    if (!memory) {
        return NULL;
    }
    tfpb_arena *arena = set_up((tfpb_arena *)memory, memory + header, size - header, limit, heap);
    arena->overhead = header;
    arena->is_on_heap = true;
    return arena;
}

tfpb_arena *tfpb_arena_new(void) {
    return new_on_heap(0, NULL);
}

tfpb_arena *tfpb_arena_new_with(const tfpb_arena_options *options) {
    if (!options) {
        return tfpb_arena_new();
    }
    size_t limit = options->limit;
    char *buffer = options->buffer;
    size_t size = limit ? smaller(options->buffer_size, limit) : options->buffer_size;
    size_t padding = padding_to(buffer, TFPB_GRAIN);
    size_t header = padding + tfpb_round_to_grain(sizeof(tfpb_arena));
    if (buffer && size >= header) {
        tfpb_arena *arena = set_up((tfpb_arena *)(buffer + padding), buffer + header, size - header,
                                   limit, options->allocator);
        arena->overhead = size - arena->held;
        return arena;
    }
    if (buffer && limit && limit <= options->buffer_size) {
        return NULL;
    }
    return new_on_heap(limit, options->allocator);
}

/* The most data that one more block may hold, within the limit. */
static size_t block_allowance(const tfpb_arena *arena) {
    if (!arena->limit) {
        return LARGEST_REQUEST;
    }
    size_t spent = arena->held + arena->overhead + sizeof(tfpb_block);
    return spent < arena->limit
               ? round_down_to_grain(smaller(arena->limit - spent, LARGEST_REQUEST))
               : 0;
}

size_t tfpb_arena_allowance(const tfpb_arena *arena) {
    size_t room = free_size(arena);
    size_t block = block_allowance(arena);
    return room > block ? room : block;
}

/* The limit of a scratch arena that has `own` bytes to start with. */
static size_t scratch_limit(const tfpb_arena *parent, size_t own) {
    return parent && parent->limit ? own + block_allowance(parent) + free_size(parent) : 0;
}

tfpb_arena *tfpb_arena_new_scratch(const tfpb_arena *parent) {
    return new_on_heap(scratch_limit(parent, sizeof *parent), parent ? parent->heap : NULL);
}

tfpb_arena *tfpb_scratch_begin(tfpb_scratch *scratch, const tfpb_arena *parent) {
    return set_up(&scratch->arena, (char *)scratch->buffer, sizeof scratch->buffer,
                  scratch_limit(parent, sizeof scratch->buffer), parent ? parent->heap : NULL);
}

void tfpb_scratch_end(tfpb_arena *scratch, tfpb_arena *parent) {
    parent->shortage = scratch->shortage ? scratch->shortage : parent->shortage;
    tfpb_arena_free(scratch);
}

void *tfpb_arena_fail(tfpb_arena *arena) {
    if (arena) {
        arena->shortage = TFPB_OUT_OF_MEMORY;
    }
    return NULL;
}

static char *use_block(tfpb_arena *arena, tfpb_block *block) {
    block->older = arena->blocks;
    arena->blocks = block;
    arena->held += sizeof *block + block->size;
    arena->opened += block->size;
    TFPB_POISON(block->data, block->size);
    return block->data;
}

/* `size` is rounded up to the grain. */
static char *add_block(tfpb_arena *arena, size_t size) {
    if (size > block_allowance(arena)) {
        arena->shortage = TFPB_AT_LIMIT;
        return NULL;
    }
    tfpb_block *block = tfpb_heap_allocate(arena->heap, sizeof *block + tfpb_round_to_grain(size));
    if (!block) {
        return tfpb_arena_fail(arena);
    }
    block->size = tfpb_round_to_grain(size);
    return use_block(arena, block);
}

static void free_block(tfpb_arena *arena, tfpb_block *block) {
    TFPB_UNPOISON(block->data, block->size);
    tfpb_heap_free(arena->heap, block);
}

static void move_to_newest_block(tfpb_arena *arena) {
    arena->opened -= free_size(arena);
    arena->hidden = 0;
    arena->space =
        (tfpb_arena_space){arena->blocks->data, arena->blocks->data + arena->blocks->size};
    hide_room(arena);
}

/* Tripling keeps the whole under twice its largest block, which glibc then keeps for the next
 * arena instead of returning it to the kernel. Near a limit, blocks shrink to waste less. */
static size_t usual_block_size(const tfpb_arena *arena) {
    size_t size = smaller(arena->held, LARGEST_BLOCK / 2) * 2;
    size = smaller(size, block_allowance(arena) / 4);
    size = size > SMALLEST_BLOCK ? size : SMALLEST_BLOCK;
    return round_down_to_grain(smaller(size, block_allowance(arena)));
}

bool tfpb_arena_make_room(tfpb_arena *arena, size_t size) {
    if (size > free_size(arena)) {
        size_t usual = usual_block_size(arena);
        if (!add_block(arena, size > usual ? size : usual)) {
            return false;
        }
        move_to_newest_block(arena);
    }
    if (size > tfpb_room(arena)) {
        arena->hidden = free_size(arena) - tfpb_round_to_grain(size);
        arena->space.end = arena->space.next + tfpb_round_to_grain(size);
        TFPB_UNPOISON(arena->space.next, tfpb_room(arena));
    }
    return true;
}

void *tfpb_arena_take_room(tfpb_arena *arena, size_t size) {
    char *memory = tfpb_bump(arena, size);
    if (arena->is_guarded) {
        TFPB_POISON(memory + size, tfpb_round_to_grain(size) - size);
        hide_room(arena);
        size_t guard = smaller(arena->hidden, GUARD_SIZE);
        arena->hidden -= guard;
        arena->space.end = arena->space.next += guard;
    }
    return memory;
}

void *tfpb_step_allocate_block(tfpb_arena *arena, size_t size) {
    /* A large request gets a block to itself, and the current block stays in use. */
    if (size > free_size(arena) && size > usual_block_size(arena) / 2) {
        char *data = add_block(arena, size);
        TFPB_UNPOISON(data, data ? size : 0);
        return data;
    }
    return tfpb_arena_make_room(arena, size) ? tfpb_arena_take_room(arena, size) : NULL;
}

void tfpb_arena_release(tfpb_arena *arena, void *memory, size_t size) {
    for (tfpb_block **link = &arena->blocks; *link; link = &(*link)->older) {
        tfpb_block *block = *link;
        if (block->data == memory && block->size == tfpb_round_to_grain(size) &&
            arena->space.end + arena->hidden != block->data + block->size) {
            *link = block->older;
            arena->held -= sizeof *block + block->size;
            arena->opened -= block->size;
            free_block(arena, block);
            return;
        }
    }
}

static void free_blocks(tfpb_arena *arena) {
    while (arena->blocks) {
        tfpb_block *block = arena->blocks;
        arena->blocks = block->older;
        free_block(arena, block);
    }
}

/* The next use gets one block that would have held all of this one. Under a limit, starting afresh
 * means that what fits does not depend on what came before. */
static void reset_with_blocks(tfpb_arena *arena) {
    size_t used = tfpb_arena_used(arena);
    tfpb_block *only = arena->blocks->older ? NULL : arena->blocks;
    bool keeps_block = only && only->size >= used && !arena->limit;
    if (!keeps_block) {
        free_blocks(arena);
    }
    start_over(arena);
    if (keeps_block ? use_block(arena, only) != NULL
                    : !arena->limit && add_block(arena, used + used / 4 + SMALLEST_BLOCK)) {
        move_to_newest_block(arena);
    }
    arena->shortage = TFPB_NO_SHORTAGE;
}

void tfpb_arena_reset(tfpb_arena *arena) {
    /* An edit's message still points into its arena. */
    if (!arena || arena->edit) {
        return;
    }
    if (arena->blocks) {
        reset_with_blocks(arena);
    } else {
        start_over(arena);
    }
}

void tfpb_arena_free(tfpb_arena *arena) {
    if (arena) {
        if (arena->edit) {
            arena->cancel_edit(arena->edit);
        }
        free_blocks(arena);
        TFPB_UNPOISON(arena->first_space.next, space_size(arena->first_space));
        if (arena->is_on_heap) {
            tfpb_heap_free(arena->heap, arena);
        }
    }
}

bool tfpb_arena_ok(const tfpb_arena *arena) {
    return arena && !arena->shortage;
}

size_t tfpb_arena_used(const tfpb_arena *arena) {
    return arena ? arena->opened - free_size(arena) : 0;
}

size_t tfpb_arena_held(const tfpb_arena *arena) {
    return arena ? arena->held + arena->overhead : 0;
}

size_t tfpb_arena_limit(const tfpb_arena *arena) {
    return arena ? arena->limit : 0;
}

void *tfpb_arena_alloc(tfpb_arena *arena, size_t size) {
    if (!arena || size > LARGEST_REQUEST) {
        return tfpb_arena_fail(arena);
    }
    size_t padding = padding_to(arena->space.next, alignof(max_align_t));
    if (padding + size > free_size(arena)) {
        padding = alignof(max_align_t) - TFPB_GRAIN;
    }
    char *memory = tfpb_allocate(arena, padding + size);
    if (!memory) {
        return NULL;
    }
    size_t before = padding_to(memory, alignof(max_align_t));
    TFPB_POISON(memory + before + size, padding - before);
    return memory + before;
}

void *tfpb_arena_alloc_array(tfpb_arena *arena, size_t count, size_t size) {
    size_t total;
    if (__builtin_mul_overflow(count, size, &total)) {
        return tfpb_arena_fail(arena);
    }
    return tfpb_arena_alloc(arena, total);
}

void *tfpb_arena_copy(tfpb_arena *arena, const void *data, size_t size) {
    if (!data && size > 0) {
        return NULL;
    }
    char *copy = arena && size < SIZE_MAX ? tfpb_allocate(arena, size + 1) : tfpb_arena_fail(arena);
    if (copy) {
        memcpy(copy, data ? data : "", size);
        copy[size] = '\0';
    }
    return copy;
}

char *tfpb_arena_printf(tfpb_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text =
        arena && length >= 0 ? tfpb_allocate(arena, (size_t)length + 1) : tfpb_arena_fail(arena);
    if (text) {
        va_start(arguments, format);
        vsnprintf(text, (size_t)length + 1, format, arguments);
        va_end(arguments);
    }
    return text;
}

ProtobufCAllocator *tfpb_arena_allocator(tfpb_arena *arena) {
    /* protobuf-c only reads an allocator, though it takes a pointer to one that is not const. */
    static const ProtobufCAllocator failing = {bridge_allocate, bridge_free, NULL};
    return arena ? &arena->bridge : (ProtobufCAllocator *)&failing;
}
