/* Finding the writer a buffer. It first tries the room that is at hand; only a message that does
 * not fit there is measured. */
#include "message/failure.h"
#include "message/visit.h"
#include "wire/writer.h"

static int depth_for(const tfpb_serialize_options *options) {
    return tfpb_depth_limit(options ? options->max_depth : 0);
}

/* Writes to the end of the buffer. `.data` is NULL on failure. Then `.len` is the size that the
 * message needs, or SIZE_MAX if the error has been set. */
TFPB_INLINE ProtobufCBinaryData write_back(tfpb_arena *arena, const tfpb_type *type,
                                           const void *message, void *buffer, size_t capacity,
                                           const tfpb_serialize_options *options,
                                           uint8_t **first_gap, tfpb_error *error) {
    uint8_t *end = (uint8_t *)buffer + capacity;
    tfpb_scratch scratch;
    tfpb_writer writer = {.begin = capacity > TFPB_MAX_SIZE ? end - TFPB_MAX_SIZE : buffer,
                          .walk = {.arena = arena, .scratch = &scratch},
                          .canonical = options && options->canonical,
                          .first_gap = first_gap};
    if (first_gap) {
        *first_gap = NULL;
    }
    uint8_t *front = type->steps->write(&writer, end, message, depth_for(options), type);
    tfpb_code failure = writer.walk.failure;
    if (tfpb_walk_end_on(&writer.walk, type, message,
                         failure == TFPB_ERROR_UTF8 ? tfpb_check_parts_and_strings
                                                    : tfpb_check_parts,
                         failure == TFPB_ERROR_SIZE ? NULL : error)) {
        return (ProtobufCBinaryData){(size_t)(end - front), front};
    }
    tfpb_walk_options limit = {.max_depth = depth_for(options)};
    return (ProtobufCBinaryData){
        failure == TFPB_ERROR_SIZE ? tfpb_size(type, message, &limit, error) : SIZE_MAX, NULL};
}

TFPB_INLINE ProtobufCBinaryData serialize(tfpb_arena *arena, const tfpb_type *type,
                                          const void *message,
                                          const tfpb_serialize_options *options,
                                          uint8_t **first_gap, tfpb_error *error) {
    if (!tfpb_check_arena(arena, error) || !tfpb_check_whole(arena, type, message, error)) {
        return (ProtobufCBinaryData){0, NULL};
    }
    ProtobufCBinaryData bytes = write_back(arena, type, message, arena->space.next,
                                           tfpb_room(arena), options, first_gap, error);
    if (TFPB_LIKELY(bytes.data)) {
        /* The bytes stay where they are, at the far end of the arena's free space. */
        arena->space.end -= tfpb_round_to_grain(bytes.len);
    } else if (bytes.len != SIZE_MAX) {
        void *buffer = tfpb_allocate(arena, bytes.len);
        bytes = buffer || tfpb_fail(error, TFPB_ERROR_MEMORY)
                    ? write_back(arena, type, message, buffer, bytes.len, options, first_gap, error)
                    : bytes;
    }
    return bytes.data ? bytes : (ProtobufCBinaryData){0, NULL};
}

ProtobufCBinaryData tfpb_serialize(tfpb_arena *arena, const tfpb_type *type, const void *message,
                                   const tfpb_serialize_options *options, tfpb_error *error) {
    return serialize(arena, type, message, options, NULL, error);
}

ProtobufCBinaryData tfpb_serialize_with_gaps(tfpb_arena *arena, const tfpb_type *type,
                                             const void *message,
                                             const tfpb_serialize_options *options,
                                             uint8_t **first_gap, tfpb_error *error) {
    return serialize(arena, type, message, options, first_gap, error);
}

ProtobufCBinaryData tfpb_serialize_canonical(tfpb_arena *arena, const tfpb_type *type,
                                             const void *message, tfpb_error *error) {
    return tfpb_serialize(arena, type, message, &(tfpb_serialize_options){.canonical = true},
                          error);
}

bool tfpb_serialize_to(tfpb_arena *arena, const tfpb_type *type, const void *message, void *buffer,
                       size_t capacity, size_t *size, const tfpb_serialize_options *options,
                       tfpb_error *error) {
    uint8_t nothing;
    capacity = buffer ? capacity : 0;
    buffer = buffer ? buffer : &nothing;
    ProtobufCBinaryData bytes = {SIZE_MAX, NULL};
    if (tfpb_check_whole(arena, type, message, error)) {
        bytes = write_back(arena, type, message, buffer, capacity, options, NULL, error);
    }
    if (size) {
        *size = bytes.len == SIZE_MAX ? 0 : bytes.len;
    }
    if (bytes.data) {
        memmove(buffer, bytes.data, bytes.len);
        return true;
    }
    return bytes.len != SIZE_MAX &&
           tfpb_error_set(error, TFPB_ERROR_SIZE, "the message has %zu bytes, and the buffer %zu",
                          bytes.len, capacity);
}
