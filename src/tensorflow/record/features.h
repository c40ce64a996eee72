/* The three messages that hold features. */
#ifndef TFPB_TENSORFLOW_RECORD_FEATURES_H
#define TFPB_TENSORFLOW_RECORD_FEATURES_H

#include "tensorflow/failure.h"

#include <tensorflow/core/example/example.tfpb.h>

/* The features of an Example, the context of a SequenceExample, or a Features itself. NULL, with
 * TFPB_ERROR_ARGUMENT, for anything else. */
static inline const Tensorflow__Features *features_of(const void *example, tfpb_error *error) {
    if (!example) {
        fail_null(error, "the example");
        return NULL;
    }
    if (tfpb_is_a(&tensorflow__example__type, example)) {
        return tensorflow__example__get_features(example);
    }
    if (tfpb_is_a(&tensorflow__sequence_example__type, example)) {
        return tensorflow__sequence_example__get_context(example);
    }
    if (tfpb_is_a(&tensorflow__features__type, example)) {
        return example;
    }
    tfpb_error_set(error, TFPB_ERROR_ARGUMENT, "a %s has no features", type_name_of(example));
    return NULL;
}

#endif
