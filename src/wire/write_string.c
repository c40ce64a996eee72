#include "core/avx512.h"
#include "core/string.h"
#include "core/utf8.h"
#include "wire/writer.h"

static TFPB_NOINLINE uint8_t *write_any_string(tfpb_writer *writer, uint8_t *front, uint32_t tag,
                                               const char *string, size_t length,
                                               bool checks_utf8) {
    if (writer->walk.failure) {
        return front;
    }
    if (checks_utf8 && !tfpb_string_is_utf8(string, length)) {
        return tfpb_writer_fail(writer, TFPB_ERROR_UTF8);
    }
    size_t size = tfpb_string_decoded_size(string, length);
    if (size > tfpb_write_room(writer, front)) {
        return tfpb_writer_fail(writer, TFPB_ERROR_SIZE);
    }
    tfpb_string_decode(string, length, front - size);
    return tfpb_write_length(writer, front - size, tag, size);
}

static TFPB_NOINLINE uint8_t *write_string(tfpb_writer *writer, uint8_t *front, uint32_t tag,
                                           const char *string, bool checks_utf8) {
    size_t length = strlen(string);
    const uint8_t *bytes = (const uint8_t *)string;
    if (TFPB_UNLIKELY(length > tfpb_write_room(writer, front) ||
                      (!tfpb_copy_ascii(front - length, bytes, length) &&
                       tfpb_utf8_valid_length(bytes, length) != length))) {
        return write_any_string(writer, front, tag, string, length, checks_utf8);
    }
    return tfpb_write_length(writer, front - length, tag, length);
}

#ifdef TFPB_AVX512
/* One scan finds the end and checks for ASCII. Any other string, and one near the end of its page
 * or the start of the buffer, it leaves to write_string. */
TFPB_AVX512 TFPB_SCANS_STRINGS static uint8_t *write_string_avx512(tfpb_writer *writer,
                                                                   uint8_t *front, uint32_t tag,
                                                                   const char *string,
                                                                   bool checks_utf8) {
    for (size_t done = 0; !tfpb_vector_crosses_page(string + done); done += TFPB_VECTOR) {
        __m512i bytes = _mm512_loadu_si512(string + done);
        uint64_t stops = _mm512_cmple_epi8_mask(bytes, _mm512_setzero_si512());
        if (!stops) {
            continue;
        }
        size_t length = done + _tzcnt_u64(stops);
        if (string[length] || length + TFPB_WRITE_SLACK > tfpb_write_room(writer, front)) {
            break;
        }
        front -= length;
        _mm512_mask_storeu_epi8(front + done, ~stops & (stops - 1), bytes);
        while (done > 0) {
            done -= TFPB_VECTOR;
            _mm512_storeu_si512(front + done, _mm512_loadu_si512(string + done));
        }
        return tfpb_put_varint(tfpb_put_varint(front, length), tag);
    }
    return write_string(writer, front, tag, string, checks_utf8);
}
#endif

uint8_t *tfpb_step_write_string(tfpb_writer *writer, uint8_t *front, uint32_t tag,
                                const char *string, bool checks_utf8) {
    return TFPB_AVX512_OR(write_string_avx512(writer, front, tag, string, checks_utf8),
                          write_string(writer, front, tag, string, checks_utf8));
}
