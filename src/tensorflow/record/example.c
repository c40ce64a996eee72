#include <tfpb/example.h>

#include "tensorflow/byte_strings.h"
#include "tensorflow/record/features.h"

#include <string.h>
#include <tfpb/failure.h>

#include "tensorflow/choices.h"

typedef Tensorflow__Feature__KindCase feature_kind;

static const Tensorflow__Features *check_arguments(const void *example, const char *name,
                                                   tfpb_error *error) {
    const Tensorflow__Features *features = features_of(example, error);
    return features && (name || fail_null(error, "the feature's name")) ? features : NULL;
}

static Tensorflow__Features *mut_features(tfpb_arena *arena, void *example) {
    if (tfpb_is_a(&tensorflow__example__type, example)) {
        return tensorflow__example__mut_features(arena, example);
    }
    return tfpb_is_a(&tensorflow__features__type, example)
               ? example
               : tensorflow__sequence_example__mut_context(arena, example);
}

static const char *kind_name(feature_kind kind) {
    return tfpb_find_field_by_number(&tensorflow__feature__type, kind)->name;
}

static void fail_missing(const Tensorflow__Features *features, const char *name,
                         tfpb_error *error) {
    tfpb_choices names = {0};
    for (size_t i = 0; error && i < features->n_feature && !names.is_full; i++) {
        tfpb_choices_add(&names, features->feature[i] ? features->feature[i]->key : NULL);
    }
    tfpb_error_set(error, TFPB_ERROR_NOT_FOUND, "no feature \"%s\"; found %s", name,
                   tfpb_choices_text(&names));
}

/* The feature, if it is of this kind or of none. */
static const Tensorflow__Feature *find(const void *example, const char *name, feature_kind kind,
                                       tfpb_error *error) {
    const Tensorflow__Features *features = check_arguments(example, name, error);
    if (!features) {
        return NULL;
    }
    const Tensorflow__Feature *feature = tensorflow__features__get_feature(features, name);
    if (!feature) {
        fail_missing(features, name, error);
        return NULL;
    }
    const char *found =
        feature->kind_case == kind ? NULL : tensorflow__feature__kind_case_name(feature);
    if (found) {
        tfpb_error_set(error, TFPB_ERROR_TYPE, "feature \"%s\" is of kind %s, not %s", name, found,
                       kind_name(kind));
        return NULL;
    }
    tfpb_error_clear(error);
    return feature;
}

static bool check_single(const char *name, size_t count, tfpb_error *error) {
    if (count != 1) {
        tfpb_error_set(error, TFPB_ERROR_TYPE, "feature \"%s\" has %zu values, not one", name,
                       count);
    }
    return count == 1;
}

static bool blame(const char *name, tfpb_error *error) {
    return tfpb_error_prefix(error, "feature \"%s\": ", name ? name : "");
}

static bool fail_to_set(tfpb_arena *arena, void *example, const char *name, tfpb_error *cause,
                        tfpb_error *error) {
    blame(name, cause);
    if (features_of(example, NULL)) {
        tfpb_mark_failure(arena, example, cause);
    }
    if (error) {
        *error = *cause;
    }
    return false;
}

/* `feature` borrows the caller's values, and the map stores a deep copy of it. */
static bool store(tfpb_arena *arena, void *example, const char *name,
                  const Tensorflow__Feature *feature, tfpb_error *error) {
    return check_arguments(example, name, error) &&
           (tensorflow__features__put_feature(arena, mut_features(arena, example), name, feature) ||
            fail_memory(error));
}

/* Defines tfpb_example_get_<kind>, tfpb_example_get_<kind>_list and tfpb_example_set_<kind>_list.
 */
#define DEFINE_KIND(kind, KIND, list_type, value_type, check_values)                               \
    bool(tfpb_example_get_##kind##_list)(const void *example, const char *name,                    \
                                         const value_type **values, size_t *count,                 \
                                         tfpb_error *error) {                                      \
        const Tensorflow__Feature *feature =                                                       \
            find(example, name, TENSORFLOW__FEATURE__KIND_##KIND##_LIST, error);                   \
        const list_type *list = tensorflow__feature__get_##kind##_list(feature);                   \
        if (feature && values) {                                                                   \
            *values = list->value;                                                                 \
        }                                                                                          \
        if (feature && count) {                                                                    \
            *count = list->n_value;                                                                \
        }                                                                                          \
        return feature != NULL;                                                                    \
    }                                                                                              \
                                                                                                   \
    bool(tfpb_example_get_##kind)(const void *example, const char *name, value_type *value,        \
                                  tfpb_error *error) {                                             \
        const value_type *values = NULL;                                                           \
        size_t count = 0;                                                                          \
        bool found = tfpb_example_get_##kind##_list(example, name, &values, &count, error) &&      \
                     check_single(name, count, error);                                             \
        if (found && value) {                                                                      \
            *value = values[0];                                                                    \
        }                                                                                          \
        return found;                                                                              \
    }                                                                                              \
                                                                                                   \
    bool(tfpb_example_set_##kind##_list)(tfpb_arena * arena, void *example, const char *name,      \
                                         const value_type *values, size_t count,                   \
                                         tfpb_error *error) {                                      \
        list_type list = TENSORFLOW__##KIND##_LIST__INIT;                                          \
        list.value = (value_type *)values;                                                         \
        list.n_value = count;                                                                      \
        Tensorflow__Feature feature = TENSORFLOW__FEATURE__INIT;                                   \
        feature.kind_case = TENSORFLOW__FEATURE__KIND_##KIND##_LIST;                               \
        feature.kind##_list = &list;                                                               \
        tfpb_error cause;                                                                          \
        return check_values(values, count, &cause) &&                                              \
                       store(arena, example, name, &feature, &cause)                               \
                   ? tfpb_error_clear(error)                                                       \
                   : fail_to_set(arena, example, name, &cause, error);                             \
    }

DEFINE_KIND(int64, INT64, Tensorflow__Int64List, int64_t, check_array)
DEFINE_KIND(float, FLOAT, Tensorflow__FloatList, float, check_array)
DEFINE_KIND(bytes, BYTES, Tensorflow__BytesList, ProtobufCBinaryData, tfpb_check_byte_strings)

bool(tfpb_example_get_string)(tfpb_arena *arena, const void *example, const char *name,
                              const char **value, tfpb_error *error) {
    ProtobufCBinaryData bytes = {0};
    return tfpb_example_get_bytes(example, name, &bytes, error) &&
           (tfpb_to_c_string(arena, bytes, value, error) || blame(name, error));
}

bool(tfpb_example_set_int64)(tfpb_arena *arena, void *example, const char *name, int64_t value,
                             tfpb_error *error) {
    return tfpb_example_set_int64_list(arena, example, name, &value, 1, error);
}

bool(tfpb_example_set_float)(tfpb_arena *arena, void *example, const char *name, float value,
                             tfpb_error *error) {
    return tfpb_example_set_float_list(arena, example, name, &value, 1, error);
}

bool(tfpb_example_set_bytes)(tfpb_arena *arena, void *example, const char *name, const void *data,
                             size_t size, tfpb_error *error) {
    ProtobufCBinaryData value = tfpb_bytes_value(data, size).bytes;
    return tfpb_example_set_bytes_list(arena, example, name, &value, 1, error);
}

bool(tfpb_example_set_string)(tfpb_arena *arena, void *example, const char *name, const char *value,
                              tfpb_error *error) {
    if (!value) {
        tfpb_error cause;
        fail_null(&cause, "the string");
        return fail_to_set(arena, example, name, &cause, error);
    }
    return tfpb_example_set_bytes(arena, example, name, value, strlen(value), error);
}

Tensorflow__Example *tfpb_example_read(tfpb_arena *arena, tfpb_record_reader *reader,
                                       tfpb_error *error) {
    return tfpb_record_read_message(arena, &tensorflow__example__type, reader, NULL, error);
}

bool tfpb_example_write(tfpb_arena *arena, const Tensorflow__Example *example,
                        tfpb_record_writer *writer, tfpb_error *error) {
    return tfpb_record_write_message(arena, &tensorflow__example__type, example, writer, NULL,
                                     error);
}
