/* TFRecord files as streams: plain, gzip or zlib, with every checksum verified. Snappy is not read.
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

/* An input that takes its bytes from the front of `rest`, which must outlive it. For NULL, every
 * read fails. */
tfpb_input tfpb_memory_input(ProtobufCBinaryData *rest);

typedef struct tfpb_record_reader tfpb_record_reader;

/* Zero in any member means its default. */
typedef struct tfpb_record_read_options {
    tfpb_compression compression;
    size_t max_record_size; /* at most TFPB_MAX_SIZE */
    TFPB_SPARE(4);
} tfpb_record_read_options;

/* A reader that has read nothing yet, or NULL on failure. It reads ahead of the records that it
 * gives, but never waits to do so. It grows only as data arrives, to at most 256 KiB and four times
 * its largest record. */
TFPB_MUST_USE tfpb_record_reader *tfpb_record_reader_new(tfpb_arena *arena, tfpb_input input,
                                                         const tfpb_record_read_options *options,
                                                         tfpb_error *error);

/* The next record's bytes, which are the reader's and last until its next call.
 *
 * `.data` is NULL after the last record, with TFPB_END, and on failure: TFPB_ERROR_TRUNCATED,
 * _CHECKSUM, _MALFORMED (bad compressed data), _SIZE (past max_record_size), _IO or _MEMORY. The
 * error's offset is where that record starts, in the uncompressed data. Every good record before
 * it has been given by then, and a fault is given again by every later call.
 *
 * TFPB_END and TFPB_ERROR_TRUNCATED only mean that the input has no more for now. If it is a file
 * that is still being written, call again later: reading goes on where it stopped. */
TFPB_MUST_USE ProtobufCBinaryData tfpb_record_read(tfpb_record_reader *reader, tfpb_error *error);

/* The next record as a message in the arena, or NULL as above. A record that does not parse fails
 * as in tfpb/wire.h, with the offset in the stream, and the next call goes on after it. With
 * `alias_bytes`, the message's bytes fields last only until the reader's next call. The option
 * max_memory is tfpb_record_max_memory by default. */
TFPB_MUST_USE void *tfpb_record_read_message(tfpb_arena *arena, const tfpb_type *type,
                                             tfpb_record_reader *reader,
                                             const tfpb_parse_options *options, tfpb_error *error);

/* The option max_memory for parsing the record last given, or a part of it, into `arena`. It goes
 * by what the record takes in the input, which for a compressed one may be far less than its size.
 * It is 0 if the arena has a limit of its own. Either argument may be NULL. */
size_t tfpb_record_max_memory(const tfpb_arena *arena, const tfpb_record_reader *reader);

/* After a read has failed: true if only that one record was at fault, because it did not parse or
 * its data did not match its checksum. The next read then starts after it. False at the end, and
 * where the next record cannot be found. */
bool tfpb_record_keep_going(tfpb_record_reader *reader);

/* Makes the record at `offset`, which tfpb_record_offset once gave, the next one, and forgets any
 * fault. A plain file jumps there. Other inputs are read up to there, a compressed file from its
 * start if need be. Going back in a pipe or a callback is a TFPB_ERROR_IO, and changes nothing. It
 * fails as a read does if the input is too short to show its compression. */
TFPB_MUST_USE bool tfpb_record_seek(tfpb_record_reader *reader, uint64_t offset, tfpb_error *error);

/* How many records the reader has passed since its start or its last seek, and the offset of the
 * next one. 0 for NULL. */
uint64_t tfpb_record_count(const tfpb_record_reader *reader);
uint64_t tfpb_record_offset(const tfpb_record_reader *reader);

typedef struct tfpb_record_writer tfpb_record_writer;

/* Zero in any member means its default. */
typedef struct tfpb_record_write_options {
    tfpb_compression compression;
    int level; /* of compression: 1 (fastest) to 9 (smallest) */
    TFPB_SPARE(4);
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

/* Makes the records so far readable, at some cost in compression: a FILE is flushed, and a callback
 * has been given all that a reader needs. */
TFPB_MUST_USE bool tfpb_record_flush(tfpb_record_writer *writer, tfpb_error *error);

/* Ends and flushes the stream; without it, a compressed one is cut off. Later writes fail, and a
 * second finish does nothing. The caller then closes the output. */
TFPB_MUST_USE bool tfpb_record_finish(tfpb_record_writer *writer, tfpb_error *error);

TFPB_END_DECLS

#endif
