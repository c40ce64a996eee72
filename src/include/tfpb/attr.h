/* Attrs by name and type. Errors may be NULL.
 *
 * An `owner` is a NodeDef, OpInfo, NameAttrList, FunctionDef or FunctionDef.ArgAttrs. A pointer to
 * another type does not compile. Through a `void *`, another message is a TFPB_ERROR_ARGUMENT, as a
 * NULL owner or name is. Each place to store a result may be NULL. */
#ifndef TFPB_ATTR_H
#define TFPB_ATTR_H

#include <tensorflow/core/framework/attr_value.tfpb.h>
#include <tfpb/dtype.h>
#include <tfpb/one_of.h>
#include <tfpb/shape.h>

TFPB_BEGIN_DECLS

/* The attr, whatever its type, borrowed from the owner. If it is missing, NULL with
 * TFPB_ERROR_NOT_FOUND and a message that lists the attrs there are. */
const Tensorflow__AttrValue *tfpb_attr_find(const void *owner, const char *name, tfpb_error *error);

/* The value's type as an op's definition spells it, such as "int" or "list(shape)"; otherwise
 * "placeholder", "empty list", "mixed list" or, for NULL too, "unset". A static string. */
const char *tfpb_attr_type_name(const Tensorflow__AttrValue *value);

/* Each getter fails as tfpb_attr_find does, or with TFPB_ERROR_TYPE and the type that it found. It
 * then stores nothing, so a result that starts as a default keeps it. Results are borrowed from
 * the owner, except where the getter takes an arena. */
bool tfpb_attr_get_int64(const void *owner, const char *name, int64_t *value, tfpb_error *error);
bool tfpb_attr_get_float(const void *owner, const char *name, float *value, tfpb_error *error);
bool tfpb_attr_get_bool(const void *owner, const char *name, bool *value, tfpb_error *error);
bool tfpb_attr_get_type(const void *owner, const char *name, tfpb_dtype *value, tfpb_error *error);
bool tfpb_attr_get_shape(tfpb_arena *arena, const void *owner, const char *name, tfpb_shape *value,
                         tfpb_error *error);
bool tfpb_attr_get_tensor(const void *owner, const char *name,
                          const Tensorflow__TensorProto **value, tfpb_error *error);
bool tfpb_attr_get_func(const void *owner, const char *name, const Tensorflow__NameAttrList **value,
                        tfpb_error *error);

/* A string attr is any bytes. As a C string, one that holds NUL gives TFPB_ERROR_LOSSY. */
bool tfpb_attr_get_bytes(const void *owner, const char *name, ProtobufCBinaryData *value,
                         tfpb_error *error);
bool tfpb_attr_get_string(tfpb_arena *arena, const void *owner, const char *name,
                          const char **value, tfpb_error *error);

/* An empty list, or an attr with nothing set, suits every list getter; its array may be NULL. */
bool tfpb_attr_get_int64_list(const void *owner, const char *name, const int64_t **values,
                              size_t *count, tfpb_error *error);
bool tfpb_attr_get_float_list(const void *owner, const char *name, const float **values,
                              size_t *count, tfpb_error *error);
bool tfpb_attr_get_bool_list(tfpb_arena *arena, const void *owner, const char *name,
                             const bool **values, size_t *count, tfpb_error *error);
bool tfpb_attr_get_type_list(const void *owner, const char *name, const tfpb_dtype **values,
                             size_t *count, tfpb_error *error);
bool tfpb_attr_get_shape_list(tfpb_arena *arena, const void *owner, const char *name,
                              const tfpb_shape **values, size_t *count, tfpb_error *error);
bool tfpb_attr_get_tensor_list(const void *owner, const char *name,
                               const Tensorflow__TensorProto *const **values, size_t *count,
                               tfpb_error *error);
bool tfpb_attr_get_func_list(const void *owner, const char *name,
                             const Tensorflow__NameAttrList *const **values, size_t *count,
                             tfpb_error *error);
bool tfpb_attr_get_bytes_list(const void *owner, const char *name,
                              const ProtobufCBinaryData **values, size_t *count, tfpb_error *error);
bool tfpb_attr_get_string_list(tfpb_arena *arena, const void *owner, const char *name,
                               const char *const **values, size_t *count, tfpb_error *error);

/* Each setter stores a copy in place of any attr of that name. On failure the owner's attrs are
 * unchanged, and it is marked as incomplete (see tfpb/failure.h). A NULL message or string is an
 * error; data and arrays may be NULL only where they are empty. */
bool tfpb_attr_set(tfpb_arena *arena, void *owner, const char *name,
                   const Tensorflow__AttrValue *value, tfpb_error *error);
bool tfpb_attr_set_int64(tfpb_arena *arena, void *owner, const char *name, int64_t value,
                         tfpb_error *error);
bool tfpb_attr_set_float(tfpb_arena *arena, void *owner, const char *name, float value,
                         tfpb_error *error);
bool tfpb_attr_set_bool(tfpb_arena *arena, void *owner, const char *name, bool value,
                        tfpb_error *error);
bool tfpb_attr_set_type(tfpb_arena *arena, void *owner, const char *name, tfpb_dtype value,
                        tfpb_error *error);
bool tfpb_attr_set_shape(tfpb_arena *arena, void *owner, const char *name, tfpb_shape value,
                         tfpb_error *error);
bool tfpb_attr_set_tensor(tfpb_arena *arena, void *owner, const char *name,
                          const Tensorflow__TensorProto *value, tfpb_error *error);
bool tfpb_attr_set_func(tfpb_arena *arena, void *owner, const char *name,
                        const Tensorflow__NameAttrList *value, tfpb_error *error);
bool tfpb_attr_set_bytes(tfpb_arena *arena, void *owner, const char *name, const void *data,
                         size_t size, tfpb_error *error);
bool tfpb_attr_set_string(tfpb_arena *arena, void *owner, const char *name, const char *value,
                          tfpb_error *error);

bool tfpb_attr_set_int64_list(tfpb_arena *arena, void *owner, const char *name,
                              const int64_t *values, size_t count, tfpb_error *error);
bool tfpb_attr_set_float_list(tfpb_arena *arena, void *owner, const char *name, const float *values,
                              size_t count, tfpb_error *error);
bool tfpb_attr_set_bool_list(tfpb_arena *arena, void *owner, const char *name, const bool *values,
                             size_t count, tfpb_error *error);
bool tfpb_attr_set_type_list(tfpb_arena *arena, void *owner, const char *name,
                             const tfpb_dtype *values, size_t count, tfpb_error *error);
bool tfpb_attr_set_shape_list(tfpb_arena *arena, void *owner, const char *name,
                              const tfpb_shape *values, size_t count, tfpb_error *error);
bool tfpb_attr_set_tensor_list(tfpb_arena *arena, void *owner, const char *name,
                               const Tensorflow__TensorProto *const *values, size_t count,
                               tfpb_error *error);
bool tfpb_attr_set_func_list(tfpb_arena *arena, void *owner, const char *name,
                             const Tensorflow__NameAttrList *const *values, size_t count,
                             tfpb_error *error);
bool tfpb_attr_set_bytes_list(tfpb_arena *arena, void *owner, const char *name,
                              const ProtobufCBinaryData *values, size_t count, tfpb_error *error);
bool tfpb_attr_set_string_list(tfpb_arena *arena, void *owner, const char *name,
                               const char *const *values, size_t count, tfpb_error *error);

/* An op's definition calls the type "int". */
#define tfpb_attr_get_int tfpb_attr_get_int64
#define tfpb_attr_set_int tfpb_attr_set_int64
#define tfpb_attr_get_int_list tfpb_attr_get_int64_list
#define tfpb_attr_set_int_list tfpb_attr_set_int64_list

/* The rest checks the type of each `owner`. */
struct Tensorflow__NodeDef;
struct Tensorflow__OpInfo;
struct Tensorflow__FunctionDef;
struct Tensorflow__FunctionDef__ArgAttrs;
#define TFPB_OWNERS_(X)                                                                            \
    X(struct Tensorflow__NodeDef)                                                                  \
    X(struct Tensorflow__OpInfo)                                                                   \
    X(Tensorflow__NameAttrList)                                                                    \
    X(struct Tensorflow__FunctionDef) X(struct Tensorflow__FunctionDef__ArgAttrs)
#define TFPB_OWNER_(owner, ...) TFPB_ONE_OF(owner, TFPB_OWNERS_), __VA_ARGS__

#define tfpb_attr_find(...) tfpb_attr_find(TFPB_OWNER_(__VA_ARGS__))
#define tfpb_attr_get_int64(...) tfpb_attr_get_int64(TFPB_OWNER_(__VA_ARGS__))
#define tfpb_attr_get_float(...) tfpb_attr_get_float(TFPB_OWNER_(__VA_ARGS__))
#define tfpb_attr_get_bool(...) tfpb_attr_get_bool(TFPB_OWNER_(__VA_ARGS__))
#define tfpb_attr_get_type(...) tfpb_attr_get_type(TFPB_OWNER_(__VA_ARGS__))
#define tfpb_attr_get_shape(arena, ...) tfpb_attr_get_shape(arena, TFPB_OWNER_(__VA_ARGS__))
#define tfpb_attr_get_tensor(...) tfpb_attr_get_tensor(TFPB_OWNER_(__VA_ARGS__))
#define tfpb_attr_get_func(...) tfpb_attr_get_func(TFPB_OWNER_(__VA_ARGS__))
#define tfpb_attr_get_bytes(...) tfpb_attr_get_bytes(TFPB_OWNER_(__VA_ARGS__))
#define tfpb_attr_get_string(arena, ...) tfpb_attr_get_string(arena, TFPB_OWNER_(__VA_ARGS__))
#define tfpb_attr_get_int64_list(...) tfpb_attr_get_int64_list(TFPB_OWNER_(__VA_ARGS__))
#define tfpb_attr_get_float_list(...) tfpb_attr_get_float_list(TFPB_OWNER_(__VA_ARGS__))
#define tfpb_attr_get_bool_list(arena, ...) tfpb_attr_get_bool_list(arena, TFPB_OWNER_(__VA_ARGS__))
#define tfpb_attr_get_type_list(...) tfpb_attr_get_type_list(TFPB_OWNER_(__VA_ARGS__))
#define tfpb_attr_get_shape_list(arena, ...)                                                       \
    tfpb_attr_get_shape_list(arena, TFPB_OWNER_(__VA_ARGS__))
#define tfpb_attr_get_tensor_list(...) tfpb_attr_get_tensor_list(TFPB_OWNER_(__VA_ARGS__))
#define tfpb_attr_get_func_list(...) tfpb_attr_get_func_list(TFPB_OWNER_(__VA_ARGS__))
#define tfpb_attr_get_bytes_list(...) tfpb_attr_get_bytes_list(TFPB_OWNER_(__VA_ARGS__))
#define tfpb_attr_get_string_list(arena, ...)                                                      \
    tfpb_attr_get_string_list(arena, TFPB_OWNER_(__VA_ARGS__))
#define tfpb_attr_set(arena, ...) tfpb_attr_set(arena, TFPB_OWNER_(__VA_ARGS__))
#define tfpb_attr_set_int64(arena, ...) tfpb_attr_set_int64(arena, TFPB_OWNER_(__VA_ARGS__))
#define tfpb_attr_set_float(arena, ...) tfpb_attr_set_float(arena, TFPB_OWNER_(__VA_ARGS__))
#define tfpb_attr_set_bool(arena, ...) tfpb_attr_set_bool(arena, TFPB_OWNER_(__VA_ARGS__))
#define tfpb_attr_set_type(arena, ...) tfpb_attr_set_type(arena, TFPB_OWNER_(__VA_ARGS__))
#define tfpb_attr_set_shape(arena, ...) tfpb_attr_set_shape(arena, TFPB_OWNER_(__VA_ARGS__))
#define tfpb_attr_set_tensor(arena, ...) tfpb_attr_set_tensor(arena, TFPB_OWNER_(__VA_ARGS__))
#define tfpb_attr_set_func(arena, ...) tfpb_attr_set_func(arena, TFPB_OWNER_(__VA_ARGS__))
#define tfpb_attr_set_bytes(arena, ...) tfpb_attr_set_bytes(arena, TFPB_OWNER_(__VA_ARGS__))
#define tfpb_attr_set_string(arena, ...) tfpb_attr_set_string(arena, TFPB_OWNER_(__VA_ARGS__))
#define tfpb_attr_set_int64_list(arena, ...)                                                       \
    tfpb_attr_set_int64_list(arena, TFPB_OWNER_(__VA_ARGS__))
#define tfpb_attr_set_float_list(arena, ...)                                                       \
    tfpb_attr_set_float_list(arena, TFPB_OWNER_(__VA_ARGS__))
#define tfpb_attr_set_bool_list(arena, ...) tfpb_attr_set_bool_list(arena, TFPB_OWNER_(__VA_ARGS__))
#define tfpb_attr_set_type_list(arena, ...) tfpb_attr_set_type_list(arena, TFPB_OWNER_(__VA_ARGS__))
#define tfpb_attr_set_shape_list(arena, ...)                                                       \
    tfpb_attr_set_shape_list(arena, TFPB_OWNER_(__VA_ARGS__))
#define tfpb_attr_set_tensor_list(arena, ...)                                                      \
    tfpb_attr_set_tensor_list(arena, TFPB_OWNER_(__VA_ARGS__))
#define tfpb_attr_set_func_list(arena, ...) tfpb_attr_set_func_list(arena, TFPB_OWNER_(__VA_ARGS__))
#define tfpb_attr_set_bytes_list(arena, ...)                                                       \
    tfpb_attr_set_bytes_list(arena, TFPB_OWNER_(__VA_ARGS__))
#define tfpb_attr_set_string_list(arena, ...)                                                      \
    tfpb_attr_set_string_list(arena, TFPB_OWNER_(__VA_ARGS__))

TFPB_END_DECLS

#endif
