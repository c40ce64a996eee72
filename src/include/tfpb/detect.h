/* What a file holds. Protobuf data does not name its type, so this goes by the names that
 * TensorFlow gives its files, and by which type explains the start of the content. */
#ifndef TFPB_DETECT_H
#define TFPB_DETECT_H

#include <tfpb/arena.h>
#include <tfpb/type.h>

TFPB_BEGIN_DECLS

typedef enum tfpb_format {
    TFPB_FORMAT_UNKNOWN,
    TFPB_FORMAT_BINARY,
    TFPB_FORMAT_TEXT,
    TFPB_FORMAT_JSON,
    /* The rest are not one message. */
    TFPB_FORMAT_RECORDS, /* a TFRecord file, perhaps compressed */
    TFPB_FORMAT_CHECKPOINT,
    TFPB_FORMAT_FOREIGN, /* such as gzip, HDF5 or TensorFlow Lite */
} tfpb_format;

/* The format that a file's name promises: binary for .pb, .binpb and .meta, text for .pbtxt, .txtpb
 * and .textproto, JSON for .json, and records for .tfrecord and .tfrecords, with or without .gz.
 * Otherwise, and for NULL, it is unknown. */
tfpb_format tfpb_format_of_name(const char *path);

/* Zero in any member means that the caller does not know. */
typedef struct tfpb_detect_options {
    tfpb_format format;    /* binary, text or JSON, which is then taken as given */
    const tfpb_type *type; /* the answer, unless the content is plainly of another type */
    const tfpb_type *const *likely_types; /* preferred to others that fit about as well */
    size_t likely_type_count;
    const tfpb_registry *registry; /* types to consider besides those of tfpb_schema */
    TFPB_SPARE(4);
} tfpb_detect_options;

typedef struct tfpb_detection {
    tfpb_format format;
    const tfpb_type *type;
    bool is_doubtful; /* the content has little of that type, or much else */
    TFPB_SPARE(4);
} tfpb_detection;

/* Finds the format and the type of the `size` bytes at `data`, which came from the file `path`. It
 * looks only at their start and their last 8 bytes, so the parse can still fail. It leaves nothing
 * in the arena. All but `data` may be NULL, and that too where size is 0.
 *
 * False with TFPB_ERROR_TYPE for a file that is not one message, and with TFPB_ERROR_NOT_FOUND if
 * no type fits or two fit equally; the error says which. Text that is wrong before its first field
 * is TFPB_ERROR_MALFORMED. `found` then has the format only. */
TFPB_MUST_USE bool tfpb_detect(tfpb_arena *arena, const char *path, const void *data, size_t size,
                               const tfpb_detect_options *options, tfpb_detection *found,
                               tfpb_error *error);

TFPB_END_DECLS

#endif
