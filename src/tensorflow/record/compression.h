/* The byte streams beneath records: gzip and zlib, with zlib's state in an arena. */
#ifndef TFPB_TENSORFLOW_RECORD_COMPRESSION_H
#define TFPB_TENSORFLOW_RECORD_COMPRESSION_H

#include "tensorflow/record/source.h"

#include <tfpb/record.h>

/* False, with TFPB_ERROR_ARGUMENT, for a number that the enum does not have. */
bool tfpb_compression_check(tfpb_compression compression, tfpb_error *error);

/* The compression whose header these two bytes start, or TFPB_COMPRESSION_NONE. */
tfpb_compression tfpb_compression_of(const uint8_t *data);

/* Whether these twelve bytes could start TensorFlow's Snappy stream. */
bool tfpb_looks_like_snappy(const uint8_t *data);

typedef struct tfpb_inflater tfpb_inflater;

/* It takes over `buffer`, which starts with the `filled` bytes read so far. NULL if the arena ran
 * out. */
tfpb_inflater *tfpb_inflater_new(tfpb_arena *arena, tfpb_source *source,
                                 tfpb_compression compression, ProtobufCBinaryData buffer,
                                 size_t filled);

/* For a source that is back at its start. */
void tfpb_inflater_restart(tfpb_inflater *inflater);

/* As tfpb_source_read, for the uncompressed bytes. All that precede a fault come out first. */
size_t tfpb_inflater_read(tfpb_inflater *inflater, uint8_t *buffer, size_t size, tfpb_error *error);

typedef struct tfpb_deflater tfpb_deflater;

/* A level of 0 is zlib's default. NULL if the arena ran out. */
tfpb_deflater *tfpb_deflater_new(tfpb_arena *arena, tfpb_output output,
                                 tfpb_compression compression, int level);

/* `size` is at most TFPB_MAX_SIZE. They fail only where the output does. */
bool tfpb_deflater_write(tfpb_deflater *deflater, const void *data, size_t size, tfpb_error *error);
bool tfpb_deflater_flush(tfpb_deflater *deflater, tfpb_error *error);
bool tfpb_deflater_finish(tfpb_deflater *deflater, tfpb_error *error);

#endif
