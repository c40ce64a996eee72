/* Reading one piece from a data file, and verifying it.
 *
 * Numbers are an array in the byte order of the machine that wrote them. Strings are all their
 * lengths as varints, a checksum of those, and all their bytes. Each variant is its length, its
 * bytes and a checksum of all so far. Checksums cover the lengths as numbers of fixed size. */
#include <inttypes.h>

#include "tensorflow/cursor.h"
#include "tensorflow/failure.h"
#include "tensorflow/model/checkpoint/bundle.h"
#include "tensorflow/model/files.h"
#include "tensorflow/tensor/dtype_layout.h"

/* Small enough to be in the processor's cache still, when its checksum is computed. */
enum {
    CHUNK_SIZE = 128 << 10
};

typedef struct piece_reader {
    const tfpb_bundle *bundle;
    const tfpb_piece *piece;
    tfpb_error *error;
    const char *path;
    FILE *file;
    uint32_t checksum;
} piece_reader;

static bool open_piece(piece_reader *reader, tfpb_arena *scratch) {
    const tfpb_piece *piece = reader->piece;
    const tfpb_checkpoint *checkpoint = &reader->bundle->visible;
    reader->path = tfpb_arena_printf(scratch, "%s.data-%05d-of-%05d", checkpoint->prefix,
                                     piece->shard, checkpoint->shard_count);
    if (!reader->path) {
        return fail_memory(reader->error);
    }
    uint64_t size = 0;
    reader->file = tfpb_open_sized(reader->path, &size, reader->error);
    if (!reader->file) {
        return false;
    }
    setvbuf(reader->file, NULL, _IONBF, 0);
    if (size < piece->offset + piece->size) {
        return tfpb_error_set(reader->error, TFPB_ERROR_TRUNCATED,
                              "the file is cut off: it has %" PRIu64
                              " bytes, and the tensor ends at %" PRIu64,
                              size, piece->offset + piece->size);
    }
    return tfpb_seek(reader->file, piece->offset) ||
           tfpb_error_set(reader->error, TFPB_ERROR_IO, "cannot seek in the file");
}

static bool close_piece(const piece_reader *reader, bool is_read) {
    if (reader->file) {
        fclose(reader->file);
    }
    return is_read || (reader->path && tfpb_error_prefix(reader->error, "%s: ", reader->path));
}

bool tfpb_check_piece(tfpb_arena *scratch, const tfpb_bundle *bundle, const tfpb_piece *piece,
                      tfpb_error *error) {
    piece_reader reader = {.bundle = bundle, .piece = piece, .error = error};
    return close_piece(&reader, open_piece(&reader, scratch));
}

static bool read_exactly(const piece_reader *reader, uint8_t *bytes, size_t size) {
    size_t count = 0;
    return tfpb_input_read(tfpb_file_input(reader->file), bytes, size, &count, reader->error) &&
           (count == size || tfpb_error_set(reader->error, TFPB_ERROR_TRUNCATED,
                                            "the file was cut off while it was read"));
}

static void add_bytes(piece_reader *reader, const uint8_t *bytes, size_t size) {
    reader->checksum = tfpb_crc32c_extend(&reader->bundle->crc, reader->checksum, bytes, size);
}

static bool fail_checksum(const piece_reader *reader) {
    return tfpb_error_set(reader->error, TFPB_ERROR_CHECKSUM,
                          "the %" PRIu64 " bytes at %" PRIu64 " do not match their checksum",
                          reader->piece->size, reader->piece->offset);
}

static bool check_checksum(const piece_reader *reader) {
    return tfpb_crc32c_mask(reader->checksum) == reader->piece->checksum || fail_checksum(reader);
}

static bool read_numbers(piece_reader *reader, tfpb_arena *scratch, tfpb_dtype dtype,
                         uint8_t *array) {
    uint64_t size = reader->piece->size;
    uint8_t *spare =
        array ? NULL
              : new_array(scratch, size < CHUNK_SIZE ? (size_t)size : CHUNK_SIZE, 1, reader->error);
    if (!array && !spare) {
        return false;
    }
    uint8_t bool_bits = 0;
    for (uint64_t done = 0; done < size; done += CHUNK_SIZE) {
        uint8_t *chunk = array ? array + done : spare;
        size_t length = size - done < CHUNK_SIZE ? (size_t)(size - done) : CHUNK_SIZE;
        if (!read_exactly(reader, chunk, length)) {
            return false;
        }
        add_bytes(reader, chunk, length);
        for (size_t i = 0; dtype == TFPB_DT(BOOL) && i < length; i++) {
            bool_bits |= chunk[i];
        }
        if (array && reader->bundle->is_big_endian != TFPB_BIG_ENDIAN) {
            tfpb_layout_reverse(tfpb_layout_of(dtype, NULL), chunk, length);
        }
    }
    return check_checksum(reader) &&
           (bool_bits <= 1 ||
            tfpb_error_set(reader->error, TFPB_ERROR_MALFORMED, "a bool is neither 0 nor 1"));
}

/* Lays out a number as the machine that wrote the file did. */
static void put_number(const piece_reader *reader, uint8_t *bytes, uint64_t number, size_t size) {
    for (size_t i = 0; i < size; i++) {
        bytes[reader->bundle->is_big_endian ? size - 1 - i : i] = (uint8_t)(number >> 8 * i);
    }
}

static bool take_length(piece_reader *reader, tfpb_unread *rest, bool is_wide, size_t *length) {
    uint64_t number = 0;
    if (!take_varint(rest, &number) || number > size_left(*rest)) {
        return false;
    }
    uint8_t bytes[8];
    size_t size = is_wide || number > UINT32_MAX ? 8 : 4;
    put_number(reader, bytes, number, size);
    add_bytes(reader, bytes, size);
    *length = (size_t)number;
    return true;
}

static bool take_checksum(piece_reader *reader, tfpb_unread *rest) {
    uint8_t expected[4];
    tfpb_unread stored;
    put_number(reader, expected, tfpb_crc32c_mask(reader->checksum), sizeof expected);
    add_bytes(reader, expected, sizeof expected);
    return take_bytes(rest, sizeof expected, &stored) &&
           memcmp(stored.at, expected, sizeof expected) == 0;
}

static bool take_string(tfpb_unread *rest, ProtobufCBinaryData *string) {
    tfpb_unread bytes;
    string->data = (uint8_t *)rest->at;
    return take_bytes(rest, string->len, &bytes);
}

static bool split_strings(piece_reader *reader, tfpb_unread rest, ProtobufCBinaryData *strings,
                          size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!take_length(reader, &rest, false, &strings[i].len)) {
            return false;
        }
    }
    if (reader->piece->size > 0 && !take_checksum(reader, &rest)) {
        return false;
    }
    add_bytes(reader, rest.at, size_left(rest));
    for (size_t i = 0; i < count; i++) {
        if (!take_string(&rest, &strings[i])) {
            return false;
        }
    }
    return is_empty(rest);
}

static bool split_variants(piece_reader *reader, tfpb_unread rest, ProtobufCBinaryData *variants,
                           size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!take_length(reader, &rest, true, &variants[i].len) ||
            !take_string(&rest, &variants[i])) {
            return false;
        }
        add_bytes(reader, variants[i].data, variants[i].len);
        if (!take_checksum(reader, &rest)) {
            return false;
        }
    }
    return is_empty(rest);
}

static bool read_strings(piece_reader *reader, tfpb_arena *arena, tfpb_dtype dtype,
                         ProtobufCBinaryData *strings) {
    size_t count = (size_t)reader->piece->count;
    ProtobufCBinaryData all = {(size_t)reader->piece->size, NULL};
    all.data = all.len == reader->piece->size ? tfpb_arena_alloc(arena, all.len) : NULL;
    if (!all.data) {
        return fail_memory(reader->error);
    }
    if (!read_exactly(reader, all.data, all.len)) {
        return false;
    }
    if (!(dtype == TFPB_DT(STRING) ? split_strings : split_variants)(reader, cursor_of(all),
                                                                     strings, count)) {
        return fail_checksum(reader);
    }
    /* Each length took a byte or more, which leaves room for a NUL after each string. */
    uint8_t *next = all.data;
    for (size_t i = 0; i < count; i++) {
        strings[i].data = memmove(next, strings[i].data, strings[i].len);
        next += strings[i].len;
        *next++ = '\0';
    }
    return check_checksum(reader);
}

bool tfpb_read_piece(tfpb_arena *arena, tfpb_arena *scratch, const tfpb_bundle *bundle,
                     const tfpb_piece *piece, tfpb_dtype dtype, void *array, tfpb_error *error) {
    piece_reader reader = {.bundle = bundle, .piece = piece, .error = error};
    bool is_read = open_piece(&reader, scratch) &&
                   (holds_bytes(dtype) ? read_strings(&reader, arena, dtype, array)
                                       : read_numbers(&reader, scratch, dtype, array));
    return close_piece(&reader, is_read);
}
