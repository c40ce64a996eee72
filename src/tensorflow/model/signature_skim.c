#include "tensorflow/model/signature_skim.h"

#include "tensorflow/cursor.h"
#include "tensorflow/model/files.h"

#define TAG_OF(field, type) (TENSORFLOW__##field##__FIELD_NUMBER << 3 | TFPB_WIRE_##type)

/* One encoded field, by its offsets in the file. */
typedef struct extent {
    uint64_t tag;
    uint64_t start;
    uint64_t content;
    uint64_t end;
} extent;

static bool read_at(FILE *file, uint64_t offset, uint8_t *bytes, size_t size) {
    return tfpb_seek(file, offset) && fread(bytes, 1, size, file) == size;
}

/* Moves on to the field after this one. Both messages have only varints and lengths. */
static bool next_field(FILE *file, uint64_t limit, extent *field) {
    uint8_t head[20];
    field->start = field->end;
    uint64_t left = limit - field->start;
    tfpb_unread rest = {head, head + (left < sizeof head ? (size_t)left : sizeof head)};
    uint64_t value = 0;
    if (!read_at(file, field->start, head, size_left(rest)) || !take_varint(&rest, &field->tag) ||
        !take_varint(&rest, &value)) {
        return false;
    }
    bool has_length = (field->tag & 7) == TFPB_WIRE_BYTES;
    field->content = field->start + (uint64_t)(rest.at - head);
    field->end = field->content + (has_length ? value : 0);
    return has_length ? value <= limit - field->content : (field->tag & 7) == TFPB_WIRE_VARINT;
}

/* Stores the size of the fields that are needed and, given room for them, their bytes. */
static bool gather(FILE *file, extent graph, ProtobufCBinaryData room, size_t *size) {
    *size = 0;
    for (extent field = {.end = graph.content}; field.end < graph.end;) {
        if (!next_field(file, graph.end, &field)) {
            return false;
        }
        if (field.tag == TAG_OF(META_GRAPH_DEF__META_INFO_DEF, BYTES) ||
            field.tag == TAG_OF(META_GRAPH_DEF__SIGNATURE_DEF, BYTES)) {
            size_t length = (size_t)(field.end - field.start);
            if (room.data && (length > room.len - *size ||
                              !read_at(file, field.start, room.data + *size, length))) {
                return false;
            }
            *size += length;
        }
    }
    return true;
}

static bool add_meta_graph(tfpb_arena *arena, FILE *file, extent graph,
                           Tensorflow__SavedModel *model) {
    ProtobufCBinaryData bytes = {0, NULL};
    if (!gather(file, graph, bytes, &bytes.len)) {
        return false;
    }
    bytes.data = tfpb_arena_alloc(arena, bytes.len);
    return bytes.data && gather(file, graph, bytes, &bytes.len) &&
           tensorflow__meta_graph_def__merge_from_bytes(
               arena, tensorflow__saved_model__add_meta_graphs(arena, model), bytes.data, bytes.len,
               NULL);
}

const Tensorflow__SavedModel *tfpb_skim_model(tfpb_arena *arena, const char *path) {
    enum {
        MOST_META_GRAPHS = 100 /* past this, the parser's limit on memory should apply */
    };
    uint64_t size = 0;
    FILE *file = tfpb_open_sized(path, &size, NULL);
    if (!file) {
        return NULL;
    }
    Tensorflow__SavedModel *model = tensorflow__saved_model__new(arena);
    bool is_plain = model && size <= TFPB_MAX_SIZE;
    for (extent field = {0}; is_plain && field.end < size;) {
        is_plain = next_field(file, size, &field) &&
                   (field.tag == TAG_OF(SAVED_MODEL__SAVED_MODEL_SCHEMA_VERSION, VARINT) ||
                    (field.tag == TAG_OF(SAVED_MODEL__META_GRAPHS, BYTES) &&
                     model->n_meta_graphs < MOST_META_GRAPHS &&
                     add_meta_graph(arena, file, field, model)));
    }
    fclose(file);
    return is_plain && model->n_meta_graphs > 0 ? model : NULL;
}
