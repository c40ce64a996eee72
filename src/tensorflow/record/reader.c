#include "tensorflow/record/reader.h"

#include "tensorflow/failure.h"
#include "tensorflow/record/compression.h"
#include "tensorflow/record/format.h"

#include <inttypes.h>
#include <string.h>

enum {
    PAGE = 4 << 10,
    /* Large enough to make system calls rare, and small enough to stay in the CPU's cache. */
    FIRST_CAPACITY = 64 << 10,
    MOST_READ_AHEAD = 256 << 10,
};

struct tfpb_record_reader {
    ProtobufCBinaryData buffer;
    uint8_t *next; /* the bytes not yet given, in the buffer */
    size_t pending;
    uint64_t count;
    uint64_t offset;
    size_t last_size;         /* of the record last given or found damaged, with its frame */
    uint64_t compressed_size; /* what it took to inflate that record */
    uint64_t gap;             /* bytes to drop before `offset`, after a seek */
    size_t read_ahead;
    size_t max_record_size;
    tfpb_compression compression;
    bool has_started;
    bool has_lost_count; /* after a seek */
    bool has_bad_data;   /* the next record is whole, but fails its checksum */
    bool is_blamed;      /* the last record was of no use to the caller */
    tfpb_arena *arena;
    tfpb_source source;
    tfpb_inflater *inflater; /* NULL for a plain stream */
    tfpb_error ending;       /* TFPB_OK until the stream ends or fails */
    tfpb_crc32c crc;
};

static size_t smaller(size_t a, uint64_t b) {
    return a < b ? a : (size_t)b;
}

static void drop(tfpb_record_reader *reader, size_t size) {
    reader->next += size;
    reader->pending -= size;
}

/* Moves the pending bytes to a new buffer, for records of up to `capacity` bytes. */
static bool replace_buffer(tfpb_record_reader *reader, size_t capacity) {
    size_t size = capacity + TFPB_RECORD_FRAME_SIZE;
    uint8_t *data = tfpb_arena_alloc(reader->arena, size);
    if (!data) {
        return fail_memory(&reader->ending);
    }
    if (reader->pending > 0) {
        memcpy(data, reader->next, reader->pending);
    }
    reader->buffer = (ProtobufCBinaryData){.len = size, .data = data};
    reader->next = data;
    return true;
}

/* The buffer grows only once real data has filled it, so that a length alone costs nothing. */
static bool make_room(tfpb_record_reader *reader) {
    if (reader->pending == reader->buffer.len) {
        size_t doubled = 2 * (reader->buffer.len - TFPB_RECORD_FRAME_SIZE);
        return replace_buffer(reader, smaller(doubled, reader->max_record_size));
    }
    if (reader->next != reader->buffer.data) {
        reader->next = memmove(reader->buffer.data, reader->next, reader->pending);
    }
    return true;
}

/* Reads until `size` bytes are pending. */
static bool fill(tfpb_record_reader *reader, size_t size) {
    while (reader->pending < size) {
        if (!make_room(reader)) {
            return false;
        }
        uint8_t *end = reader->next + reader->pending;
        size_t needed = size - reader->pending;
        size_t room = smaller(reader->buffer.len - reader->pending, needed + reader->read_ahead);
        /* Whole pages let stdio read straight into the buffer, with one system call. */
        room -= room > PAGE ? room % PAGE : 0;
        reader->read_ahead = smaller(2 * reader->read_ahead + 1, MOST_READ_AHEAD);
        size_t count = reader->inflater
                           ? tfpb_inflater_read(reader->inflater, end, room, &reader->ending)
                           : tfpb_source_read(&reader->source, end, room, needed, &reader->ending);
        if (count == 0) {
            return false;
        }
        size_t dropped = smaller(count, reader->gap);
        reader->gap -= dropped;
        reader->pending += count;
        drop(reader, dropped);
    }
    return true;
}

/* As fill, but inside a record the input's end is a failure. */
static inline bool require(tfpb_record_reader *reader, size_t size, const char *part) {
    if (reader->pending >= size || fill(reader, size)) {
        return true;
    }
    if (reader->ending.code == TFPB_END && reader->pending > 0) {
        tfpb_error_set(&reader->ending, TFPB_ERROR_TRUNCATED, "cut off after %zu of %s %zu bytes",
                       reader->pending, part, size);
    }
    return false;
}

static bool require_header(tfpb_record_reader *reader) {
    return require(reader, TFPB_RECORD_HEADER_SIZE, "its header's");
}

static bool has_valid_header(const tfpb_record_reader *reader) {
    return reader->pending >= TFPB_RECORD_HEADER_SIZE &&
           tfpb_record_verify(&reader->crc, reader->next, TFPB_RECORD_LENGTH_SIZE);
}

/* Settles the compression. A plain length can look like the start of gzip or zlib, so the length's
 * checksum has the first say, and until that has come nothing is settled. Only an empty zlib stream
 * is shorter, and as a length that would be far too large. */
static bool start(tfpb_record_reader *reader) {
    if (!require_header(reader) &&
        (reader->ending.code != TFPB_ERROR_TRUNCATED || reader->pending < TFPB_RECORD_LENGTH_SIZE ||
         load_le64(reader->next) <= UINT32_MAX)) {
        return false;
    }
    tfpb_error_clear(&reader->ending);
    tfpb_compression compression = reader->compression;
    if (compression == TFPB_COMPRESSION_DEFAULT && !has_valid_header(reader)) {
        compression = tfpb_compression_of(reader->next);
    }
    if (compression == TFPB_COMPRESSION_GZIP || compression == TFPB_COMPRESSION_ZLIB) {
        tfpb_inflater *inflater = tfpb_inflater_new(reader->arena, &reader->source, compression,
                                                    reader->buffer, reader->pending);
        if (!inflater || !replace_buffer(reader, FIRST_CAPACITY)) {
            return fail_memory(&reader->ending);
        }
        reader->inflater = inflater;
        reader->pending = 0;
    }
    reader->has_started = true;
    return true;
}

static bool fail_on_header(tfpb_record_reader *reader) {
    if (reader->offset == 0 && tfpb_looks_like_snappy(reader->next)) {
        return tfpb_error_set(&reader->ending, TFPB_ERROR_CHECKSUM,
                              "this looks like Snappy compression, which is not read; "
                              "write the records with GZIP, ZLIB or none");
    }
    return tfpb_error_set(&reader->ending, TFPB_ERROR_CHECKSUM,
                          "the length does not match its checksum%s",
                          reader->offset == 0 ? "; this may not be a TFRecord file" : "");
}

/* Makes the whole of the next record pending and verifies it. */
static bool load_record(tfpb_record_reader *reader) {
    if (!require_header(reader)) {
        return false;
    }
    if (!has_valid_header(reader)) {
        return fail_on_header(reader);
    }
    uint64_t length = load_le64(reader->next);
    if (length > reader->max_record_size) {
        return tfpb_error_set(&reader->ending, TFPB_ERROR_SIZE,
                              "its %" PRIu64 " bytes are past the limit of %zu for a record",
                              length, reader->max_record_size);
    }
    size_t size = (size_t)length;
    if (!require(reader, size + TFPB_RECORD_FRAME_SIZE, "its")) {
        return false;
    }
    reader->last_size = size + TFPB_RECORD_FRAME_SIZE;
    if (tfpb_record_verify(&reader->crc, reader->next + TFPB_RECORD_HEADER_SIZE, size)) {
        return true;
    }
    reader->has_bad_data = true;
    return tfpb_error_set(&reader->ending, TFPB_ERROR_CHECKSUM,
                          "the data does not match its checksum");
}

static void name_record(const tfpb_record_reader *reader, uint64_t number, uint64_t offset,
                        tfpb_error *error) {
    tfpb_error_prefix(error, " at %sbyte %" PRIu64 ": ", reader->inflater ? "uncompressed " : "",
                      offset);
    if (reader->has_lost_count) {
        tfpb_error_prefix(error, "the record");
    } else {
        tfpb_error_prefix(error, "record %" PRIu64, number);
    }
}

static void pass_record(tfpb_record_reader *reader) {
    drop(reader, reader->last_size);
    reader->offset += reader->last_size;
    reader->count++;
    reader->is_blamed = false;
}

/* Whether the reader is sound, or has only run out of data. */
static bool may_go_on(const tfpb_record_reader *reader) {
    tfpb_code code = reader->ending.code;
    return code == TFPB_OK || code == TFPB_END || code == TFPB_ERROR_TRUNCATED;
}

static bool advance(tfpb_record_reader *reader) {
    reader->ending.code = TFPB_OK;
    uint64_t before = reader->source.total;
    if ((reader->has_started || start(reader)) && load_record(reader)) {
        pass_record(reader);
        reader->compressed_size = reader->source.total - before;
        return true;
    }
    reader->ending.offset = reader->offset;
    if (reader->ending.code != TFPB_END) {
        name_record(reader, reader->count + 1, reader->offset, &reader->ending);
    }
    return false;
}

tfpb_record_reader *tfpb_record_reader_new(tfpb_arena *arena, tfpb_input input,
                                           const tfpb_record_read_options *options,
                                           tfpb_error *error) {
    tfpb_record_read_options given = options ? *options : (tfpb_record_read_options){0};
    if (!tfpb_compression_check(given.compression, error)) {
        return NULL;
    }
    if (!input.read) {
        fail_null(error, "the input");
        return NULL;
    }
    size_t limit = given.max_record_size ? given.max_record_size : TFPB_DEFAULT_RECORD_SIZE;
    tfpb_record_reader *reader = tfpb_arena_alloc(arena, sizeof *reader);
    if (reader) {
        *reader = (tfpb_record_reader){
            .read_ahead = MOST_READ_AHEAD,
            .max_record_size = smaller(limit, TFPB_MAX_SIZE),
            .compression = given.compression,
            .arena = arena,
            .source = tfpb_source_of(input),
        };
        tfpb_crc32c_init(&reader->crc);
    }
    if (!reader || !replace_buffer(reader, FIRST_CAPACITY)) {
        fail_memory(error);
        return NULL;
    }
    tfpb_error_clear(error);
    return reader;
}

static bool report_ending(const tfpb_record_reader *reader, tfpb_error *error) {
    if (!reader) {
        return fail_null(error, "the record reader");
    }
    if (error) {
        *error = reader->ending;
    }
    return false;
}

ProtobufCBinaryData tfpb_record_read(tfpb_record_reader *reader, tfpb_error *error) {
    if (!reader || !may_go_on(reader) || !advance(reader)) {
        report_ending(reader, error);
        return (ProtobufCBinaryData){0};
    }
    tfpb_error_clear(error);
    return (ProtobufCBinaryData){
        .len = reader->last_size - TFPB_RECORD_FRAME_SIZE,
        .data = reader->next - reader->last_size + TFPB_RECORD_HEADER_SIZE,
    };
}

bool tfpb_record_blame(tfpb_record_reader *reader, tfpb_error *error) {
    reader->is_blamed = true;
    if (error) {
        uint64_t offset = reader->offset - reader->last_size;
        name_record(reader, reader->count, offset, error);
        error->offset += offset + TFPB_RECORD_HEADER_SIZE;
    }
    return false;
}

void tfpb_record_unread(tfpb_record_reader *reader) {
    reader->next -= reader->last_size;
    reader->pending += reader->last_size;
    reader->offset -= reader->last_size;
    reader->count--;
}

uint64_t tfpb_record_stored_size(const tfpb_record_reader *reader) {
    return reader->inflater ? reader->compressed_size : reader->last_size;
}

size_t tfpb_record_max_memory(const tfpb_arena *arena, const tfpb_record_reader *reader) {
    if (tfpb_arena_limit(arena) > 0) {
        return 0;
    }
    uint64_t most = TFPB_DEFAULT_MEMORY(reader ? tfpb_record_stored_size(reader) : 0);
    return smaller(SIZE_MAX, most);
}

void *tfpb_record_read_message(tfpb_arena *arena, const tfpb_type *type, tfpb_record_reader *reader,
                               const tfpb_parse_options *options, tfpb_error *error) {
    ProtobufCBinaryData record = tfpb_record_read(reader, error);
    if (!record.data) {
        return NULL;
    }
    tfpb_parse_options given = options ? *options : (tfpb_parse_options){0};
    if (given.max_memory == 0) {
        given.max_memory = tfpb_record_max_memory(arena, reader);
    }
    void *message = tfpb_parse(arena, type, record.data, record.len, &given, error);
    if (!message) {
        tfpb_record_blame(reader, error);
    }
    return message;
}

static void forget_faults(tfpb_record_reader *reader) {
    reader->has_bad_data = false;
    reader->is_blamed = false;
    reader->ending.code = TFPB_OK;
}

bool tfpb_record_keep_going(tfpb_record_reader *reader) {
    if (!reader ||
        !(reader->has_bad_data || (reader->is_blamed && reader->ending.code == TFPB_OK))) {
        return false;
    }
    if (reader->has_bad_data) {
        pass_record(reader);
    }
    forget_faults(reader);
    return true;
}

/* Leaves `gap` to be read and dropped, where the input cannot jump all the way. */
static bool move_to(tfpb_record_reader *reader, uint64_t offset, tfpb_error *error) {
    uint64_t here = reader->offset - reader->gap;
    bool is_buffered = offset >= here && offset - here <= reader->pending;
    bool can_jump = !reader->inflater && tfpb_source_can_seek(&reader->source);
    if (offset < here || (can_jump && !is_buffered)) {
        here = can_jump ? offset : 0;
        if (!tfpb_source_seek(&reader->source, here, error)) {
            return false;
        }
        if (reader->inflater) {
            tfpb_inflater_restart(reader->inflater);
        }
        reader->pending = 0;
        /* Whoever seeks may well want one record only. */
        reader->read_ahead = 0;
    }
    size_t dropped = smaller(reader->pending, offset - here);
    drop(reader, dropped);
    reader->gap = offset - here - dropped;
    return true;
}

bool tfpb_record_seek(tfpb_record_reader *reader, uint64_t offset, tfpb_error *error) {
    if (!reader || !(reader->has_started || offset == 0 || start(reader))) {
        return report_ending(reader, error);
    }
    if (!move_to(reader, offset, error)) {
        return false;
    }
    reader->offset = offset;
    reader->count = 0;
    reader->has_lost_count = offset > 0;
    forget_faults(reader);
    return tfpb_error_clear(error);
}

uint64_t tfpb_record_count(const tfpb_record_reader *reader) {
    return reader ? reader->count : 0;
}

uint64_t tfpb_record_offset(const tfpb_record_reader *reader) {
    return reader ? reader->offset : 0;
}
