#include "tensorflow/model/checkpoint/table.h"

#include "tensorflow/cursor.h"
#include "tensorflow/failure.h"
#include "tensorflow/model/checkpoint/snappy.h"

enum {
    FOOTER_SIZE = 48,
    TRAILER_SIZE = 5, /* after each block: how it is compressed, and its checksum */
    PLAIN = 0,
    SNAPPY = 1,
    /* Keys share their starts, but TensorFlow writes every 16th in full. */
    MOST_KEY_GROWTH = 64,
};

static const uint8_t magic[] = {0x57, 0xfb, 0x80, 0x8b, 0x24, 0x75, 0x47, 0xdb};

typedef struct block {
    size_t offset;
    tfpb_unread rows;
    struct block *next;
} block;

/* A first pass over the rows only counts, and a second one fills `rows` and `keys`. */
typedef struct table_reader {
    tfpb_arena *scratch;
    const tfpb_crc32c *crc;
    tfpb_unread file; /* without its footer */
    tfpb_error *error;
    size_t blocks_end; /* no block may start before it, so none is read twice */
    size_t count;
    uint64_t key_bytes;
    tfpb_table_row *rows;
    uint8_t *keys;
} table_reader;

static bool fail_at(const table_reader *reader, tfpb_code code, size_t offset, const char *what) {
    tfpb_error_set(reader->error, code, "the block at byte %zu %s", offset, what);
    if (reader->error) {
        reader->error->offset = offset;
    }
    return false;
}

int tfpb_compare_table_keys(const void *left, const void *right) {
    const ProtobufCBinaryData *a = left;
    const ProtobufCBinaryData *b = right;
    int order = memcmp(a->data, b->data, a->len < b->len ? a->len : b->len);
    return order ? order : (a->len > b->len) - (a->len < b->len);
}

/* Follows an offset and a size to a block's rows. They end where its list of restarts begins. */
static bool take_block(table_reader *reader, size_t holder, tfpb_unread *handle, block *found) {
    uint64_t offset = 0;
    uint64_t size = 0;
    tfpb_unread rest = reader->file;
    tfpb_unread stored;
    if (!take_varint(handle, &offset) || !take_varint(handle, &size) ||
        offset < reader->blocks_end || !take_bytes(&rest, offset, &stored) ||
        !take_bytes(&rest, size, &stored) || size_left(rest) < TRAILER_SIZE) {
        return fail_at(reader, TFPB_ERROR_MALFORMED, holder, "points to where no block can be");
    }
    ProtobufCBinaryData bytes = bytes_left(stored);
    *found = (block){.offset = (size_t)offset};
    reader->blocks_end = found->offset + bytes.len + TRAILER_SIZE;
    if (tfpb_crc32c_mask(tfpb_crc32c_of(reader->crc, bytes.data, bytes.len + 1)) !=
        load_le32(rest.at + 1)) {
        return fail_at(reader, TFPB_ERROR_CHECKSUM, found->offset, "does not match its checksum");
    }
    if (*rest.at != PLAIN) {
        bytes = *rest.at == SNAPPY ? tfpb_unsnap(reader->scratch, bytes) : (ProtobufCBinaryData){0};
    }
    if (!bytes.data) {
        return tfpb_arena_ok(reader->scratch)
                   ? fail_at(reader, TFPB_ERROR_MALFORMED, found->offset, "cannot be decompressed")
                   : fail_memory(reader->error);
    }
    uint64_t tail = bytes.len < 4 ? 4 : (load_le32(bytes.data + bytes.len - 4) + UINT64_C(1)) * 4;
    if (tail > bytes.len) {
        return fail_at(reader, TFPB_ERROR_MALFORMED, found->offset, "is too short");
    }
    found->rows = (tfpb_unread){bytes.data, bytes.data + (bytes.len - (size_t)tail)};
    return true;
}

/* A key is the start of the one before it, and then its own `ending`. */
typedef struct stored_row {
    uint64_t shared;
    tfpb_unread ending;
    tfpb_unread value;
} stored_row;

static bool take_row(const table_reader *reader, block *from, stored_row *row) {
    tfpb_unread *rows = &from->rows;
    uint64_t last_length = row->shared + size_left(row->ending);
    uint64_t ending_size = 0;
    uint64_t value_size = 0;
    return (take_varint(rows, &row->shared) && row->shared <= last_length &&
            take_varint(rows, &ending_size) && take_varint(rows, &value_size) &&
            take_bytes(rows, ending_size, &row->ending) &&
            take_bytes(rows, value_size, &row->value)) ||
           fail_at(reader, TFPB_ERROR_MALFORMED, from->offset, "has an entry that does not fit");
}

static bool keep_row(table_reader *reader, const block *from, const stored_row *stored) {
    tfpb_table_row *row = &reader->rows[reader->count];
    uint8_t *key = reader->keys + reader->key_bytes;
    size_t shared = (size_t)stored->shared;
    if (shared > 0) {
        memcpy(key, row[-1].key.data, shared);
    }
    memcpy(key + shared, stored->ending.at, size_left(stored->ending));
    *row = (tfpb_table_row){{shared + size_left(stored->ending), key}, bytes_left(stored->value)};
    key[row->key.len] = '\0';
    return reader->count == 0 || tfpb_compare_table_keys(row - 1, row) < 0 ||
           fail_at(reader, TFPB_ERROR_MALFORMED, from->offset, "has keys out of order");
}

/* Puts the blocks that the index lists in its `next`. */
static bool read_blocks(table_reader *reader, block *index) {
    reader->blocks_end = 0;
    block *last = index;
    for (stored_row handle = {0}; !is_empty(index->rows); last = last->next) {
        last->next = new_array(reader->scratch, 1, sizeof *last, reader->error);
        if (!last->next || !take_row(reader, index, &handle) ||
            !take_block(reader, index->offset, &handle.value, last->next)) {
            return false;
        }
    }
    return true;
}

static bool read_rows(table_reader *reader, const block *first) {
    reader->count = 0;
    reader->key_bytes = 0;
    for (; first; first = first->next) {
        block rest = *first;
        for (stored_row row = {0}; !is_empty(rest.rows); reader->count++) {
            if (!take_row(reader, &rest, &row) ||
                (reader->rows && !keep_row(reader, first, &row))) {
                return false;
            }
            reader->key_bytes += row.shared + size_left(row.ending) + 1;
        }
    }
    return true;
}

tfpb_table_row *tfpb_read_table(tfpb_arena *arena, tfpb_arena *scratch, const tfpb_crc32c *crc,
                                ProtobufCBinaryData file, size_t *count, tfpb_error *error) {
    if (file.len < FOOTER_SIZE ||
        memcmp(file.data + file.len - sizeof magic, magic, sizeof magic) != 0) {
        tfpb_error_set(error, TFPB_ERROR_TRUNCATED,
                       "its %zu bytes do not end as a checkpoint's index does: it is cut off, or "
                       "is another kind of file",
                       file.len);
        return NULL;
    }
    size_t footer_start = file.len - FOOTER_SIZE;
    table_reader reader = {.scratch = scratch,
                           .crc = crc,
                           .file = {file.data, file.data + footer_start},
                           .error = error};
    tfpb_unread footer = {reader.file.end, file.data + file.len - sizeof magic};
    block unused_filters;
    block index;
    if (!take_block(&reader, footer_start, &footer, &unused_filters) ||
        !take_block(&reader, footer_start, &footer, &index) || !read_blocks(&reader, &index) ||
        !read_rows(&reader, index.next)) {
        return NULL;
    }
    if (reader.key_bytes / MOST_KEY_GROWTH > file.len || reader.key_bytes > SIZE_MAX / 2) {
        tfpb_error_set(error, TFPB_ERROR_SIZE, "its keys take over %d times its size",
                       MOST_KEY_GROWTH);
        return NULL;
    }
    reader.rows = new_array(scratch, reader.count, sizeof *reader.rows, error);
    reader.keys = new_array(arena, (size_t)reader.key_bytes, 1, error);
    *count = reader.count;
    return reader.rows && reader.keys && read_rows(&reader, index.next) ? reader.rows : NULL;
}
