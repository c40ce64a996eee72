#include "tensorflow/record/compression.h"
#include "tensorflow/failure.h"
#include "tensorflow/record/format.h"

#include <inttypes.h>
#define ZLIB_CONST
#include <zlib.h>

enum {
    GZIP_WINDOW_FLAG = 16,
    DEFLATE_MEMORY_LEVEL = 8,
    DEFLATE_BUFFER_SIZE = 64 << 10,
};

struct tfpb_inflater {
    z_stream stream;
    tfpb_source *source;
    ProtobufCBinaryData buffer;
    const char *format;
    int status; /* of the last inflate; Z_STREAM_END between members */
};

struct tfpb_deflater {
    z_stream stream;
    tfpb_output output;
    uint8_t buffer[DEFLATE_BUFFER_SIZE];
};

static voidpf arena_allocate(voidpf arena, uInt count, uInt size) {
    return tfpb_arena_alloc_array(arena, count, size);
}

static void arena_release(voidpf arena, voidpf memory) {
    (void)arena;
    (void)memory;
}

/* The arena owns all of its state, so it needs no inflateEnd or deflateEnd. */
static z_stream stream_in(tfpb_arena *arena) {
    return (z_stream){.zalloc = arena_allocate, .zfree = arena_release, .opaque = arena};
}

static int window_bits(tfpb_compression compression) {
    return MAX_WBITS + (compression == TFPB_COMPRESSION_GZIP ? GZIP_WINDOW_FLAG : 0);
}

bool tfpb_compression_check(tfpb_compression compression, tfpb_error *error) {
    return (unsigned)compression <= TFPB_COMPRESSION_ZLIB ||
           tfpb_error_set(error, TFPB_ERROR_ARGUMENT, "%d is no compression", (int)compression);
}

/* RFC 1952, section 2.3, and RFC 1950, section 2.2. */
tfpb_compression tfpb_compression_of(const uint8_t *data) {
    if (data[0] == 0x1f && data[1] == 0x8b) {
        return TFPB_COMPRESSION_GZIP;
    }
    bool is_zlib = (data[0] & 0x8f) == Z_DEFLATED && (data[0] * 256 + data[1]) % 31 == 0;
    return is_zlib ? TFPB_COMPRESSION_ZLIB : TFPB_COMPRESSION_NONE;
}

/* A block is its size, big-endian, then the size of its content as a varint, and first a literal.
 */
bool tfpb_looks_like_snappy(const uint8_t *data) {
    uint32_t size = (uint32_t)data[1] << 16 | (uint32_t)data[2] << 8 | data[3];
    uint32_t content = 0;
    int length = 0;
    do {
        content |= (uint32_t)(data[4 + length] & 0x7f) << (7 * length);
    } while (data[4 + length++] > 0x7f && length < 4);
    bool sizes_agree = size > content / 32 && size <= 32 + content + content / 6;
    return data[0] == 0 && content >= TFPB_RECORD_HEADER_SIZE && sizes_agree &&
           (data[4 + length] & 3) == 0;
}

tfpb_inflater *tfpb_inflater_new(tfpb_arena *arena, tfpb_source *source,
                                 tfpb_compression compression, ProtobufCBinaryData buffer,
                                 size_t filled) {
    tfpb_inflater *inflater = tfpb_arena_alloc(arena, sizeof *inflater);
    if (!inflater) {
        return NULL;
    }
    *inflater = (tfpb_inflater){
        .stream = stream_in(arena),
        .source = source,
        .buffer = buffer,
        .format = compression == TFPB_COMPRESSION_GZIP ? "gzip" : "zlib",
        .status = Z_OK,
    };
    inflater->stream.next_in = buffer.data;
    inflater->stream.avail_in = (uInt)filled;
    return inflateInit2(&inflater->stream, window_bits(compression)) == Z_OK ? inflater : NULL;
}

void tfpb_inflater_restart(tfpb_inflater *inflater) {
    inflater->stream.avail_in = 0;
    inflater->status = inflateReset(&inflater->stream);
}

static bool refill(tfpb_inflater *inflater, tfpb_error *error) {
    ProtobufCBinaryData buffer = inflater->buffer;
    size_t count = tfpb_source_read(inflater->source, buffer.data, buffer.len, 1, error);
    inflater->stream.next_in = buffer.data;
    inflater->stream.avail_in = (uInt)count;
    if (count == 0 && error->code == TFPB_END && inflater->status != Z_STREAM_END) {
        tfpb_error_set(error, TFPB_ERROR_TRUNCATED,
                       "the %s stream is cut off after %" PRIu64 " compressed bytes",
                       inflater->format, inflater->source->total);
    }
    return count > 0;
}

/* Skips the zeros that pad a stream to a block's size, as gzip(1) does. */
static bool start_next_member(tfpb_inflater *inflater, tfpb_error *error) {
    z_stream *stream = &inflater->stream;
    while (stream->avail_in > 0 || refill(inflater, error)) {
        if (*stream->next_in != 0) {
            inflater->status = inflateReset(stream);
            return true;
        }
        stream->next_in++;
        stream->avail_in--;
    }
    return false;
}

/* Acts on the last status. False at the end and on failure. */
static bool prepare(tfpb_inflater *inflater, tfpb_error *error) {
    const z_stream *stream = &inflater->stream;
    switch (inflater->status) {
    case Z_OK: /* even without input, zlib may hold more output */
        return true;
    case Z_BUF_ERROR:
        return refill(inflater, error);
    case Z_STREAM_END:
        return start_next_member(inflater, error);
    case Z_MEM_ERROR:
        return fail_memory(error);
    default:
        return tfpb_error_set(error, TFPB_ERROR_MALFORMED,
                              "bad %s data before compressed byte %" PRIu64 ": %s",
                              inflater->format, inflater->source->total - stream->avail_in,
                              stream->msg ? stream->msg : zError(inflater->status));
    }
}

size_t tfpb_inflater_read(tfpb_inflater *inflater, uint8_t *buffer, size_t size,
                          tfpb_error *error) {
    z_stream *stream = &inflater->stream;
    stream->next_out = buffer;
    stream->avail_out = (uInt)size;
    while (stream->next_out == buffer && prepare(inflater, error)) {
        inflater->status = inflate(stream, Z_NO_FLUSH);
    }
    return (size_t)(stream->next_out - buffer);
}

tfpb_deflater *tfpb_deflater_new(tfpb_arena *arena, tfpb_output output,
                                 tfpb_compression compression, int level) {
    tfpb_deflater *deflater = tfpb_arena_alloc(arena, sizeof *deflater);
    if (!deflater) {
        return NULL;
    }
    deflater->output = output;
    deflater->stream = stream_in(arena);
    deflater->stream.next_out = deflater->buffer;
    deflater->stream.avail_out = sizeof deflater->buffer;
    int status = deflateInit2(&deflater->stream, level ? level : Z_DEFAULT_COMPRESSION, Z_DEFLATED,
                              window_bits(compression), DEFLATE_MEMORY_LEVEL, Z_DEFAULT_STRATEGY);
    return status == Z_OK ? deflater : NULL;
}

static bool drain(tfpb_deflater *deflater, tfpb_error *error) {
    size_t size = sizeof deflater->buffer - deflater->stream.avail_out;
    deflater->stream.next_out = deflater->buffer;
    deflater->stream.avail_out = sizeof deflater->buffer;
    return size == 0 || tfpb_output_write(deflater->output, deflater->buffer, size, error);
}

/* deflate has done all that it was asked once it leaves room in the buffer. */
static bool run_deflate(tfpb_deflater *deflater, int flush, tfpb_error *error) {
    for (;;) {
        int status = deflate(&deflater->stream, flush);
        if (deflater->stream.avail_out > 0 || status == Z_STREAM_END) {
            return true;
        }
        if (!drain(deflater, error)) {
            return false;
        }
    }
}

bool tfpb_deflater_write(tfpb_deflater *deflater, const void *data, size_t size,
                         tfpb_error *error) {
    deflater->stream.next_in = data;
    deflater->stream.avail_in = (uInt)size;
    return run_deflate(deflater, Z_NO_FLUSH, error);
}

bool tfpb_deflater_flush(tfpb_deflater *deflater, tfpb_error *error) {
    return run_deflate(deflater, Z_SYNC_FLUSH, error) && drain(deflater, error);
}

bool tfpb_deflater_finish(tfpb_deflater *deflater, tfpb_error *error) {
    return run_deflate(deflater, Z_FINISH, error) && drain(deflater, error);
}
