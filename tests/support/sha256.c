#include "support/sha256.h"

#include <math.h>
#include <string.h>

enum {
    BLOCK_SIZE = 64,
    ROUNDS = 64,
};

static uint32_t rotate(uint32_t word, int bits) {
    return word >> bits | word << (32 - bits);
}

static uint32_t fraction_of(double root) {
    return (uint32_t)ldexp(root - floor(root), 32);
}

static int next_prime(int number) {
    number++;
    for (int divisor = 2; divisor < number; divisor++) {
        if (number % divisor == 0) {
            return next_prime(number);
        }
    }
    return number;
}

static void add_block(uint32_t state[8], const uint32_t *constants, const uint8_t *block) {
    uint32_t w[ROUNDS] = {0};
    for (size_t i = 0; i < BLOCK_SIZE; i++) {
        w[i / 4] = w[i / 4] << 8 | block[i];
    }
    for (size_t i = 16; i < ROUNDS; i++) {
        w[i] = w[i - 16] + (rotate(w[i - 15], 7) ^ rotate(w[i - 15], 18) ^ w[i - 15] >> 3) +
               w[i - 7] + (rotate(w[i - 2], 17) ^ rotate(w[i - 2], 19) ^ w[i - 2] >> 10);
    }
    uint32_t v[8];
    memcpy(v, state, sizeof v);
    for (size_t i = 0; i < ROUNDS; i++) {
        uint32_t first = v[7] + (rotate(v[4], 6) ^ rotate(v[4], 11) ^ rotate(v[4], 25)) +
                         ((v[4] & v[5]) ^ (~v[4] & v[6])) + constants[i] + w[i];
        uint32_t second = (rotate(v[0], 2) ^ rotate(v[0], 13) ^ rotate(v[0], 22)) +
                          ((v[0] & v[1]) ^ (v[0] & v[2]) ^ (v[1] & v[2]));
        memmove(v + 1, v, sizeof v - sizeof *v);
        v[4] += first;
        v[0] = first + second;
    }
    for (size_t i = 0; i < 8; i++) {
        state[i] += v[i];
    }
}

void sha256(const uint8_t *data, size_t size, uint8_t digest[32]) {
    uint32_t state[ROUNDS];
    uint32_t constants[ROUNDS];
    for (int i = 0, prime = 2; i < ROUNDS; i++, prime = next_prime(prime)) {
        state[i] = fraction_of(sqrt(prime));
        constants[i] = fraction_of(cbrt(prime));
    }
    size_t rest = size % BLOCK_SIZE;
    for (size_t at = 0; at < size - rest; at += BLOCK_SIZE) {
        add_block(state, constants, data + at);
    }
    uint8_t tail[2 * BLOCK_SIZE] = {0};
    size_t tail_size = rest + 9 <= BLOCK_SIZE ? BLOCK_SIZE : sizeof tail;
    memcpy(tail, data + size - rest, rest);
    tail[rest] = 0x80;
    for (size_t i = 0; i < 8; i++) {
        tail[tail_size - 1 - i] = (uint8_t)((uint64_t)size * 8 >> 8 * i);
    }
    for (size_t at = 0; at < tail_size; at += BLOCK_SIZE) {
        add_block(state, constants, tail + at);
    }
    for (size_t i = 0; i < 32; i++) {
        digest[i] = (uint8_t)(state[i / 4] >> (24 - 8 * (i % 4)));
    }
}
