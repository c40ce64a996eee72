/* An Example's features by name and type, and Examples as records. Errors may be NULL.
 *
 * `example` is an Example, a Features, or a SequenceExample, of which it is the context. A pointer
 * to another type does not compile. Behind a `void *` it is a TFPB_ERROR_ARGUMENT, as a NULL
 * example or name is. Each call searches the features; for many features or records, see
 * tfpb/batch.h. */
#ifndef TFPB_EXAMPLE_H
#define TFPB_EXAMPLE_H

#include <tensorflow/core/example/example.tfpb.h>
#include <tfpb/one_of.h>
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
 * and if the arena ran out, and then mark the example as in tfpb/failure.h. `data` and `values` may
 * be NULL only where there are none. */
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

/* These check the type of `example`. */
#define TFPB_EXAMPLES_(X)                                                                          \
    X(Tensorflow__Example) X(Tensorflow__SequenceExample) X(Tensorflow__Features)
#define TFPB_EXAMPLE_(example, ...) TFPB_ONE_OF(example, TFPB_EXAMPLES_), __VA_ARGS__

#define tfpb_example_get_int64(...) tfpb_example_get_int64(TFPB_EXAMPLE_(__VA_ARGS__))
#define tfpb_example_get_float(...) tfpb_example_get_float(TFPB_EXAMPLE_(__VA_ARGS__))
#define tfpb_example_get_bytes(...) tfpb_example_get_bytes(TFPB_EXAMPLE_(__VA_ARGS__))
#define tfpb_example_get_string(arena, ...)                                                        \
    tfpb_example_get_string(arena, TFPB_EXAMPLE_(__VA_ARGS__))
#define tfpb_example_get_int64_list(...) tfpb_example_get_int64_list(TFPB_EXAMPLE_(__VA_ARGS__))
#define tfpb_example_get_float_list(...) tfpb_example_get_float_list(TFPB_EXAMPLE_(__VA_ARGS__))
#define tfpb_example_get_bytes_list(...) tfpb_example_get_bytes_list(TFPB_EXAMPLE_(__VA_ARGS__))
#define tfpb_example_set_int64(arena, ...) tfpb_example_set_int64(arena, TFPB_EXAMPLE_(__VA_ARGS__))
#define tfpb_example_set_float(arena, ...) tfpb_example_set_float(arena, TFPB_EXAMPLE_(__VA_ARGS__))
#define tfpb_example_set_bytes(arena, ...) tfpb_example_set_bytes(arena, TFPB_EXAMPLE_(__VA_ARGS__))
#define tfpb_example_set_string(arena, ...)                                                        \
    tfpb_example_set_string(arena, TFPB_EXAMPLE_(__VA_ARGS__))
#define tfpb_example_set_int64_list(arena, ...)                                                    \
    tfpb_example_set_int64_list(arena, TFPB_EXAMPLE_(__VA_ARGS__))
#define tfpb_example_set_float_list(arena, ...)                                                    \
    tfpb_example_set_float_list(arena, TFPB_EXAMPLE_(__VA_ARGS__))
#define tfpb_example_set_bytes_list(arena, ...)                                                    \
    tfpb_example_set_bytes_list(arena, TFPB_EXAMPLE_(__VA_ARGS__))

#endif
