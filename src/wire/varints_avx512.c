/* Packed varints with AVX-512 VBMI2. Masked loads and stores touch nothing beyond the run. */
#include "wire/varints.h"

#ifdef TFPB_AVX512
#define EACH_BYTE UINT64_C(0x0101010101010101)

TFPB_AVX512 static uint64_t first_bits(size_t count) {
    return _bzhi_u64(UINT64_MAX, (unsigned)(count < TFPB_VECTOR ? count : TFPB_VECTOR));
}

TFPB_AVX512 static __m512i each_lane(uint64_t value) {
    return _mm512_set1_epi64((long long)value);
}

/* Eight varints of the window; each lane of `places` has the places of one's first eight bytes. */
TFPB_AVX512 static __m512i decode_eight(__m512i window, __m512i places) {
    __m512i words = _mm512_permutexvar_epi8(places, window);
    __m512i stops = _mm512_andnot_si512(words, each_lane(TFPB_CONTINUATION_BITS));
    __m512i up_to_stop = _mm512_andnot_si512(stops, _mm512_sub_epi64(stops, each_lane(1)));
    __m512i septets =
        _mm512_and_si512(_mm512_and_si512(words, up_to_stop), each_lane(~TFPB_CONTINUATION_BITS));
    /* Multiplying and adding joins neighbours: 7 bits to 14, then to 28. */
    __m512i halves = _mm512_madd_epi16(_mm512_maddubs_epi16(each_lane(0x8001800180018001), septets),
                                       each_lane(0x4000000140000001));
    __m512i values = _mm512_or_si512(_mm512_and_si512(halves, each_lane(UINT32_MAX)),
                                     _mm512_slli_epi64(_mm512_srli_epi64(halves, 32), 28));
    /* The top bit is the ninth byte's continuation and the tenth byte's first. */
    __m512i tails = _mm512_permutexvar_epi8(_mm512_add_epi8(places, _mm512_set1_epi8(8)), window);
    __m512i top =
        _mm512_and_si512(tails, _mm512_or_si512(_mm512_srli_epi64(tails, 1), each_lane(0x7f)));
    return _mm512_mask_or_epi64(values, _mm512_testn_epi64_mask(stops, stops), values,
                                _mm512_slli_epi64(top, 56));
}

TFPB_AVX512 char *tfpb_decode_avx512(const uint8_t *next, const uint8_t *end, char *slots,
                                     ProtobufCType kind) {
    const __m512i byte_in_lane = each_lane(0x0706050403020100);
    const __m512i lane_of_byte =
        _mm512_set_epi64(7 * EACH_BYTE, 6 * EACH_BYTE, 5 * EACH_BYTE, 4 * EACH_BYTE, 3 * EACH_BYTE,
                         2 * EACH_BYTE, EACH_BYTE, 0);
    const __m512i byte_numbers = _mm512_add_epi8(_mm512_slli_epi64(lane_of_byte, 3), byte_in_lane);
    size_t width = tfpb_kind_size(kind);
    while (next < end) {
        uint64_t valid = first_bits((size_t)(end - next));
        __m512i window = _mm512_maskz_loadu_epi8(valid, next);
        uint64_t continuations = _mm512_movepi8_mask(window);
        if (tfpb_has_overlong_varint(continuations)) {
            return NULL;
        }
        uint64_t stops = ~continuations & valid;
        size_t total = (size_t)_mm_popcnt_u64(stops);
        __m512i starts = _mm512_maskz_compress_epi8(stops << 1 | 1, byte_numbers);
        __m512i chosen = lane_of_byte;
        for (size_t done = 0; done < total; done += 8) {
            __m512i places = _mm512_add_epi8(_mm512_permutexvar_epi8(chosen, starts), byte_in_lane);
            __m512i values = decode_eight(window, places);
            __mmask8 wanted = (__mmask8)_bzhi_u32(UINT32_MAX, (unsigned)(total - done));
            if (width == sizeof(uint64_t)) {
                _mm512_mask_storeu_epi64(slots + done * width, wanted, values);
            } else {
                _mm256_mask_storeu_epi32(slots + done * width, wanted,
                                         _mm512_cvtepi64_epi32(values));
            }
            chosen = _mm512_add_epi8(chosen, _mm512_set1_epi8(8));
        }
        slots += total * width;
        next += TFPB_VECTOR - __builtin_clzll(stops);
    }
    return slots;
}

/* Up to four values, each twice over, so that it has 16 bytes to spread into. */
TFPB_AVX512 static __m512i load_four(const char *values, size_t length, ProtobufCType kind) {
    __mmask8 wanted = (__mmask8)first_bits(length);
    __m256i wide;
    if (tfpb_kind_size(kind) == sizeof(uint64_t)) {
        wide = _mm256_maskz_loadu_epi64(wanted, values);
    } else if (kind == PROTOBUF_C_TYPE_UINT32) {
        wide = _mm256_cvtepu32_epi64(_mm_maskz_loadu_epi32(wanted, values));
    } else {
        wide = _mm256_cvtepi32_epi64(_mm_maskz_loadu_epi32(wanted, values));
    }
    return _mm512_permutexvar_epi64(_mm512_set_epi64(3, 3, 2, 2, 1, 1, 0, 0),
                                    _mm512_castsi256_si512(wide));
}

TFPB_AVX512 uint8_t *tfpb_encode_avx512(const uint8_t *begin, uint8_t *front, const char *values,
                                        size_t length, ProtobufCType kind) {
    /* The bit at which each of a varint's ten bytes starts, and the bits that it may hold. */
    const __m512i shifts = _mm512_broadcast_i32x4(
        _mm_setr_epi8(0, 7, 14, 21, 28, 35, 42, 49, 56, 63, 64, 64, 64, 64, 64, 64));
    const __m512i payload = _mm512_broadcast_i32x4(_mm_set_epi64x(0x017f, 0x7f7f7f7f7f7f7f7f));
    const __m512i next_shifts = _mm512_add_epi8(shifts, _mm512_set1_epi8(7));
    while (length > 0) {
        size_t taken = length < 4 ? length : 4;
        length -= taken;
        __m512i four = load_four(values + length * tfpb_kind_size(kind), taken, kind);
        __m512i zeros = _mm512_lzcnt_epi64(_mm512_or_si512(four, each_lane(1)));
        __m512i widths =
            _mm512_shuffle_epi8(_mm512_sub_epi64(each_lane(64), zeros), _mm512_setzero_si512());
        __m512i bytes = _mm512_and_si512(_mm512_multishift_epi64_epi8(shifts, four), payload);
        bytes = _mm512_mask_add_epi8(bytes, _mm512_cmpgt_epi8_mask(widths, next_shifts), bytes,
                                     each_lane(TFPB_CONTINUATION_BITS));
        uint64_t used = _mm512_cmpgt_epi8_mask(widths, shifts) & first_bits(16 * taken);
        size_t size = (size_t)_mm_popcnt_u64(used);
        if (size > (size_t)(front - begin)) {
            return NULL;
        }
        front -= size;
        _mm512_mask_storeu_epi8(front, first_bits(size), _mm512_maskz_compress_epi8(used, bytes));
    }
    return front;
}
#endif
