/* TFRecord files as streams: plain, gzip or zlib, with every checksum verified.
 *
 * A reader or writer lives, buffers and all, in the arena that it was made with, and needs no
 * freeing. To reset an arena between records, give the messages a second one. Options and errors
 * may be NULL, and a NULL reader or writer is a TFPB_ERROR_ARGUMENT. */
#ifndef TFPB_RECORD_H
#define TFPB_RECORD_H

#include <tfpb/io.h>
#include <tfpb/wire.h>

TFPB_BEGIN_DECLS

/* The largest record that a reader takes unless told otherwise: 256 MiB. */
#define TFPB_DEFAULT_RECORD_SIZE ((size_t)256 << 20)

typedef enum tfpb_compression {
    TFPB_COMPRESSION_DEFAULT, /* a reader tells it from the data; a writer uses none */
    TFPB_COMPRESSION_NONE,
    TFPB_COMPRESSION_GZIP,
    TFPB_COMPRESSION_ZLIB,
} tfpb_compression;

typedef struct tfpb_record_reader tfpb_record_reader;

/* Zero in any member means its default. */
typedef struct tfpb_record_read_options {
    tfpb_compression compression;
    size_t max_record_size; /* held to TFPB_MAX_SIZE */
} tfpb_record_read_options;

/* A reader that has read nothing yet, or NULL on failure. It reads ahead of the records that it
 * gives. It grows only as data arrives, to at most 256 KiB and four times its largest record. */
TFPB_MUST_USE tfpb_record_reader *tfpb_record_reader_new(tfpb_arena *arena, tfpb_input input,
                                                         const tfpb_record_read_options *options,
                                                         tfpb_error *error);

/* The next record's bytes, which are the reader's and last until its next call.
 *
 * `.data` is NULL after the last record, with TFPB_END, and on failure: TFPB_ERROR_TRUNCATED,
 * _CHECKSUM, _MALFORMED (bad compressed data), _SIZE (past max_record_size), _IO or _MEMORY. The
 * error's offset is where that record starts, in the uncompressed data. Every good record before
 * it has been given by then, and every later call ends the same way. */
TFPB_MUST_USE ProtobufCBinaryData tfpb_record_read(tfpb_record_reader *reader, tfpb_error *error);

/* The next record as a message in the arena, or NULL as above. A record that does not parse fails
 * as in tfpb/wire.h, with the offset in the stream, and the next call goes on after it. With
 * `alias_bytes`, the message's bytes fields last only until the reader's next call. */
TFPB_MUST_USE void *tfpb_record_read_message(tfpb_arena *arena, const tfpb_type *type,
                                             tfpb_record_reader *reader,
                                             const tfpb_parse_options *options, tfpb_error *error);

/* How many records the reader has given, and the offset of the next one. 0 for NULL. */
uint64_t tfpb_record_count(const tfpb_record_reader *reader);
uint64_t tfpb_record_offset(const tfpb_record_reader *reader);

typedef struct tfpb_record_writer tfpb_record_writer;

/* Zero in any member means its default. */
typedef struct tfpb_record_write_options {
    tfpb_compression compression;
    int level; /* of compression: 1 (fastest) to 9 (smallest) */
} tfpb_record_write_options;

/* A writer that has written nothing yet, or NULL on failure. End with tfpb_record_finish. Once its
 * output has failed, every call on it fails, since the stream has a gap. */
TFPB_MUST_USE tfpb_record_writer *tfpb_record_writer_new(tfpb_arena *arena, tfpb_output output,
                                                         const tfpb_record_write_options *options,
                                                         tfpb_error *error);

/* Writes a record of up to TFPB_MAX_SIZE bytes. `data` may be NULL only where size is 0. */
TFPB_MUST_USE bool tfpb_record_write(tfpb_record_writer *writer, const void *data, size_t size,
                                     tfpb_error *error);

/* Writes a message as a record. For one that cannot be serialized, it fails as in tfpb/wire.h and
 * writes nothing. It leaves nothing in `arena`, which is the message's and may be NULL. */
TFPB_MUST_USE bool tfpb_record_write_message(tfpb_arena *arena, const tfpb_type *type,
                                             const void *message, tfpb_record_writer *writer,
                                             const tfpb_serialize_options *options,
                                             tfpb_error *error);

/* Hands the output all that a reader needs for the records so far, at some cost in compression.
 * A plain writer holds nothing back. It does not flush the output itself. */
TFPB_MUST_USE bool tfpb_record_flush(tfpb_record_writer *writer, tfpb_error *error);

/* Ends the stream; without it, a compressed one is cut off. Later writes fail, and a second
 * finish does nothing. The caller then closes the output. */
TFPB_MUST_USE bool tfpb_record_finish(tfpb_record_writer *writer, tfpb_error *error);

TFPB_END_DECLS

#endif
