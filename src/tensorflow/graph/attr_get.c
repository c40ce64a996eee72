#include "tensorflow/byte_strings.h"
#include "tensorflow/failure.h"
#include "tensorflow/graph/attr_owner.h"

#include <string.h>

typedef Tensorflow__AttrValue__ListValue list_value;

static const char *list_type_name(const list_value *list) {
    const struct {
        size_t count;
        const char *name;
    } kinds[] = {
        {list->n_s, "list(string)"},      {list->n_i, "list(int)"},
        {list->n_f, "list(float)"},       {list->n_b, "list(bool)"},
        {list->n_type, "list(type)"},     {list->n_shape, "list(shape)"},
        {list->n_tensor, "list(tensor)"}, {list->n_func, "list(func)"},
    };
    const char *name = NULL;
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        if (kinds[i].count) {
            name = name ? "mixed list" : kinds[i].name;
        }
    }
    return name ? name : "empty list";
}

const char *tfpb_attr_type_name(const Tensorflow__AttrValue *value) {
    switch (tensorflow__attr_value__which_value(value)) {
    case TENSORFLOW__ATTR_VALUE__VALUE_S:
        return "string";
    case TENSORFLOW__ATTR_VALUE__VALUE_I:
        return "int";
    case TENSORFLOW__ATTR_VALUE__VALUE_F:
        return "float";
    case TENSORFLOW__ATTR_VALUE__VALUE_B:
        return "bool";
    case TENSORFLOW__ATTR_VALUE__VALUE_LIST:
        return list_type_name(tensorflow__attr_value__get_list(value));
    default: {
        const char *member = tensorflow__attr_value__value_case_name(value);
        return member ? member : "unset";
    }
    }
}

static const Tensorflow__AttrValue *find_typed(const void *owner, const char *name,
                                               const char *type, tfpb_error *error) {
    const Tensorflow__AttrValue *value = tfpb_attr_find(owner, name, error);
    if (!value) {
        return NULL;
    }
    const char *found = tfpb_attr_type_name(value);
    /* Old graphs leave the value unset for an empty list, and TensorFlow still reads that. */
    if (strcmp(found, type) == 0 ||
        (strchr(type, '(') && (strcmp(found, "empty list") == 0 || strcmp(found, "unset") == 0))) {
        return value;
    }
    tfpb_error_set(error, TFPB_ERROR_TYPE, "expected %s, found %s", type, found);
    tfpb_attr_blame(owner, name, error);
    return NULL;
}

static const list_value *find_list(const void *owner, const char *name, const char *type,
                                   tfpb_error *error) {
    const Tensorflow__AttrValue *value = find_typed(owner, name, type, error);
    return value ? tensorflow__attr_value__get_list(value) : NULL;
}

/* The getters that lend what the attr holds, as it is. */
#define DEFINE_GETTERS(suffix, type_name, c_type, member)                                          \
    bool(tfpb_attr_get_##suffix)(const void *owner, const char *name, c_type *value,               \
                                 tfpb_error *error) {                                              \
        const Tensorflow__AttrValue *attr = find_typed(owner, name, type_name, error);             \
        if (attr) {                                                                                \
            STORE(value, tensorflow__attr_value__get_##member(attr));                              \
        }                                                                                          \
        return attr != NULL;                                                                       \
    }                                                                                              \
    bool(tfpb_attr_get_##suffix##_list)(const void *owner, const char *name,                       \
                                        c_type const **values, size_t *count, tfpb_error *error) { \
        const list_value *list = find_list(owner, name, "list(" type_name ")", error);             \
        if (list) {                                                                                \
            STORE(values, (c_type const *)list->member);                                           \
            STORE(count, list->n_##member);                                                        \
        }                                                                                          \
        return list != NULL;                                                                       \
    }

DEFINE_GETTERS(int64, "int", int64_t, i)
DEFINE_GETTERS(float, "float", float, f)
DEFINE_GETTERS(type, "type", tfpb_dtype, type)
DEFINE_GETTERS(bytes, "string", ProtobufCBinaryData, s)
DEFINE_GETTERS(tensor, "tensor", const Tensorflow__TensorProto *, tensor)
DEFINE_GETTERS(func, "func", const Tensorflow__NameAttrList *, func)

bool(tfpb_attr_get_bool)(const void *owner, const char *name, bool *value, tfpb_error *error) {
    const Tensorflow__AttrValue *attr = find_typed(owner, name, "bool", error);
    if (attr) {
        STORE(value, attr->b);
    }
    return attr != NULL;
}

bool(tfpb_attr_get_shape)(tfpb_arena *arena, const void *owner, const char *name, tfpb_shape *value,
                          tfpb_error *error) {
    const Tensorflow__AttrValue *attr = find_typed(owner, name, "shape", error);
    return attr && (tfpb_shape_from_proto(arena, attr->shape, value, error) ||
                    tfpb_attr_blame(owner, name, error));
}

bool(tfpb_attr_get_string)(tfpb_arena *arena, const void *owner, const char *name,
                           const char **value, tfpb_error *error) {
    const Tensorflow__AttrValue *attr = find_typed(owner, name, "string", error);
    return attr &&
           (tfpb_to_c_string(arena, attr->s, value, error) || tfpb_attr_blame(owner, name, error));
}

bool(tfpb_attr_get_bool_list)(tfpb_arena *arena, const void *owner, const char *name,
                              const bool **values, size_t *count, tfpb_error *error) {
    const list_value *list = find_list(owner, name, "list(bool)", error);
    bool *bools = list ? new_array(arena, list->n_b, sizeof *bools, error) : NULL;
    if (!bools) {
        return false;
    }
    for (size_t i = 0; i < list->n_b; i++) {
        bools[i] = list->b[i];
    }
    STORE(values, bools);
    STORE(count, list->n_b);
    return true;
}

bool(tfpb_attr_get_shape_list)(tfpb_arena *arena, const void *owner, const char *name,
                               const tfpb_shape **values, size_t *count, tfpb_error *error) {
    const list_value *list = find_list(owner, name, "list(shape)", error);
    tfpb_shape *shapes = list ? new_array(arena, list->n_shape, sizeof *shapes, error) : NULL;
    if (!shapes) {
        return false;
    }
    for (size_t i = 0; i < list->n_shape; i++) {
        if (!tfpb_shape_from_proto(arena, list->shape[i], &shapes[i], error)) {
            return tfpb_attr_blame(owner, name, error);
        }
    }
    STORE(values, shapes);
    STORE(count, list->n_shape);
    return true;
}

bool(tfpb_attr_get_string_list)(tfpb_arena *arena, const void *owner, const char *name,
                                const char *const **values, size_t *count, tfpb_error *error) {
    const list_value *list = find_list(owner, name, "list(string)", error);
    const char **strings = list ? new_array(arena, list->n_s, sizeof *strings, error) : NULL;
    if (!strings) {
        return false;
    }
    for (size_t i = 0; i < list->n_s; i++) {
        if (!tfpb_to_c_string(arena, list->s[i], &strings[i], error)) {
            return tfpb_attr_blame(owner, name, error);
        }
    }
    STORE(values, strings);
    STORE(count, list->n_s);
    return true;
}
