/* The binary wire format. Options and errors may be NULL.
 *
 * The writers fail as in tfpb/message.h, for an incomplete message (see tfpb/failure.h), if their
 * arena has run out, for a proto3 string that is not UTF-8, and past TFPB_MAX_SIZE. */
#ifndef TFPB_WIRE_H
#define TFPB_WIRE_H

#include <tfpb/message.h>

TFPB_BEGIN_DECLS

typedef struct tfpb_parse_options {
    int max_depth;
    /* Bytes fields point into the input, which must then outlive the message and stay unchanged. */
    bool alias_bytes;
    size_t max_memory; /* 0 for TFPB_DEFAULT_MEMORY; past it, the error is TFPB_ERROR_SIZE */
    /* With any, only these fields are kept, and the rest is skipped unread. Each is a path such as
     * "meta_graphs.signature_def", which goes through lists and into the values of maps. The
     * messages along a path are then incomplete, so that no writer takes them for whole. */
    const char *const *fields;
    size_t field_count;
    TFPB_SPARE(4);
} tfpb_parse_options;

typedef struct tfpb_serialize_options {
    int max_depth;
    /* Map entries go by key and unknown fields by number, so that equal messages give equal bytes.
     */
    bool canonical;
    TFPB_SPARE(4);
} tfpb_serialize_options;

/* A message in the arena that keeps no pointer to `data`, which may be NULL only where size is 0.
 * NULL on failure, with the byte offset and the field's path in the error. */
TFPB_MUST_USE void *tfpb_parse(tfpb_arena *arena, const tfpb_type *type, const void *data,
                               size_t size, const tfpb_parse_options *options, tfpb_error *error);

/* Parses as if `data` followed the message's own bytes. For input that is refused, `message` is
 * unchanged; if the arena ran out, it is marked as incomplete. It takes no `fields` option. */
TFPB_MUST_USE bool tfpb_merge_from_bytes(tfpb_arena *arena, const tfpb_type *type, void *message,
                                         const void *data, size_t size,
                                         const tfpb_parse_options *options, tfpb_error *error);

/* The number of bytes that tfpb_serialize gives, or SIZE_MAX on failure. Canonical bytes are
 * never more. It does not check for UTF-8 or for an incomplete message. */
size_t tfpb_size(const tfpb_type *type, const void *message, const tfpb_walk_options *options,
                 tfpb_error *error);

/* The message's bytes, in the arena. `.data` is NULL only on failure. */
TFPB_MUST_USE ProtobufCBinaryData tfpb_serialize(tfpb_arena *arena, const tfpb_type *type,
                                                 const void *message,
                                                 const tfpb_serialize_options *options,
                                                 tfpb_error *error);

/* tfpb_serialize with `canonical` set. */
TFPB_MUST_USE ProtobufCBinaryData tfpb_serialize_canonical(tfpb_arena *arena, const tfpb_type *type,
                                                           const void *message, tfpb_error *error);

/* Writes the bytes at the start of `buffer`, and may overwrite the rest of it. Stores their number
 * in `size`, which may be NULL. If they do not fit, it fails with TFPB_ERROR_SIZE and stores the
 * number needed. It leaves nothing in the arena, which may be NULL. */
TFPB_MUST_USE bool tfpb_serialize_to(tfpb_arena *arena, const tfpb_type *type, const void *message,
                                     void *buffer, size_t capacity, size_t *size,
                                     const tfpb_serialize_options *options, tfpb_error *error);

TFPB_END_DECLS

#endif
