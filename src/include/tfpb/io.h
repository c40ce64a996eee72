/* Where streams come from and go to: a FILE *, or a callback with its context.
 *
 * Both structs are passed by value and will never gain a member, so {callback, context} will always
 * make one. Whatever else a stream can do, such as seeking, is found through its FILE. */
#ifndef TFPB_IO_H
#define TFPB_IO_H

#include <stdio.h>
#include <tfpb/arena.h>

TFPB_BEGIN_DECLS

typedef struct tfpb_input {
    /* Stores up to `size` bytes and returns how many: 0 at the end, or -1 with errno set.
     * It need not wait for more than one byte. */
    ptrdiff_t (*read)(void *context, void *buffer, size_t size);
    void *context;
} tfpb_input;

typedef struct tfpb_output {
    /* Takes all `size` bytes, or returns false with errno set. */
    bool (*write)(void *context, const void *data, size_t size);
    void *context;
} tfpb_output;

/* The caller keeps the file open meanwhile, then flushes or closes it and checks that result.
 * For a NULL file, every call that uses the stream fails. On Windows, the file is put in binary
 * mode. */
tfpb_input tfpb_file_input(FILE *file);
tfpb_output tfpb_file_output(FILE *file);

/* The file that those two were given, or NULL for any other stream. */
FILE *tfpb_input_file(tfpb_input input);
FILE *tfpb_output_file(tfpb_output output);

/* Reads until `size` bytes have come or the input ends, and stores their number in `count`.
 * False, with TFPB_ERROR_IO, if the input failed. Only `error` may be NULL. */
TFPB_MUST_USE bool tfpb_input_read(tfpb_input input, void *buffer, size_t size, size_t *count,
                                   tfpb_error *error);

/* Writes `size` bytes. False, with TFPB_ERROR_IO, if the output failed. */
TFPB_MUST_USE bool tfpb_output_write(tfpb_output output, const void *data, size_t size,
                                     tfpb_error *error);

/* The rest of the input, or all of the file at `path`, in the arena with a NUL after it. `.data`
 * is NULL only on failure, which more than TFPB_MAX_SIZE bytes is too. Here and in all of tfpb, a
 * path on Windows is UTF-8. */
TFPB_MUST_USE ProtobufCBinaryData tfpb_input_read_all(tfpb_arena *arena, tfpb_input input,
                                                      tfpb_error *error);
TFPB_MUST_USE ProtobufCBinaryData tfpb_read_file(tfpb_arena *arena, const char *path,
                                                 tfpb_error *error);

TFPB_END_DECLS

#endif
