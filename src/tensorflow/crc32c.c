#include "tensorflow/crc32c.h"

#include "tensorflow/cursor.h"

#if defined(__x86_64__) || defined(__i386__)
#include <nmmintrin.h>
#define WITH_INSTRUCTION __attribute__((target("sse4.2")))
#define CPU_HAS_INSTRUCTION() __builtin_cpu_supports("sse4.2")
#define ADD_BYTE _mm_crc32_u8
#ifdef __x86_64__
#define ADD_WORD _mm_crc32_u64
#else
#define ADD_WORD(state, word)                                                                      \
    _mm_crc32_u32(_mm_crc32_u32((uint32_t)(state), (uint32_t)(word)), (uint32_t)((word) >> 32))
#endif

#elif defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#define CPU_HAS_INSTRUCTION() (getauxval(AT_HWCAP) & HWCAP_CRC32)
/* The builtins, because older versions of clang's <arm_acle.h> ignore a function's target. */
#ifdef __clang__
#define WITH_INSTRUCTION __attribute__((target("crc")))
#define ADD_BYTE __builtin_arm_crc32cb
#define ADD_WORD __builtin_arm_crc32cd
#else
#define WITH_INSTRUCTION __attribute__((target("+crc")))
#define ADD_BYTE __builtin_aarch64_crc32cb
#define ADD_WORD __builtin_aarch64_crc32cx
#endif
#endif

#ifdef WITH_INSTRUCTION
enum {
    BLOCK_SIZE = 128,
};

WITH_INSTRUCTION static inline uint32_t add_block(uint64_t state, const uint8_t *data) {
#pragma GCC unroll 16
    for (int i = 0; i < BLOCK_SIZE; i += 8) {
        state = ADD_WORD(state, load_le64(data + i));
    }
    return (uint32_t)state;
}

/* tables[n] gives what a block of zeros makes of the state's byte n. */
WITH_INSTRUCTION static void fill_block_tables(tfpb_crc32c *crc) {
    static const uint8_t zeros[BLOCK_SIZE];
    for (int table = 0; table < 4; table++) {
        for (uint32_t byte = 0; byte < 256; byte++) {
            crc->tables[table][byte] = add_block(byte << (8 * table), zeros);
        }
    }
}

/* The instruction's latency is three times its throughput. A CRC is linear, so each block starts
 * from zero, without waiting for the one before, and the tables carry the state past it. */
WITH_INSTRUCTION static uint32_t by_instruction(const tfpb_crc32c *crc, uint32_t before,
                                                const uint8_t *data, size_t size) {
    uint64_t state = ~before;
    for (; size >= BLOCK_SIZE; data += BLOCK_SIZE, size -= BLOCK_SIZE) {
        state = add_block(0, data) ^ crc->tables[0][state & 0xff] ^
                crc->tables[1][(state >> 8) & 0xff] ^ crc->tables[2][(state >> 16) & 0xff] ^
                crc->tables[3][state >> 24];
    }
    for (; size >= 8; data += 8, size -= 8) {
        state = ADD_WORD(state, load_le64(data));
    }
    for (; size > 0; data++, size--) {
        state = ADD_BYTE((uint32_t)state, *data);
    }
    return ~(uint32_t)state;
}
#endif

static uint32_t add_byte(const tfpb_crc32c *crc, uint32_t state, uint8_t byte) {
    return (state >> 8) ^ crc->tables[0][(state ^ byte) & 0xff];
}

/* tables[n] gives the effect of a byte that n more follow, so eight look-ups take a whole word. */
static uint32_t by_tables(const tfpb_crc32c *crc, uint32_t before, const uint8_t *data,
                          size_t size) {
    uint32_t state = ~before;
    for (; size >= 8; data += 8, size -= 8) {
        uint64_t word = load_le64(data) ^ state;
        state = 0;
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++) {
            state ^= crc->tables[7 - i][(word >> (8 * i)) & 0xff];
        }
    }
    for (; size > 0; data++, size--) {
        state = add_byte(crc, state, *data);
    }
    return ~state;
}

void tfpb_crc32c_init_portable(tfpb_crc32c *crc) {
    const uint32_t reversed_polynomial = 0x82f63b78U;
    crc->uses_instruction = false;
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t state = byte;
        for (int bit = 0; bit < 8; bit++) {
            state = (state >> 1) ^ (state & 1 ? reversed_polynomial : 0);
        }
        crc->tables[0][byte] = state;
    }
    for (int table = 1; table < 8; table++) {
        for (int byte = 0; byte < 256; byte++) {
            crc->tables[table][byte] = add_byte(crc, crc->tables[table - 1][byte], 0);
        }
    }
}

void tfpb_crc32c_init(tfpb_crc32c *crc) {
#ifdef WITH_INSTRUCTION
    if (CPU_HAS_INSTRUCTION()) {
        crc->uses_instruction = true;
        fill_block_tables(crc);
        return;
    }
#endif
    tfpb_crc32c_init_portable(crc);
}

uint32_t tfpb_crc32c_extend(const tfpb_crc32c *crc, uint32_t before, const uint8_t *data,
                            size_t size) {
#ifdef WITH_INSTRUCTION
    if (crc->uses_instruction) {
        return by_instruction(crc, before, data, size);
    }
#endif
    return by_tables(crc, before, data, size);
}
