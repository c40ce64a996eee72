/* Packed varints, eight bytes at a time in ordinary registers. */
#include "core/encoded.h"
#include "wire/varints.h"

#include <tfpb/internal/bytes.h>

enum {
    WINDOW = 64,
};

bool tfpb_has_fast_bmi2;

#ifdef __x86_64__
__attribute__((constructor)) static void look_at_processor(void) {
    __builtin_cpu_init();
    tfpb_has_fast_bmi2 = __builtin_cpu_supports("bmi2") && !__builtin_cpu_is("amdfam15h") &&
                         !__builtin_cpu_is("amdfam17h");
}
#endif

/* One bit for each byte of the window that a varint goes on after. */
TFPB_INLINE uint64_t continuations_in(const uint8_t *window) {
    uint64_t mask = 0;
#ifdef __SSE2__
#pragma GCC unroll 4
    for (size_t i = 0; i < WINDOW; i += TFPB_CHUNK) {
        char chunk __attribute__((vector_size(TFPB_CHUNK)));
        memcpy(&chunk, window + i, sizeof chunk);
        mask |= (uint64_t)__builtin_ia32_pmovmskb128(chunk) << i;
    }
#else
#pragma GCC unroll 8
    for (int i = 0; i < WINDOW; i += 8) {
        uint64_t bits = tfpb_load_le64(window + i) & TFPB_CONTINUATION_BITS;
        mask |= (bits * 0x0002040810204081 >> 56) << i;
    }
#endif
    return mask;
}

/* Decodes the varints that end in one window, of which there is at least one. */
TFPB_INLINE const uint8_t *decode_window(const uint8_t *window, uint64_t stops, char **slot,
                                         ProtobufCType kind, bool has_long_varints) {
    static const uint64_t bytes_up_to[TFPB_MAX_VARINT_SIZE] = {
        0xff,           0xffff,           0xffffff,   0xffffffff, 0xffffffffff,
        0xffffffffffff, 0xffffffffffffff, UINT64_MAX, UINT64_MAX, UINT64_MAX,
    };
    size_t start = 0;
    do {
        size_t last = (size_t)__builtin_ctzll(stops);
        uint64_t word = tfpb_load_le64(window + start) & bytes_up_to[last - start];
        uint64_t value = tfpb_gather_septets(word);
        if (has_long_varints) {
            value |= tfpb_top_septets(window + start) & (0 - (word >> 63));
        }
        tfpb_store_from_wire(*slot, kind, value);
        *slot += tfpb_kind_size(kind);
        start = last + 1;
        stops &= stops - 1;
    } while (stops);
    return window + start;
}

TFPB_INLINE char *decode_as(const uint8_t *next, const uint8_t *end, char *slot,
                            ProtobufCType kind) {
    uint8_t padded[2 * (WINDOW + TFPB_CHUNK)];
    for (bool is_padded = false; next < end;) {
        size_t left = (size_t)(end - next);
        if (left < WINDOW + TFPB_MAX_VARINT_SIZE && !is_padded) {
            tfpb_copy(memset(padded, 0, sizeof padded), next, left);
            next = padded;
            end = padded + left;
            is_padded = true;
        }
        uint64_t in_run = UINT64_MAX >> (left < WINDOW ? WINDOW - left : 0) % WINDOW;
        uint64_t mask = continuations_in(next) & in_run;
        if (!tfpb_runs_of_eight(mask)) {
            next = decode_window(next, mask ^ in_run, &slot, kind, false);
        } else if (!tfpb_has_overlong_varint(mask)) {
            next = decode_window(next, mask ^ in_run, &slot, kind, true);
        } else {
            return NULL;
        }
    }
    return slot;
}

char *tfpb_decode_portable(const uint8_t *next, const uint8_t *end, char *slots,
                           ProtobufCType kind) {
    return TFPB_BY_KIND(decode_as, kind, next, end, slots);
}

TFPB_INLINE uint8_t *encode_as(const uint8_t *begin, uint8_t *front, const char *values,
                               size_t length, ProtobufCType kind) {
    while (length > 0) {
        uint64_t value = tfpb_load_for_wire(values + --length * tfpb_kind_size(kind), kind);
        if (TFPB_LIKELY(front - begin >= TFPB_MAX_VARINT_SIZE)) {
            front = tfpb_put_long_varint(front, value);
        } else if (tfpb_varint_size(value) <= (size_t)(front - begin)) {
            tfpb_encode_varint(front -= tfpb_varint_size(value), value);
        } else {
            return NULL;
        }
    }
    return front;
}

uint8_t *tfpb_encode_portable(const uint8_t *begin, uint8_t *front, const char *values,
                              size_t length, ProtobufCType kind) {
    return TFPB_BY_KIND(encode_as, kind, begin, front, values, length);
}
