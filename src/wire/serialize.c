/* Finding the writer a buffer. It first tries the room that is at hand; only a message that does
 * not fit there is measured. */
#include <tfpb/wire.h>

#include "message/failure.h"
#include "message/visit.h"
#include "wire/writer.h"

typedef struct job {
    tfpb_arena *arena;
    const tfpb_type *type;
    const void *message;
    int depth;
    bool canonical;
    uint8_t **first_gap; /* NULL for no gaps */
    tfpb_code failure;
} job;

static job job_for(tfpb_arena *arena, const tfpb_type *type, const void *message,
                   const tfpb_serialize_options *options) {
    int depth = tfpb_depth_limit(options ? options->max_depth : 0);
    return (job){arena, type, message, depth, options && options->canonical, NULL, TFPB_OK};
}

/* Writes to the end of the buffer. `.data` is NULL on failure. */
TFPB_INLINE ProtobufCBinaryData write_back(job *task, void *buffer, size_t capacity) {
    uint8_t *end = (uint8_t *)buffer + capacity;
    tfpb_scratch scratch;
    tfpb_writer writer = {.begin = capacity > TFPB_MAX_SIZE ? end - TFPB_MAX_SIZE : buffer,
                          .walk = {.arena = task->arena, .scratch = &scratch},
                          .canonical = task->canonical,
                          .leaves_gaps = task->first_gap != NULL};
    uint8_t *front = task->type->steps->write(&writer, end, task->message, task->depth, task->type);
    if (task->first_gap) {
        *task->first_gap = writer.first_gap;
    }
    task->failure = writer.walk.failure;
    if (!tfpb_walk_end(&writer.walk, NULL)) {
        return (ProtobufCBinaryData){0, NULL};
    }
    return (ProtobufCBinaryData){(size_t)(end - front), front};
}

static size_t measure(const job *task, tfpb_error *error) {
    return tfpb_size(task->type, task->message, &(tfpb_walk_options){.max_depth = task->depth},
                     error);
}

static bool explain(const job *task, tfpb_error *error) {
    tfpb_visitor *check =
        task->failure == TFPB_ERROR_UTF8 ? tfpb_check_parts_and_strings : tfpb_check_parts;
    return tfpb_walk_end_on(&(tfpb_walk){.failure = task->failure}, task->type, task->message,
                            check, error);
}

static TFPB_NOINLINE ProtobufCBinaryData write_measured(job *task, tfpb_error *error) {
    ProtobufCBinaryData bytes = {0, NULL};
    if (task->failure == TFPB_ERROR_SIZE) {
        size_t size = measure(task, error);
        if (size == SIZE_MAX) {
            return bytes;
        }
        void *buffer = tfpb_allocate(task->arena, size);
        task->failure = TFPB_ERROR_MEMORY;
        bytes = buffer ? write_back(task, buffer, size) : bytes;
    }
    if (!bytes.data) {
        explain(task, error);
    }
    return bytes;
}

TFPB_INLINE ProtobufCBinaryData serialize(tfpb_arena *arena, const tfpb_type *type,
                                          const void *message,
                                          const tfpb_serialize_options *options,
                                          uint8_t **first_gap, tfpb_error *error) {
    if (arena ? !tfpb_check_whole(arena, type, message, error)
              : !tfpb_fail_input(arena, type, 0, error)) {
        return (ProtobufCBinaryData){0, NULL};
    }
    job task = job_for(arena, type, message, options);
    task.first_gap = first_gap;
    ProtobufCBinaryData bytes = write_back(&task, arena->space.next, tfpb_room(arena));
    if (TFPB_UNLIKELY(!bytes.data)) {
        job retry = task;
        return write_measured(&retry, error);
    }
    /* The bytes stay where they are, at the far end of the arena's free space. */
    arena->space.end -= tfpb_round_to_grain(bytes.len);
    tfpb_error_clear(error);
    return bytes;
}

ProtobufCBinaryData tfpb_serialize(tfpb_arena *arena, const tfpb_type *type, const void *message,
                                   const tfpb_serialize_options *options, tfpb_error *error) {
    return serialize(arena, type, message, options, NULL, error);
}

/* A big-endian machine leaves none, since its numbers are put in the wire's byte order where they
 * were copied to. */
ProtobufCBinaryData tfpb_serialize_with_gaps(tfpb_arena *arena, const tfpb_type *type,
                                             const void *message,
                                             const tfpb_serialize_options *options,
                                             uint8_t **first_gap, tfpb_error *error) {
    *first_gap = NULL;
    return serialize(arena, type, message, options, TFPB_IS_LITTLE_ENDIAN ? first_gap : NULL,
                     error);
}

ProtobufCBinaryData tfpb_serialize_canonical(tfpb_arena *arena, const tfpb_type *type,
                                             const void *message, tfpb_error *error) {
    return tfpb_serialize(arena, type, message, &(tfpb_serialize_options){.canonical = true},
                          error);
}

bool tfpb_serialize_to(tfpb_arena *arena, const tfpb_type *type, const void *message, void *buffer,
                       size_t capacity, size_t *size, const tfpb_serialize_options *options,
                       tfpb_error *error) {
    size_t ignored;
    size = size ? size : &ignored;
    *size = 0;
    if (!tfpb_check_whole(arena, type, message, error)) {
        return false;
    }
    uint8_t nothing;
    capacity = buffer ? capacity : 0;
    buffer = buffer ? buffer : &nothing;
    job task = job_for(arena, type, message, options);
    ProtobufCBinaryData bytes = write_back(&task, buffer, capacity);
    if (bytes.data) {
        memmove(buffer, bytes.data, bytes.len);
        *size = bytes.len;
        return tfpb_error_clear(error);
    }
    if (task.failure != TFPB_ERROR_SIZE) {
        return explain(&task, error);
    }
    size_t needed = measure(&task, error);
    if (needed == SIZE_MAX) {
        return false;
    }
    *size = needed;
    return tfpb_error_set(error, TFPB_ERROR_SIZE, "the message has %zu bytes, and the buffer %zu",
                          needed, capacity);
}
