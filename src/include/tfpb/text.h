/* Text format, as protoc reads and writes it. The reader also takes the <<END strings of
 * TensorFlow's api_def files. Options and errors may be NULL. The writers fail as
 * those in tfpb/wire.h do. */
#ifndef TFPB_TEXT_H
#define TFPB_TEXT_H

#include <tfpb/io.h>
#include <tfpb/message.h>

TFPB_BEGIN_DECLS

/* In both, an Any's type is sought in `registry` (which may be NULL), then in the top message's
 * file and its imports, then in tfpb_schema. */
typedef struct tfpb_text_read_options {
    int max_depth;
    const tfpb_registry *registry;
    bool ignore_unknown_fields; /* by name or by number; an unknown enum name is still an error */
    size_t max_memory;          /* as in tfpb/wire.h */
    TFPB_SPARE(4);
} tfpb_text_read_options;

typedef struct tfpb_text_write_options {
    int max_depth;
    const tfpb_registry *registry;
    bool one_line;   /* with no newline at its end either */
    bool expand_any; /* where its type is known and its bytes parse */
    bool utf8;       /* letters as they are, in strings and in bytes that hold only text */
    /* These two shorten the text for a person; 0 shows all. What is left out is marked with "...",
     * so that the text cannot be read back as if it were whole. */
    size_t max_value_size; /* bytes of a string; a quarter as many of bytes that are not text */
    size_t max_list_size;  /* elements of a list of anything but messages */
    TFPB_SPARE(4);
} tfpb_text_write_options;

/* A message in the arena. `text` needs no NUL, and may be NULL only where size is 0. NULL on
 * failure, with the line and column in the error. */
TFPB_MUST_USE void *tfpb_from_text(tfpb_arena *arena, const tfpb_type *type, const char *text,
                                   size_t size, const tfpb_text_read_options *options,
                                   tfpb_error *error);

/* A C string in the arena, of up to TFPB_MAX_SIZE bytes, or NULL on failure. */
TFPB_MUST_USE char *tfpb_to_text(tfpb_arena *arena, const tfpb_type *type, const void *message,
                                 const tfpb_text_write_options *options, tfpb_error *error);

/* The same text, of any length, to a stream, which may have taken part of it on failure. It
 * leaves nothing in the arena, which may be NULL. */
TFPB_MUST_USE bool tfpb_write_text(tfpb_arena *arena, const tfpb_type *type, const void *message,
                                   tfpb_output output, const tfpb_text_write_options *options,
                                   tfpb_error *error);

TFPB_END_DECLS

#endif
