/* How a call says what went wrong and where.
 *
 * The caller owns each tfpb_error and need not initialise it. Every error argument may be NULL.
 * A call that succeeds sets the code to TFPB_OK and the message to "". */
#ifndef TFPB_ERROR_H
#define TFPB_ERROR_H

#include <tfpb/base.h>

TFPB_BEGIN_DECLS

typedef enum tfpb_code {
    TFPB_OK = 0,
    TFPB_END,              /* a stream ended cleanly, between two records */
    TFPB_ERROR_MEMORY,     /* out of memory, or at the arena's limit */
    TFPB_ERROR_ARGUMENT,   /* NULL, a message of another type, or a value out of range */
    TFPB_ERROR_MALFORMED,  /* the input breaks its format's rules */
    TFPB_ERROR_TRUNCATED,  /* the input stops in the middle of something */
    TFPB_ERROR_UTF8,       /* a string is not valid UTF-8 */
    TFPB_ERROR_DEPTH,      /* nesting past the limit, or a cycle */
    TFPB_ERROR_SIZE,       /* past a size limit, or too large for the caller's buffer */
    TFPB_ERROR_IO,         /* a file or a stream's callback failed */
    TFPB_ERROR_NOT_FOUND,  /* no such type, field, key or file */
    TFPB_ERROR_TYPE,       /* found, but of another type than was asked for */
    TFPB_ERROR_CHECKSUM,   /* stored data does not match its checksum */
    TFPB_ERROR_LOSSY,      /* the output format cannot hold something in the message */
    TFPB_ERROR_TENSORFLOW, /* TensorFlow failed, for a reason that none of the above names */
} tfpb_code;

typedef struct tfpb_error {
    tfpb_code code;
    uint32_t line;           /* from 1 for text and JSON input, otherwise 0 */
    uint32_t column;         /* likewise */
    int32_t tensorflow_code; /* the TF_Code, if the failure was TensorFlow's; otherwise 0 */
    uint64_t offset;         /* bytes from the start of the input, or 0 */
    char path[256];          /* the field, such as `node[3].name`, or "" */
    char message[512];       /* one printable line that says all of the above */
    TFPB_SPARE(4);
} tfpb_error;

/* A short static description of a code. Never NULL. */
const char *tfpb_code_text(tfpb_code code);

/* Sets the code and message and clears the position. Control characters and invalid UTF-8 are
 * escaped, so that the message is safe on a terminal. Arguments may point into `error`.
 * Returns false, for `return tfpb_error_set(...)`. */
bool tfpb_error_set(tfpb_error *error, tfpb_code code, const char *format, ...) TFPB_PRINTF(3, 4);

/* Puts text before the message and keeps the code and position. Returns false. */
bool tfpb_error_prefix(tfpb_error *error, const char *format, ...) TFPB_PRINTF(2, 3);

/* Marks success. Returns true, for `return tfpb_error_clear(error)`. */
static inline bool tfpb_error_clear(tfpb_error *error) {
    if (error) {
        error->code = TFPB_OK;
        error->line = 0;
        error->column = 0;
        error->offset = 0;
        error->tensorflow_code = 0;
        error->path[0] = '\0';
        error->message[0] = '\0';
    }
    return true;
}

TFPB_END_DECLS

#endif
