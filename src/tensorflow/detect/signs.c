#include "tensorflow/detect/signs.h"

#include <string.h>
#include <tfpb/record.h>

#include "tensorflow/failure.h"

enum {
    SAMPLE_SIZE = 256,
    ESCAPE = 0x1b,
};

/* A * stands for any text. The pattern is in lower case, and the name's case does not matter. */
static bool matches(const char *pattern, const char *name) {
    for (; *pattern && *pattern != '*'; pattern++, name++) {
        if (*pattern != (*name >= 'A' && *name <= 'Z' ? *name - 'A' + 'a' : *name)) {
            return false;
        }
    }
    if (!*pattern) {
        return !*name;
    }
    while (!matches(pattern + 1, name)) {
        if (!*name++) {
            return false;
        }
    }
    return true;
}

static bool is_named(const char *path, const char *pattern) {
    const char *name = path;
    for (; *path; path++) {
        name = *path == '/' || *path == '\\' ? path + 1 : name;
    }
    return matches(pattern, name);
}

const tfpb_type *tfpb_type_of_name(const char *path) {
    static const char *const names[][2] = {
        {"saved_model.pb*", "tensorflow.SavedModel"},
        {"*.meta", "tensorflow.MetaGraphDef"},
        {"graph.pb*", "tensorflow.GraphDef"},
        {"checkpoint", "tensorflow.CheckpointState"},
        {"fingerprint.pb", "tensorflow.FingerprintDef"},
        {"keras_metadata.pb", "third_party.tensorflow.python.keras.protobuf.SavedMetadata"},
        {"saved_model_debug_info.pb", "tensorflow.GraphDebugInfo"},
        {"*.xplane.pb", "tensorflow.profiler.XSpace"},
        {"*tfevents*", "tensorflow.Event"},
        {"tfdbg_events.*", "tensorflow.DebugEvent"},
        {"tf_serving_warmup_requests", "tensorflow.serving.PredictionLog"},
    };
    for (size_t i = 0; i < LENGTH_OF(names); i++) {
        if (is_named(path, names[i][0])) {
            return tfpb_find_type(&tfpb_schema, names[i][1], NULL);
        }
    }
    return NULL;
}

tfpb_format tfpb_format_of_name(const char *path) {
    static const struct {
        const char *pattern;
        tfpb_format format;
    } endings[] = {
        {"*.pb", TFPB_FORMAT_BINARY},
        {"*.binpb", TFPB_FORMAT_BINARY},
        {"*.meta", TFPB_FORMAT_BINARY},
        {"*.pbtxt", TFPB_FORMAT_TEXT},
        {"*.txtpb", TFPB_FORMAT_TEXT},
        {"*.textproto", TFPB_FORMAT_TEXT},
        {"*.json", TFPB_FORMAT_JSON},
        {"*.tfrecord", TFPB_FORMAT_RECORDS},
        {"*.tfrecord.gz", TFPB_FORMAT_RECORDS},
        {"*.tfrecords", TFPB_FORMAT_RECORDS},
        {"*.tfrecords.gz", TFPB_FORMAT_RECORDS},
    };
    for (size_t i = 0; path && i < LENGTH_OF(endings); i++) {
        if (is_named(path, endings[i].pattern)) {
            return endings[i].format;
        }
    }
    return TFPB_FORMAT_UNKNOWN;
}

static bool is_space(uint8_t c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

bool tfpb_is_printable(ProtobufCBinaryData content) {
    for (size_t i = 0; i < content.len && i < SAMPLE_SIZE; i++) {
        if (content.data[i] < ' ' && !is_space(content.data[i]) && content.data[i] != ESCAPE) {
            return false;
        }
    }
    return true;
}

static bool has_at(ProtobufCBinaryData content, size_t offset, const char *mark) {
    return offset <= content.len && strlen(mark) <= content.len - offset &&
           memcmp(content.data + offset, mark, strlen(mark)) == 0;
}

ProtobufCBinaryData tfpb_skip_preamble(ProtobufCBinaryData content) {
    size_t i = has_at(content, 0, "\xef\xbb\xbf") ? 3 : 0;
    for (bool in_comment = false; i < content.len; i++) {
        uint8_t c = content.data[i];
        in_comment = c == '#' || (in_comment && c != '\n' && c != '\r');
        if (!in_comment && !is_space(c)) {
            break;
        }
    }
    return (ProtobufCBinaryData){content.len - i, content.data + i};
}

static bool is_name_character(uint8_t c) {
    return (unsigned)(c | 0x20) - 'a' < 26 || (unsigned)c - '0' < 10 || c == '_';
}

tfpb_format tfpb_format_of_text(ProtobufCBinaryData content) {
    ProtobufCBinaryData text = tfpb_skip_preamble(content);
    if (has_at(text, 0, "{")) {
        return TFPB_FORMAT_JSON;
    }
    size_t length = 0;
    while (length < text.len && is_name_character(text.data[length])) {
        length++;
    }
    ProtobufCBinaryData rest =
        tfpb_skip_preamble((ProtobufCBinaryData){text.len - length, text.data + length});
    bool has_field =
        length > 0 && (has_at(rest, 0, ":") || has_at(rest, 0, "{") || has_at(rest, 0, "<"));
    return has_field || text.len == 0 ? TFPB_FORMAT_TEXT : TFPB_FORMAT_UNKNOWN;
}

/* A length with a good checksum leaves no doubt, and the reader sees through compression. */
static bool starts_with_record(tfpb_arena *scratch, ProtobufCBinaryData content) {
    tfpb_record_read_options header_only = {.max_record_size = 1};
    tfpb_record_reader *reader =
        tfpb_record_reader_new(scratch, tfpb_memory_input(&content), &header_only, NULL);
    tfpb_error error;
    return tfpb_record_read(reader, &error).data || error.code == TFPB_ERROR_SIZE;
}

/* ASCII letters in UTF-16 take turns with zeros. */
static bool is_utf16(ProtobufCBinaryData content) {
    size_t turns = 0;
    for (size_t i = 1; i < content.len && i < 8; i++) {
        turns += !content.data[i] != !content.data[i - 1];
    }
    return turns == 7 || has_at(content, 0, "\xff\xfe") || has_at(content, 0, "\xfe\xff");
}

const char *tfpb_describe_container(tfpb_arena *scratch, const char *path,
                                    ProtobufCBinaryData content, tfpb_format *format) {
    static const struct {
        size_t offset;
        const char *mark;
        const char *description;
    } foreign[] = {
        {0, "\x1f\x8b\x08", "a gzip file; decompress it first, as with gzip -dc"},
        {0, "PK\x03\x04", "a zip archive, such as a .keras model, and not a protobuf message"},
        {0, "\x89HDF", "an HDF5 file, such as a .h5 model, and not a protobuf message"},
        {4, "TFL3", "a TensorFlow Lite model, which is a FlatBuffer and not a protobuf message"},
        {0, "version https://git-lfs", "a Git LFS pointer; git lfs pull fetches the real file"},
    };
    if (starts_with_record(scratch, content)) {
        *format = TFPB_FORMAT_RECORDS;
        return "a TFRecord file, not one message";
    }
    bool is_index = has_at(content, content.len - 8, "\x57\xfb\x80\x8b\x24\x75\x47\xdb");
    if (is_index || is_named(path, "*.data-*-of-*")) {
        *format = TFPB_FORMAT_CHECKPOINT;
        return is_index ? "a checkpoint's index, not one message"
                        : "a checkpoint's data, not a message";
    }
    const char *description = is_utf16(content) ? "UTF-16 text; save it as UTF-8" : NULL;
    for (size_t i = 0; i < LENGTH_OF(foreign); i++) {
        if (has_at(content, foreign[i].offset, foreign[i].mark)) {
            description = foreign[i].description;
        }
    }
    *format = description ? TFPB_FORMAT_FOREIGN : *format;
    return description;
}
