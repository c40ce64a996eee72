/* The inside of an arena, and temporary arenas on the stack. */
#ifndef TFPB_CORE_ARENA_H
#define TFPB_CORE_ARENA_H

#include <tfpb/internal/storage.h>

typedef enum tfpb_shortage {
    TFPB_NO_SHORTAGE,
    TFPB_OUT_OF_MEMORY,
    TFPB_AT_LIMIT,
} tfpb_shortage;

struct tfpb_arena {
    tfpb_arena_space space;
    tfpb_address latest_array;
    tfpb_arena_space first_space; /* the caller's buffer, or what follows this struct */
    struct tfpb_block *blocks;
    struct tfpb_addresses *arrays;
    struct tfpb_edit *edit; /* of an arena from tfpb_edit_begin */
    void (*cancel_edit)(struct tfpb_edit *edit);
    ProtobufCAllocator *heap;
    ProtobufCAllocator bridge;
    size_t limit;
    size_t overhead; /* what this struct takes of the heap or of the caller's buffer */
    size_t held;
    size_t opened; /* all the space that has been on offer, less what was left behind unused */
    size_t hidden; /* free space after `space`, which a guarded arena keeps from the inline steps */
    tfpb_shortage shortage;
    bool is_on_heap;
    bool is_guarded; /* for AddressSanitizer */
};

/* Memory for the length of one call. */
typedef struct tfpb_scratch {
    tfpb_arena arena;
    uint64_t buffer[256];
} tfpb_scratch;

/* Starts a scratch arena with the allocator of `parent`, which may be NULL, and with the unused
 * part of its limit. Release it with tfpb_arena_free. */
tfpb_arena *tfpb_scratch_begin(tfpb_scratch *scratch, const tfpb_arena *parent);

/* Makes tfpb_room at least `size`, for writing in place before the final size is known. */
bool tfpb_arena_make_room(tfpb_arena *arena, size_t size);

/* Ends such writing, after a failure too, and allocates the first `size` bytes of the room. */
void *tfpb_arena_take_room(tfpb_arena *arena, size_t size);

/* Releases a scratch arena that served to build something in `parent`, which remembers if it ran
 * out. */
void tfpb_scratch_end(tfpb_arena *scratch, tfpb_arena *parent);

/* Gives back what a scratch arena has handed out since *tfpb_space was `mark`, where it can. */
static inline void tfpb_scratch_rewind(tfpb_arena *scratch, tfpb_arena_space mark) {
    if (scratch->space.end == mark.end) {
        scratch->space.next = mark.next;
    }
}

/* The largest allocation that the limit still allows. */
size_t tfpb_arena_allowance(const tfpb_arena *arena);

/* Frees an allocation early if it has a block to itself, as large ones do. */
void tfpb_arena_release(tfpb_arena *arena, void *memory, size_t size);

/* Records that a job was left unfinished for lack of memory. Returns NULL. */
void *tfpb_arena_fail(tfpb_arena *arena);

/* malloc and free, or the allocator's if that is not NULL. */
void *tfpb_heap_allocate(ProtobufCAllocator *heap, size_t size);
void tfpb_heap_free(ProtobufCAllocator *heap, void *memory);

#endif
