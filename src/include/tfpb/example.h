/* An Example's features by name and type, and Examples as records. Errors may be NULL.
 *
 * `example` is an Example, a Features, or a SequenceExample, of which it is the context. Anything
 * else, and a NULL example or name, is a TFPB_ERROR_ARGUMENT. */
#ifndef TFPB_EXAMPLE_H
#define TFPB_EXAMPLE_H

#include <tensorflow/core/example/example.tfpb.h>
#include <tfpb/record.h>

TFPB_BEGIN_DECLS

/* Getters fail with TFPB_ERROR_NOT_FOUND for a missing feature, and with TFPB_ERROR_TYPE, saying
 * what is there, for another kind of list. They then store nothing, so a default stays in place.
 * What they store is borrowed from the example. Each place to store to may be NULL. */

/* A feature of exactly one value. Any other number of values is a TFPB_ERROR_TYPE. */
bool tfpb_example_get_int64(const void *example, const char *name, int64_t *value,
                            tfpb_error *error);
bool tfpb_example_get_float(const void *example, const char *name, float *value, tfpb_error *error);
bool tfpb_example_get_bytes(const void *example, const char *name, ProtobufCBinaryData *value,
                            tfpb_error *error);

/* One bytes value as a C string, in the arena. One that holds NUL is a TFPB_ERROR_LOSSY. */
bool tfpb_example_get_string(tfpb_arena *arena, const void *example, const char *name,
                             const char **value, tfpb_error *error);

/* A feature of any number of values. One whose kind is unset is an empty list of every kind.
 * An empty list's array may be NULL. */
bool tfpb_example_get_int64_list(const void *example, const char *name, const int64_t **values,
                                 size_t *count, tfpb_error *error);
bool tfpb_example_get_float_list(const void *example, const char *name, const float **values,
                                 size_t *count, tfpb_error *error);
bool tfpb_example_get_bytes_list(const void *example, const char *name,
                                 const ProtobufCBinaryData **values, size_t *count,
                                 tfpb_error *error);

/* Setters store copies, in place of any earlier feature of that name. They fail for a bad argument
 * and if the arena ran out. `data` and `values` may be NULL only where there are none. */
bool tfpb_example_set_int64(tfpb_arena *arena, void *example, const char *name, int64_t value,
                            tfpb_error *error);
bool tfpb_example_set_float(tfpb_arena *arena, void *example, const char *name, float value,
                            tfpb_error *error);
bool tfpb_example_set_bytes(tfpb_arena *arena, void *example, const char *name, const void *data,
                            size_t size, tfpb_error *error);
bool tfpb_example_set_string(tfpb_arena *arena, void *example, const char *name, const char *value,
                             tfpb_error *error);
bool tfpb_example_set_int64_list(tfpb_arena *arena, void *example, const char *name,
                                 const int64_t *values, size_t count, tfpb_error *error);
bool tfpb_example_set_float_list(tfpb_arena *arena, void *example, const char *name,
                                 const float *values, size_t count, tfpb_error *error);
bool tfpb_example_set_bytes_list(tfpb_arena *arena, void *example, const char *name,
                                 const ProtobufCBinaryData *values, size_t count,
                                 tfpb_error *error);

/* tfpb_record_read_message and tfpb_record_write_message for an Example. */
TFPB_MUST_USE Tensorflow__Example *tfpb_example_read(tfpb_arena *arena, tfpb_record_reader *reader,
                                                     tfpb_error *error);
TFPB_MUST_USE bool tfpb_example_write(tfpb_arena *arena, const Tensorflow__Example *example,
                                      tfpb_record_writer *writer, tfpb_error *error);

TFPB_END_DECLS

#endif
