/* Choosing a file's format, and the type that fits it best. */
#include <string.h>
#include <tfpb/detect.h>

#include "tensorflow/detect/fit.h"
#include "tensorflow/detect/signs.h"
#include "tensorflow/failure.h"

enum {
    /* A lower score often comes by chance: for one of the usual types, and for one of the rest. */
    CONVINCING_SCORE = 4,
    RARE_TYPE_SCORE = 16,
    /* A few new fields often happen to make a small message fit some other type. */
    LEAD_BEYOND_CHANCE = 100,
    QUOTED_LENGTH = 30,
};

/* What TensorFlow stores as files. Any other type must fit better than these to be chosen. */
static const char *const usual_types[] = {
    "tensorflow.GraphDef",
    "tensorflow.SavedModel",
    "tensorflow.MetaGraphDef",
    "tensorflow.RunMetadata",
    "tensorflow.StepStats",
    "tensorflow.profiler.XSpace",
    "tensorflow.CostGraphDef",
    "tensorflow.OpPerformanceList",
    "tensorflow.Example",
    "tensorflow.SequenceExample",
    "tensorflow.Event",
    "tensorflow.TensorProto",
    "tensorflow.ConfigProto",
    "tensorflow.CheckpointState",
    "tensorflow.OpList",
    "tensorflow.ApiDefs",
    "xla.HloProto",
    "tensorflow.serving.ModelServerConfig",
    "tensorflow.serving.PredictionLog",
};

typedef struct sample {
    tfpb_arena *scratch;
    const tfpb_detect_options *options;
    ProtobufCBinaryData content;
    tfpb_format format;
    bool ran_out;
} sample;

typedef struct leader {
    const tfpb_type *type;
    const tfpb_type *rival; /* one that fits equally, or NULL */
    tfpb_fit fit;
    bool is_rare;
} leader;

static tfpb_fit measure(sample *file, const tfpb_type *type) {
    if (file->format != TFPB_FORMAT_BINARY) {
        tfpb_error error;
        tfpb_fit fit = tfpb_fit_text(file->scratch, type, file->content, file->format, &error);
        file->ran_out = file->ran_out || !tfpb_arena_ok(file->scratch);
        return fit;
    }
    tfpb_fit fit = tfpb_fit_binary(type, file->content);
    /* Every Example is a SequenceExample too. */
    fit.score -= fit.score > 0 && strcmp(type->name, "tensorflow.SequenceExample") == 0;
    return fit;
}

static bool is_good(leader best) {
    return best.fit.grade == TFPB_FIT_GOOD;
}

static bool is_convincing(leader best) {
    return is_good(best) && best.fit.score >= CONVINCING_SCORE;
}

static void enter(leader *best, sample *file, const tfpb_type *type) {
    /* In JSON, some of the well-known types fit anything. */
    if (!type || type == best->type || type->is_map_entry || type->well_known) {
        return;
    }
    leader other = {.type = type, .fit = measure(file, type)};
    if (is_good(other) != is_good(*best) ? is_good(other) : other.fit.score > best->fit.score) {
        *best = other;
    } else if (is_good(other) == is_good(*best) && other.fit.score == best->fit.score &&
               !best->rival) {
        best->rival = type;
    }
}

static void enter_file(leader *best, sample *file, const tfpb_file *types) {
    for (size_t i = 0; i < types->type_count; i++) {
        enter(best, file, types->types[i]);
    }
}

/* A type from a less likely group must do clearly better. */
static leader prefer(leader likelier, leader other) {
    size_t score = likelier.fit.score;
    bool wins = is_good(likelier) ? is_good(other) && other.fit.score > score + score / 4 + 1
                                  : is_good(other) || other.fit.score > score;
    return wins ? other : likelier;
}

static leader find_best(sample *file) {
    const tfpb_detect_options *options = file->options;
    leader likely = {0};
    for (size_t i = 0; i < options->likely_type_count; i++) {
        enter(&likely, file, options->likely_types[i]);
    }
    leader usual = {0};
    for (size_t i = 0; i < sizeof usual_types / sizeof usual_types[0]; i++) {
        enter(&usual, file, tfpb_find_type(&tfpb_schema, usual_types[i], NULL));
    }
    for (size_t i = 0; options->registry && i < options->registry->file_count; i++) {
        if (!tfpb_find_file(&tfpb_schema, options->registry->files[i]->name)) {
            enter_file(&usual, file, options->registry->files[i]);
        }
    }
    leader any = {0};
    for (size_t i = 0; i < tfpb_schema.file_count; i++) {
        enter_file(&any, file, tfpb_schema.files[i]);
    }
    leader best = prefer(likely, usual);
    if (!is_convincing(any) || prefer(best, any).type == best.type) {
        return best;
    }
    /* Among so many types, one is bound to come close. */
    any.fit.grade = any.fit.is_exact ? TFPB_FIT_GOOD : TFPB_FIT_POOR;
    any.is_rare = file->format == TFPB_FORMAT_BINARY;
    return any;
}

/* `expected` may be NULL. The result has no type if none fits. */
static leader choose_type(sample *file, const tfpb_type *expected) {
    if (!expected) {
        leader best = find_best(file);
        /* Of a damaged file, the parser says more than we could. */
        size_t enough = file->format == TFPB_FORMAT_BINARY ? LEAD_BEYOND_CHANCE : CONVINCING_SCORE;
        return is_good(best) || best.fit.score >= enough ? best : (leader){0};
    }
    leader given = {.type = expected, .fit = measure(file, expected)};
    if (given.fit.is_exact) {
        return given;
    }
    leader best = find_best(file);
    if (given.fit.grade == TFPB_FIT_POOR && (!is_convincing(best) || best.type == expected)) {
        given.fit.grade = TFPB_FIT_GOOD; /* nothing explains it better than a newer schema does */
    }
    bool rules_out = given.fit.grade == TFPB_FIT_BROKEN ||
                     best.fit.score >= 2 * given.fit.score + LEAD_BEYOND_CHANCE;
    return is_convincing(best) && !best.rival && rules_out ? best : given;
}

/* Binary can be all printable, and text can hold a stray control character. */
static tfpb_format choose_format(sample *file, const char *path, const tfpb_type *expected) {
    /* Text is often saved under a name for binary, so such a name is no evidence. */
    tfpb_format named = tfpb_format_of_name(path);
    named = named == TFPB_FORMAT_TEXT || named == TFPB_FORMAT_JSON ? named : TFPB_FORMAT_UNKNOWN;
    bool is_binary;
    file->format = TFPB_FORMAT_BINARY;
    if (tfpb_is_printable(file->content)) {
        is_binary = !named && (expected ? measure(file, expected).is_exact : !file->content.len);
    } else {
        is_binary = !named || is_convincing(choose_type(file, expected));
    }
    if (is_binary) {
        return TFPB_FORMAT_BINARY;
    }
    tfpb_format seen = tfpb_format_of_text(file->content);
    return seen && (tfpb_skip_preamble(file->content).len > 0 || !named) ? seen : named;
}

static bool fail_for_plain_text(ProtobufCBinaryData content, tfpb_error *error) {
    ProtobufCBinaryData text = tfpb_skip_preamble(content);
    int length = 0;
    while ((size_t)length < text.len && length < QUOTED_LENGTH && text.data[length] >= ' ') {
        length++;
    }
    return tfpb_error_set(error, TFPB_ERROR_TYPE,
                          "this is text, but neither text format nor JSON: it starts with %.*s",
                          length, (const char *)text.data);
}

/* Text that is wrong before its first field is so for every type. */
static bool check_syntax(const sample *file, ProtobufCBinaryData whole, tfpb_error *error) {
    tfpb_error cause;
    const tfpb_type *any = tfpb_find_type(&tfpb_schema, usual_types[0], NULL);
    tfpb_fit_text(file->scratch, any, whole, file->format, &cause);
    if (cause.code == TFPB_ERROR_MALFORMED && error) {
        *error = cause;
    }
    return cause.code != TFPB_ERROR_MALFORMED;
}

static bool accept(const sample *file, leader best, bool is_expected, tfpb_detection *found,
                   tfpb_error *error) {
    if (!best.type || (!is_expected && file->content.len == 0)) {
        return tfpb_error_set(error, TFPB_ERROR_NOT_FOUND, "%s",
                              file->content.len ? "it fits no known type"
                                                : "it is empty, which fits every type");
    }
    /* Text that no type reads to its end is refused by the parser, which says where. */
    if (best.rival && (is_good(best) || file->format == TFPB_FORMAT_BINARY)) {
        return tfpb_error_set(error, TFPB_ERROR_NOT_FOUND, "it fits %s and %s equally",
                              best.type->name, best.rival->name);
    }
    bool is_thin = !is_expected && !file->options->likely_type_count && !is_convincing(best);
    found->type = best.type;
    found->is_doubtful =
        !is_good(best) || is_thin || (best.is_rare && best.fit.score < RARE_TYPE_SCORE);
    return tfpb_error_clear(error);
}

static bool detect(sample *file, const char *path, tfpb_detection *found, tfpb_error *error) {
    const tfpb_detect_options *options = file->options;
    const tfpb_type *expected = options->type ? options->type : tfpb_type_of_name(path);
    ProtobufCBinaryData whole = file->content;
    file->format = options->format ? options->format : choose_format(file, path, expected);
    found->format = file->format;
    if (file->format != TFPB_FORMAT_BINARY) {
        file->content = tfpb_skip_preamble(whole);
    }
    leader best = file->format ? choose_type(file, expected) : (leader){0};
    if (!is_convincing(best) && !best.fit.is_exact) {
        const char *container = tfpb_describe_container(file->scratch, path, whole, &found->format);
        if (container) {
            return tfpb_error_set(error, TFPB_ERROR_TYPE, "this is %s", container);
        }
    }
    if (!file->format) {
        found->format = TFPB_FORMAT_FOREIGN;
        return fail_for_plain_text(whole, error);
    }
    if (!best.type && file->format != TFPB_FORMAT_BINARY && !check_syntax(file, whole, error)) {
        return false;
    }
    return accept(file, best, expected && best.type == expected, found, error);
}

bool tfpb_detect(tfpb_arena *arena, const char *path, const void *data, size_t size,
                 const tfpb_detect_options *options, tfpb_detection *found, tfpb_error *error) {
    static const tfpb_detect_options defaults;
    tfpb_detection ignored;
    found = found ? found : &ignored;
    *found = (tfpb_detection){0};
    options = options ? options : &defaults;
    if (!check_array(data, size, error) ||
        !check_array(options->likely_types, options->likely_type_count, error)) {
        return false;
    }
    if ((unsigned)options->format > TFPB_FORMAT_JSON) {
        return tfpb_error_set(error, TFPB_ERROR_ARGUMENT, "the format is not one of a message");
    }
    sample file = {.scratch = tfpb_arena_new_scratch(arena),
                   .options = options,
                   .content = {size, (uint8_t *)(size ? data : "")}};
    bool is_found = file.scratch && detect(&file, path ? path : "", found, error);
    if (file.ran_out || !tfpb_arena_ok(file.scratch)) {
        found->type = NULL;
        is_found = fail_memory(error);
    }
    tfpb_arena_free(file.scratch);
    return is_found;
}
