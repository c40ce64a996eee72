/* Scalars and histograms are written in their older forms, which every reader of logs knows. */
#include <tfpb/tensorboard.h>

#include "system/clock.h"
#include "system/file.h"
#include "system/path.h"
#include "tensorflow/failure.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <tensorflow/core/util/event.tfpb.h>

enum {
    BUCKET_COUNT = 30,
};

struct tfpb_log {
    char *path;
    FILE *file; /* NULL once it is closed */
    tfpb_record_writer *writer;
    tfpb_error first_failure;
};

static bool write_event(tfpb_log *log, Tensorflow__Event *event, tfpb_error *error) {
    event->wall_time = tfpb_seconds_now();
    return tfpb_record_write_message(NULL, &tensorflow__event__type, event, log->writer, NULL,
                                     error) &&
           tfpb_record_flush(log->writer, error);
}

/* A folder that cannot be made shows when the file is opened. */
static void make_parents(char *path) {
    for (char *slash = path; (slash = strpbrk(slash + 1, TFPB_SEPARATORS));) {
        char separator = *slash;
        *slash = '\0';
        tfpb_create_folder(path);
        *slash = separator;
    }
}

/* TensorBoard reads a run's files in order of name, so the name is the time. */
static bool create_file(tfpb_arena *arena, tfpb_log *log, const char *folder, tfpb_error *error) {
    struct timespec time = tfpb_time_now();
    do {
        log->path = tfpb_arena_printf(arena, "%s/events.out.tfevents.%010lld.tfpb.%09ld", folder,
                                      (long long)time.tv_sec, time.tv_nsec++);
        if (!log->path) {
            return fail_memory(error);
        }
        make_parents(log->path);
        log->file = tfpb_create_file(log->path);
    } while (!log->file && errno == EEXIST);
    return log->file || tfpb_error_set(error, TFPB_ERROR_IO, "cannot start a log in %s: %s", folder,
                                       strerror(errno));
}

tfpb_log *tfpb_log_open(tfpb_arena *arena, const char *folder, tfpb_error *error) {
    if (!folder || !*folder) {
        tfpb_error_set(error, TFPB_ERROR_ARGUMENT, "the folder is NULL or empty");
        return NULL;
    }
    tfpb_log *log = new_array(arena, 1, sizeof *log, error);
    if (!log || !create_file(arena, log, folder, error)) {
        return NULL;
    }
    tfpb_error_clear(&log->first_failure);
    log->writer = tfpb_record_writer_new(arena, tfpb_file_output(log->file), NULL, error);
    Tensorflow__Event event = TENSORFLOW__EVENT__INIT;
    event.what_case = TENSORFLOW__EVENT__WHAT_FILE_VERSION;
    event.file_version = "brain.Event:2";
    if (!log->writer || !write_event(log, &event, error)) {
        fclose(log->file);
        tfpb_remove_file(log->path);
        return NULL;
    }
    return log;
}

const char *tfpb_log_path(const tfpb_log *log) {
    return log ? log->path : NULL;
}

/* Keeps the first failure, for tfpb_log_close. */
static bool fail_on_tag(tfpb_log *log, const char *tag, tfpb_error *cause, tfpb_error *error) {
    tfpb_error_prefix(cause, "tag \"%s\": ", tag ? tag : "");
    if (log && log->first_failure.code == TFPB_OK) {
        log->first_failure = *cause;
    }
    if (error) {
        *error = *cause;
    }
    return false;
}

static bool check_open(const tfpb_log *log, const char *tag, tfpb_error *error) {
    if (!log || !tag) {
        return fail_null(error, log ? "the tag" : "the log");
    }
    return log->file || tfpb_error_set(error, TFPB_ERROR_ARGUMENT, "the log is closed");
}

static bool write_value(tfpb_log *log, const char *tag, int64_t step,
                        Tensorflow__Summary__Value *value, tfpb_error *error) {
    value->tag = (char *)tag;
    Tensorflow__Summary summary = TENSORFLOW__SUMMARY__INIT;
    summary.value = &value;
    summary.n_value = 1;
    Tensorflow__Event event = TENSORFLOW__EVENT__INIT;
    event.step = step;
    event.what_case = TENSORFLOW__EVENT__WHAT_SUMMARY;
    event.summary = &summary;
    tfpb_error cause;
    return check_open(log, tag, &cause) && write_event(log, &event, &cause)
               ? tfpb_error_clear(error)
               : fail_on_tag(log, tag, &cause, error);
}

bool tfpb_log_scalar(tfpb_log *log, const char *tag, int64_t step, float value, tfpb_error *error) {
    Tensorflow__Summary__Value logged = TENSORFLOW__SUMMARY__VALUE__INIT;
    tensorflow__summary__value__set_simple_value(&logged, value);
    return write_value(log, tag, step, &logged, error);
}

static bool measure(Tensorflow__HistogramProto *histogram, const float *values, size_t count,
                    tfpb_error *error) {
    double least = count > 0 ? values[0] : 0;
    double most = least;
    double sum = 0;
    double sum_squares = 0;
    for (size_t i = 0; i < count; i++) {
        double value = values[i];
        if (!isfinite(value)) {
            return tfpb_error_set(error, TFPB_ERROR_ARGUMENT,
                                  "element %zu is %s, which no bucket holds", i,
                                  isnan(value) ? "NaN" : "infinite");
        }
        least = value < least ? value : least;
        most = value > most ? value : most;
        sum += value;
        sum_squares += value * value;
    }
    histogram->min = least;
    histogram->max = most;
    histogram->num = (double)count;
    histogram->sum = sum;
    histogram->sum_squares = sum_squares;
    return true;
}

static void fill_buckets(Tensorflow__HistogramProto *histogram, const float *values, size_t count) {
    double least = histogram->min;
    double width = (histogram->max - least) / BUCKET_COUNT;
    for (size_t i = 0; i < count; i++) {
        int bucket = width > 0 ? (int)((values[i] - least) / width) : BUCKET_COUNT;
        histogram->bucket[bucket < BUCKET_COUNT ? bucket : BUCKET_COUNT - 1]++;
    }
    for (int i = 1; i <= BUCKET_COUNT; i++) {
        histogram->bucket_limit[i - 1] = i < BUCKET_COUNT ? least + i * width : histogram->max;
    }
}

bool tfpb_log_histogram(tfpb_log *log, const char *tag, int64_t step, const float *values,
                        size_t count, tfpb_error *error) {
    double buckets[BUCKET_COUNT] = {0};
    double limits[BUCKET_COUNT];
    Tensorflow__HistogramProto histogram = TENSORFLOW__HISTOGRAM_PROTO__INIT;
    histogram.bucket = buckets;
    histogram.bucket_limit = limits;
    histogram.n_bucket = histogram.n_bucket_limit = BUCKET_COUNT;
    tfpb_error cause;
    if (!check_array(values, count, &cause) || !measure(&histogram, values, count, &cause)) {
        return fail_on_tag(log, tag, &cause, error);
    }
    fill_buckets(&histogram, values, count);
    Tensorflow__Summary__Value logged = TENSORFLOW__SUMMARY__VALUE__INIT;
    logged.value_case = TENSORFLOW__SUMMARY__VALUE__VALUE_HISTO;
    logged.histo = &histogram;
    return write_value(log, tag, step, &logged, error);
}

bool tfpb_log_text(tfpb_log *log, const char *tag, int64_t step, const char *text,
                   tfpb_error *error) {
    if (!text) {
        tfpb_error cause;
        fail_null(&cause, "the text");
        return fail_on_tag(log, tag, &cause, error);
    }
    Tensorflow__TensorShapeProto shape = TENSORFLOW__TENSOR_SHAPE_PROTO__INIT;
    Tensorflow__TensorProto tensor = TENSORFLOW__TENSOR_PROTO__INIT;
    tensor.dtype = TENSORFLOW__DATA_TYPE__DT_STRING;
    tensor.tensor_shape = &shape;
    tensor.string_val = &(ProtobufCBinaryData){strlen(text), (uint8_t *)text};
    tensor.n_string_val = 1;
    Tensorflow__SummaryMetadata__PluginData plugin =
        TENSORFLOW__SUMMARY_METADATA__PLUGIN_DATA__INIT;
    plugin.plugin_name = "text";
    Tensorflow__SummaryMetadata metadata = TENSORFLOW__SUMMARY_METADATA__INIT;
    metadata.plugin_data = &plugin;
    Tensorflow__Summary__Value logged = TENSORFLOW__SUMMARY__VALUE__INIT;
    logged.metadata = &metadata;
    logged.value_case = TENSORFLOW__SUMMARY__VALUE__VALUE_TENSOR;
    logged.tensor = &tensor;
    return write_value(log, tag, step, &logged, error);
}

bool tfpb_log_close(tfpb_log *log, tfpb_error *error) {
    if (!log) {
        return fail_null(error, "the log");
    }
    if (log->file && fclose(log->file) != 0 && log->first_failure.code == TFPB_OK) {
        tfpb_error_set(&log->first_failure, TFPB_ERROR_IO, "cannot write: %s", strerror(errno));
    }
    log->file = NULL;
    if (error) {
        *error = log->first_failure;
    }
    return log->first_failure.code == TFPB_OK;
}
