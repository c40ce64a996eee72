#include "tensorflow/record/feature_spec.h"

bool tfpb_blame_spec(const tfpb_feature_spec *spec, tfpb_error *error) {
    return tfpb_error_prefix(error, "feature%s \"%s\": ", spec->is_list ? " list" : "", spec->name);
}

/* NULL for a spec that is sound. */
static const char *fault_in(const tfpb_feature_spec *spec) {
    if (spec->dtype != TFPB_DT(INT64) && spec->dtype != TFPB_DT(FLOAT) &&
        spec->dtype != TFPB_DT(STRING)) {
        return "the dtype must be INT64, FLOAT or STRING";
    }
    if (spec->length > TFPB_MAX_SIZE) {
        return "the length is more than a record can hold";
    }
    if (spec->default_values && has_row_splits(spec)) {
        return "default_values need a length, and are not for a list";
    }
    return spec->allow_missing && !has_row_splits(spec)
               ? "allow_missing is for a list; give default_values"
               : NULL;
}

bool tfpb_index_specs(tfpb_arena *arena, const tfpb_feature_spec *specs, size_t count,
                      tfpb_catalog names[2], tfpb_error *error) {
    if (!specs && count > 0) {
        return fail_null(error, "the array of specs");
    }
    for (size_t i = 0; i < count; i++) {
        const tfpb_feature_spec *spec = &specs[i];
        if (!spec->name) {
            return tfpb_error_set(error, TFPB_ERROR_ARGUMENT, "the name of spec %zu is NULL", i);
        }
        size_t next = names[spec->is_list].list.count;
        size_t number = tfpb_catalog_add(arena, &names[spec->is_list], spec->name, error);
        if (number == TFPB_NOT_LISTED) {
            return false;
        }
        const char *fault = number == next ? fault_in(spec) : "two specs have this name";
        if (fault) {
            tfpb_error_set(error, TFPB_ERROR_ARGUMENT, "%s", fault);
            return tfpb_blame_spec(spec, error);
        }
    }
    return true;
}
