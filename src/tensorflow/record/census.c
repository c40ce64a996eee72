#include <tfpb/census.h>

#include "tensorflow/record/catalog.h"
#include "tensorflow/record/features.h"

#include <math.h>
#include <stdlib.h>

#define WIDEN(least, most, value)                                                                  \
    ((least) = (value) < (least) ? (value) : (least), (most) = (value) > (most) ? (value) : (most))

typedef struct kind_tally {
    tfpb_feature_stats stats;
    uint64_t last_record; /* the number of the last one that was counted */
    struct kind_tally *next;
} kind_tally;

typedef struct name_tally {
    kind_tally *kinds;
    uint64_t present; /* records that have it in any kind */
    uint64_t last_record;
    size_t min_steps;
    size_t max_steps;
    bool has_step_without_kind;
} name_tally;

struct tfpb_census {
    tfpb_arena *arena;
    uint64_t records;
    tfpb_catalog names[2];  /* of features, and of lists */
    tfpb_vector tallies[2]; /* a name_tally for each name */
};

tfpb_census *tfpb_census_new(tfpb_arena *arena, tfpb_error *error) {
    tfpb_census *census = new_array(arena, 1, sizeof *census, error);
    if (census) {
        *census = (tfpb_census){.arena = arena};
        tfpb_error_clear(error);
    }
    return census;
}

static tfpb_dtype dtype_of(const Tensorflow__Feature *feature) {
    switch (feature ? feature->kind_case : TENSORFLOW__FEATURE__KIND__NOT_SET) {
    case TENSORFLOW__FEATURE__KIND_INT64_LIST:
        return TFPB_DT(INT64);
    case TENSORFLOW__FEATURE__KIND_FLOAT_LIST:
        return TFPB_DT(FLOAT);
    case TENSORFLOW__FEATURE__KIND_BYTES_LIST:
        return TFPB_DT(STRING);
    default:
        return TFPB_DT(INVALID);
    }
}

static void count_values(tfpb_feature_stats *stats, const Tensorflow__Feature *feature) {
    size_t length = 0;
    if (stats->dtype == TFPB_DT(INT64) && feature->int64_list) {
        length = feature->int64_list->n_value;
        for (size_t i = 0; i < length; i++) {
            WIDEN(stats->min_int64, stats->max_int64, feature->int64_list->value[i]);
        }
    } else if (stats->dtype == TFPB_DT(FLOAT) && feature->float_list) {
        length = feature->float_list->n_value;
        for (size_t i = 0; i < length; i++) {
            WIDEN(stats->min_float, stats->max_float, feature->float_list->value[i]);
            stats->nan_count += isnan(feature->float_list->value[i]) != 0;
        }
    } else if (stats->dtype == TFPB_DT(STRING) && feature->bytes_list) {
        length = feature->bytes_list->n_value;
        for (size_t i = 0; i < length; i++) {
            WIDEN(stats->min_int64, stats->max_int64, (int64_t)feature->bytes_list->value[i].len);
        }
    }
    stats->value_count += length;
    WIDEN(stats->min_length, stats->max_length, length);
}

static kind_tally *find_kind(tfpb_census *census, name_tally *name, tfpb_dtype dtype) {
    for (kind_tally *kind = name->kinds; kind; kind = kind->next) {
        if (kind->stats.dtype == dtype) {
            return kind;
        }
    }
    const kind_tally first = {
        .stats = {.dtype = dtype,
                  .min_length = SIZE_MAX,
                  .min_int64 = INT64_MAX,
                  .max_int64 = INT64_MIN,
                  .min_float = INFINITY,
                  .max_float = -INFINITY},
        .next = name->kinds,
    };
    kind_tally *kind = tfpb_arena_copy(census->arena, &first, sizeof first);
    name->kinds = kind ? kind : name->kinds;
    return kind;
}

static name_tally *find_name(tfpb_census *census, bool is_list, const char *key,
                             tfpb_error *error) {
    tfpb_vector *tallies = &census->tallies[is_list];
    if (!tfpb_vector_reserve(census->arena, tallies, 1, sizeof(name_tally))) {
        fail_memory(error);
        return NULL;
    }
    size_t number = tfpb_catalog_add(census->arena, &census->names[is_list], key, error);
    if (number == tallies->count) {
        ((name_tally *)tallies->data)[tallies->count++] = (name_tally){.min_steps = SIZE_MAX};
    }
    return number == TFPB_NOT_LISTED ? NULL : (name_tally *)tallies->data + number;
}

/* A feature is counted as a list of one step. A step without a kind is an empty one of the list's
 * kind, but a feature without a kind is missing, as it is to tf.io.parse_example. */
static bool count_entry(tfpb_census *census, bool is_list, const char *key,
                        Tensorflow__Feature *const *steps, size_t step_count, tfpb_error *error) {
    name_tally *name = find_name(census, is_list, key, error);
    if (!name) {
        return false;
    }
    if (name->last_record == census->records) {
        return true;
    }
    name->last_record = census->records;
    bool has_kind = false;
    for (size_t i = 0; i < step_count; i++) {
        if (dtype_of(steps[i]) == TFPB_DT(INVALID)) {
            name->has_step_without_kind = is_list;
            continue;
        }
        kind_tally *kind = find_kind(census, name, dtype_of(steps[i]));
        if (!kind) {
            return fail_memory(error);
        }
        has_kind = true;
        count_values(&kind->stats, steps[i]);
        kind->stats.records += kind->last_record != census->records;
        kind->last_record = census->records;
    }
    name->present += has_kind || is_list;
    WIDEN(name->min_steps, name->max_steps, step_count);
    return true;
}

/* Backwards, since the last entry for a key is the one that counts. */
bool(tfpb_census_add)(tfpb_census *census, const void *example, tfpb_error *error) {
    if (!census) {
        return fail_null(error, "the census");
    }
    const Tensorflow__Features *features = features_of(example, error);
    if (!features) {
        return false;
    }
    census->records++;
    for (size_t i = features->n_feature; i-- > 0;) {
        const Tensorflow__Features__FeatureEntry *entry = features->feature[i];
        if (entry && !count_entry(census, false, entry->key, &entry->value, 1, error)) {
            return false;
        }
    }
    const Tensorflow__FeatureLists *lists =
        tensorflow__sequence_example__get_feature_lists(example);
    for (size_t i = lists->n_feature_list; i-- > 0;) {
        const Tensorflow__FeatureLists__FeatureListEntry *entry = lists->feature_list[i];
        const Tensorflow__FeatureList *list = entry ? entry->value : NULL;
        if (entry && !count_entry(census, true, entry->key, list ? list->feature : NULL,
                                  list ? list->n_feature : 0, error)) {
            return false;
        }
    }
    return tfpb_error_clear(error);
}

/* `kind` is NULL for a name that has none. */
static tfpb_feature_stats stats_of(const tfpb_census *census, bool is_list, size_t number,
                                   const kind_tally *kind) {
    const name_tally *name = (const name_tally *)census->tallies[is_list].data + number;
    tfpb_feature_stats stats = kind ? kind->stats : (tfpb_feature_stats){0};
    stats.name = tfpb_catalog_text(&census->names[is_list], number);
    stats.is_list = is_list;
    stats.missing = census->records - name->present;
    stats.min_length = name->has_step_without_kind ? 0 : stats.min_length;
    stats.min_steps = is_list ? name->min_steps : 0;
    stats.max_steps = is_list ? name->max_steps : 0;
    if (stats.min_int64 > stats.max_int64) {
        stats.min_int64 = stats.max_int64 = 0;
    }
    if (stats.min_float > stats.max_float) {
        stats.min_float = stats.max_float = 0;
    }
    return stats;
}

/* Counts the rows, and stores them unless `rows` is NULL. */
static size_t list_rows(const tfpb_census *census, tfpb_feature_stats *rows) {
    size_t count = 0;
    for (int is_list = 0; is_list < 2; is_list++) {
        const name_tally *names = census->tallies[is_list].data;
        for (size_t number = 0; number < census->tallies[is_list].count; number++) {
            const kind_tally *kind = names[number].kinds;
            do {
                if (rows) {
                    rows[count] = stats_of(census, is_list, number, kind);
                }
                count++;
            } while (kind && (kind = kind->next));
        }
    }
    return count;
}

static int compare_rows(const void *left, const void *right) {
    const tfpb_feature_stats *a = left;
    const tfpb_feature_stats *b = right;
    int order = a->is_list == b->is_list ? strcmp(a->name, b->name) : a->is_list - b->is_list;
    return order ? order : (int)a->dtype - (int)b->dtype;
}

tfpb_feature_stats *tfpb_census_features(tfpb_arena *arena, const tfpb_census *census,
                                         size_t *count, tfpb_error *error) {
    tfpb_feature_stats *rows = NULL;
    if (census) {
        rows = new_array(arena, list_rows(census, NULL), sizeof *rows, error);
    } else {
        fail_null(error, "the census");
    }
    size_t row_count = rows ? list_rows(census, rows) : 0;
    if (rows) {
        qsort(rows, row_count, sizeof *rows, compare_rows);
        tfpb_error_clear(error);
    }
    STORE(count, row_count);
    return rows;
}
