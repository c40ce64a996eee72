/* From the rows of a checkpoint's index to variables and pieces that are safe to read.
 *
 * The empty key has the header. A variable's key has its entry, which says where its bytes are or
 * else lists its slices. Each slice has an entry of its own, under a key that starts with NUL. */
#include <inttypes.h>
#include <stdlib.h>
#include <tensorflow/core/protobuf/tensor_bundle.tfpb.h>

#include "tensorflow/failure.h"
#include "tensorflow/model/checkpoint/bundle.h"
#include "tensorflow/model/checkpoint/table.h"
#include "tensorflow/tensor/shape_dims.h"

enum {
    BUNDLE_VERSION = 1,
    LONGEST_ORDERED_NUMBER = 10,
};

typedef struct index_reader {
    tfpb_arena *arena;
    tfpb_arena *scratch; /* for one variable */
    tfpb_bundle *bundle;
    tfpb_error *error;
    tfpb_parse_options limits; /* by the size of the file, which may be compressed */
    tfpb_table_row *rows;      /* a slice's loses its value once it is used */
    size_t row_count;
    tfpb_piece *pieces; /* at most one for each row */
    size_t piece_count;
} index_reader;

static bool malformed(const index_reader *reader, const char *what) {
    tfpb_error_set(reader->error, TFPB_ERROR_MALFORMED, "%s", what);
    return false;
}

static bool read_header(const index_reader *reader) {
    if (reader->row_count == 0 || reader->rows->key.len > 0) {
        return malformed(reader, "it has no header");
    }
    const Tensorflow__BundleHeaderProto *header = tfpb_parse(
        reader->scratch, &tensorflow__bundle_header_proto__type, reader->rows->value.data,
        reader->rows->value.len, &reader->limits, reader->error);
    if (!header) {
        return tfpb_error_prefix(reader->error, "its header: ");
    }
    const Tensorflow__VersionDef *version = tensorflow__bundle_header_proto__get_version(header);
    bool is_refused = version->min_consumer > BUNDLE_VERSION;
    for (size_t i = 0; i < version->n_bad_consumers; i++) {
        is_refused = is_refused || version->bad_consumers[i] == BUNDLE_VERSION;
    }
    if (is_refused) {
        return malformed(reader, "its header says that it is of a later version of the format");
    }
    if (header->num_shards < 0) {
        return malformed(reader, "its header has a negative number of shards");
    }
    reader->bundle->visible.shard_count = header->num_shards;
    reader->bundle->is_big_endian =
        header->endianness == TENSORFLOW__BUNDLE_HEADER_PROTO__ENDIANNESS__BIG;
    return true;
}

typedef struct entry {
    const Tensorflow__BundleEntryProto *proto;
    tfpb_shape shape;
    int64_t count;
} entry;

static bool read_entry(const index_reader *reader, const tfpb_table_row *row, entry *found) {
    found->proto = tfpb_parse(reader->scratch, &tensorflow__bundle_entry_proto__type,
                              row->value.data, row->value.len, &reader->limits, reader->error);
    return found->proto &&
           tfpb_shape_from_proto(reader->arena, found->proto->shape, &found->shape,
                                 reader->error) &&
           tfpb_shape_multiply(found->shape, &found->count, TFPB_ERROR_MALFORMED, reader->error);
}

static bool add_piece(index_reader *reader, const entry *stored, const int64_t *starts) {
    const Tensorflow__BundleEntryProto *proto = stored->proto;
    int64_t each = (int64_t)tfpb_dtype_size(proto->dtype);
    if (proto->shard_id < 0 || proto->shard_id >= reader->bundle->visible.shard_count) {
        return tfpb_error_set(reader->error, TFPB_ERROR_MALFORMED, "it is in shard %d of %d",
                              (int)proto->shard_id, reader->bundle->visible.shard_count);
    }
    if (proto->offset < 0 || proto->size < 0 || proto->size > INT64_MAX - proto->offset) {
        return malformed(reader, "its offset or size is out of range");
    }
    if (each ? proto->size % each != 0 || proto->size / each != stored->count
             : holds_bytes(proto->dtype) && proto->size < stored->count) {
        return tfpb_error_set(reader->error, TFPB_ERROR_MALFORMED,
                              "it has %" PRId64 " bytes for %" PRId64 " of %s", proto->size,
                              stored->count, tfpb_dtype_name(proto->dtype));
    }
    reader->pieces[reader->piece_count++] = (tfpb_piece){
        .shard = proto->shard_id,
        .checksum = proto->crc32c,
        .offset = (uint64_t)proto->offset,
        .size = (uint64_t)proto->size,
        .count = (uint64_t)stored->count,
        .dims = stored->shape.dims,
        .starts = starts,
    };
    return true;
}

/* A number from -1 up, in the form that sorts as bytes: big-endian, with its first n bits flipped
 * if it takes n bytes. */
static uint8_t *put_ordered(uint8_t *next, int64_t number) {
    int size = 1;
    while (number > 0 && size < LONGEST_ORDERED_NUMBER && number >> (7 * size - 1) > 0) {
        size++;
    }
    for (int i = 0; i < size; i++) {
        int shift = 8 * (size - 1 - i);
        next[i] = shift < 64 ? (uint8_t)((uint64_t)number >> shift) : 0;
    }
    for (int bit = 0; bit < size; bit++) {
        next[bit / 8] ^= 0x80 >> bit % 8;
    }
    return next + size;
}

/* The start that the keys of a variable's slices share: 0, its key and its rank. */
static uint8_t *put_slice_prefix(uint8_t *next, const tfpb_variable *variable) {
    *next++ = 0;
    for (const char *letter = variable->key; *letter; letter++) {
        *next++ = (uint8_t)*letter;
        if ((uint8_t)*letter == 0xff) {
            *next++ = 0;
        }
    }
    *next++ = 0;
    *next++ = 1;
    *next++ = variable->shape.rank > 0;
    if (variable->shape.rank > 0) {
        *next++ = (uint8_t)variable->shape.rank;
    }
    return next;
}

static bool add_slice(index_reader *reader, const tfpb_variable *variable,
                      const Tensorflow__TensorSliceProto *slice, ProtobufCBinaryData key) {
    size_t rank = (size_t)variable->shape.rank;
    if (slice->n_extent != rank) {
        return malformed(reader, "a slice has another rank");
    }
    int64_t *starts = new_array(reader->arena, rank, sizeof *starts, reader->error);
    if (!starts) {
        return false;
    }
    int64_t lengths[TFPB_MAX_RANK];
    uint8_t *next = key.data + key.len;
    for (size_t i = 0; i < rank; i++) {
        bool is_part = tensorflow__tensor_slice_proto__extent__has_length(slice->extent[i]);
        starts[i] = slice->extent[i]->start;
        lengths[i] = is_part ? slice->extent[i]->length : variable->shape.dims[i];
        if (starts[i] < 0 || lengths[i] < 0 || lengths[i] > variable->shape.dims[i] - starts[i]) {
            return malformed(reader, "a slice lies outside it");
        }
        next = put_ordered(put_ordered(next, starts[i]), is_part ? lengths[i] : -1);
    }
    key.len = (size_t)(next - key.data);
    tfpb_table_row *row =
        bsearch(&key, reader->rows, reader->row_count, sizeof *row, tfpb_compare_table_keys);
    if (!row || !row->value.data) {
        return malformed(reader, row ? "it lists a slice twice" : "a slice has no entry");
    }
    entry stored;
    if (!read_entry(reader, row, &stored)) {
        return false;
    }
    row->value.data = NULL;
    if (stored.proto->dtype != variable->dtype || stored.shape.rank != variable->shape.rank ||
        (rank > 0 && memcmp(stored.shape.dims, lengths, rank * sizeof *lengths) != 0)) {
        return malformed(reader, "a slice's entry has another dtype or shape");
    }
    return add_piece(reader, &stored, starts);
}

static bool add_slices(index_reader *reader, const tfpb_variable *variable,
                       const Tensorflow__BundleEntryProto *proto) {
    size_t room =
        2 * (strlen(variable->key) + 3) + 2 * (size_t)LONGEST_ORDERED_NUMBER * TFPB_MAX_RANK;
    uint8_t *key = new_array(reader->scratch, room, 1, reader->error);
    if (!key) {
        return false;
    }
    ProtobufCBinaryData prefix = {(size_t)(put_slice_prefix(key, variable) - key), key};
    for (size_t i = 0; i < proto->n_slices; i++) {
        if (!add_slice(reader, variable, proto->slices[i], prefix)) {
            return false;
        }
    }
    return true;
}

static bool add_variable(index_reader *reader, const tfpb_table_row *row) {
    entry whole;
    if (memchr(row->key.data, '\0', row->key.len)) {
        return malformed(reader, "the key holds NUL");
    }
    if (!read_entry(reader, row, &whole)) {
        return false;
    }
    tfpb_bundle *bundle = reader->bundle;
    size_t first = reader->piece_count;
    tfpb_variable variable = {.key = (const char *)row->key.data,
                              .dtype = whole.proto->dtype,
                              .shape = whole.shape,
                              .count = (uint64_t)whole.count,
                              .slice_count = whole.proto->n_slices};
    if (!(variable.slice_count ? add_slices(reader, &variable, whole.proto)
                               : add_piece(reader, &whole, NULL))) {
        return false;
    }
    for (size_t i = first; i < reader->piece_count; i++) {
        if (__builtin_add_overflow(variable.size, reader->pieces[i].size, &variable.size)) {
            return malformed(reader, "its size is out of range");
        }
    }
    bundle->pieces[bundle->visible.variable_count] = &reader->pieces[first];
    bundle->variables[bundle->visible.variable_count++] = variable;
    return true;
}

static int compare_places(const void *left, const void *right) {
    const tfpb_piece *a = *(const tfpb_piece *const *)left;
    const tfpb_piece *b = *(const tfpb_piece *const *)right;
    if (a->shard != b->shard) {
        return a->shard < b->shard ? -1 : 1;
    }
    return (a->offset > b->offset) - (a->offset < b->offset);
}

/* Otherwise a small file could stand for any amount of data. */
static bool check_no_overlap(const index_reader *reader) {
    const tfpb_piece **sorted =
        new_array(reader->scratch, reader->piece_count, sizeof(void *), reader->error);
    if (!sorted) {
        return false;
    }
    size_t count = 0;
    for (size_t i = 0; i < reader->piece_count; i++) {
        if (reader->pieces[i].size > 0) {
            sorted[count++] = &reader->pieces[i];
        }
    }
    qsort(sorted, count, sizeof(void *), compare_places);
    for (size_t i = 1; i < count; i++) {
        const tfpb_piece *before = sorted[i - 1];
        if (before->shard == sorted[i]->shard &&
            before->offset + before->size > sorted[i]->offset) {
            return tfpb_error_set(reader->error, TFPB_ERROR_MALFORMED,
                                  "two tensors share byte %" PRIu64 " of shard %d",
                                  sorted[i]->offset, before->shard);
        }
    }
    return true;
}

static bool read_rows(index_reader *reader) {
    tfpb_bundle *bundle = reader->bundle;
    size_t count = reader->row_count;
    bundle->variables = new_array(reader->arena, count, sizeof *bundle->variables, reader->error);
    bundle->visible.variables = bundle->variables;
    bundle->pieces = new_array(reader->arena, count, sizeof(void *), reader->error);
    reader->pieces = new_array(reader->arena, count, sizeof *reader->pieces, reader->error);
    if (!bundle->variables || !bundle->pieces || !reader->pieces || !read_header(reader)) {
        return false;
    }
    for (const tfpb_table_row *row = reader->rows + 1; row < reader->rows + count; row++) {
        tfpb_arena_reset(reader->scratch);
        if (row->key.data[0] != '\0' && !add_variable(reader, row)) {
            return tfpb_error_prefix(reader->error, "\"%.200s\": ", (const char *)row->key.data);
        }
    }
    return check_no_overlap(reader);
}

bool tfpb_read_index(tfpb_arena *arena, tfpb_arena *scratch, tfpb_bundle *bundle,
                     ProtobufCBinaryData index, tfpb_error *error) {
    index_reader reader = {.arena = arena, .bundle = bundle, .error = error};
    uint64_t limit = TFPB_DEFAULT_MEMORY(index.len);
    reader.limits.max_memory = limit < SIZE_MAX ? (size_t)limit : SIZE_MAX;
    reader.rows = tfpb_read_table(arena, scratch, &bundle->crc, index, &reader.row_count, error);
    reader.scratch = tfpb_arena_new_scratch(arena);
    bool is_read = reader.rows && read_rows(&reader);
    tfpb_arena_free(reader.scratch);
    return is_read;
}
