/* How well one message type explains the start of a file. */
#ifndef TFPB_TENSORFLOW_DETECT_FIT_H
#define TFPB_TENSORFLOW_DETECT_FIT_H

#include <tfpb/detect.h>

/* Each grade is worse than the next. */
typedef enum tfpb_grade {
    TFPB_FIT_BROKEN, /* no field is known, or not even a newer schema would explain one */
    TFPB_FIT_POOR,
    TFPB_FIT_GOOD, /* a few fields may be unknown */
} tfpb_grade;

typedef struct tfpb_fit {
    tfpb_grade grade;
    size_t score; /* in binary, known fields less unknown ones; otherwise, bytes understood */
    bool is_exact;
} tfpb_fit;

tfpb_fit tfpb_fit_binary(const tfpb_type *type, ProtobufCBinaryData content);

/* It resets `scratch` first, and leaves it not ok if memory ran out. `error` is the parser's. */
tfpb_fit tfpb_fit_text(tfpb_arena *scratch, const tfpb_type *type, ProtobufCBinaryData content,
                       tfpb_format format, tfpb_error *error);

#endif
