/* What reading and writing batches have in common. */
#ifndef TFPB_TENSORFLOW_RECORD_FEATURE_SPEC_H
#define TFPB_TENSORFLOW_RECORD_FEATURE_SPEC_H

#include "tensorflow/record/catalog.h"

#include <tfpb/batch.h>

/* Checks the specs, and adds their names to names[is_list]. */
bool tfpb_index_specs(tfpb_arena *arena, const tfpb_feature_spec *specs, size_t count,
                      tfpb_catalog names[2], tfpb_error *error);

/* Puts the feature's name before the error. False. */
bool tfpb_blame_spec(const tfpb_feature_spec *spec, tfpb_error *error);

static inline size_t value_size_of(tfpb_dtype dtype) {
    if (dtype == TFPB_DT(STRING)) {
        return sizeof(ProtobufCBinaryData);
    }
    return dtype == TFPB_DT(FLOAT) ? sizeof(float) : sizeof(int64_t);
}

static inline bool has_row_splits(const tfpb_feature_spec *spec) {
    return spec->is_list || spec->length == 0;
}

static inline bool has_step_splits(const tfpb_feature_spec *spec) {
    return spec->is_list && spec->length == 0;
}

#endif
