/* The proto3 JSON mapping. Options and errors may be NULL. The writers fail as those in
 * tfpb/wire.h do, and an Any's type is sought as in tfpb/text.h. */
#ifndef TFPB_JSON_H
#define TFPB_JSON_H

#include <tfpb/io.h>
#include <tfpb/message.h>

TFPB_BEGIN_DECLS

typedef struct tfpb_json_read_options {
    int max_depth;
    const tfpb_registry *registry;
    bool ignore_unknown_fields; /* and unknown enum names */
    size_t max_memory;          /* as in tfpb/wire.h */
    TFPB_SPARE(4);
} tfpb_json_read_options;

typedef struct tfpb_json_write_options {
    int max_depth;
    const tfpb_registry *registry;
    int indent; /* spaces for each level, up to 100; 0 writes one line */
    bool proto_field_names;
    bool print_defaults; /* of the fields without presence */
    bool enums_as_numbers;
    /* JSON cannot hold unknown fields: without this, the first one is a TFPB_ERROR_LOSSY. */
    bool discard_unknown_fields;
    TFPB_SPARE(4);
} tfpb_json_write_options;

/* A message in the arena. `json` needs no NUL, and may be NULL only where size is 0. NULL on
 * failure, with the line and column in the error. */
TFPB_MUST_USE void *tfpb_from_json(tfpb_arena *arena, const tfpb_type *type, const char *json,
                                   size_t size, const tfpb_json_read_options *options,
                                   tfpb_error *error);

/* A C string in the arena, without a final newline, or NULL on failure. */
TFPB_MUST_USE char *tfpb_to_json(tfpb_arena *arena, const tfpb_type *type, const void *message,
                                 const tfpb_json_write_options *options, tfpb_error *error);

/* The same text, to a stream, which may have taken part of it on failure. It leaves nothing in
 * the arena, which may be NULL. */
TFPB_MUST_USE bool tfpb_write_json(tfpb_arena *arena, const tfpb_type *type, const void *message,
                                   tfpb_output output, const tfpb_json_write_options *options,
                                   tfpb_error *error);

/* A string field's value as a JSON string, quotes included, in the arena. NULL means empty, and
 * invalid UTF-8 becomes U+FFFD. NULL if the arena ran out. */
TFPB_MUST_USE char *tfpb_json_quote(tfpb_arena *arena, const char *string);

TFPB_END_DECLS

#endif
