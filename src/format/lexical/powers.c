/* Powers of five and ten, which turn binary exponents into decimal ones. */
#include "format/lexical/number.h"

const uint64_t tfpb_powers_of_five[] = {
    1,
    5,
    25,
    125,
    625,
    3125,
    15625,
    78125,
    390625,
    1953125,
    9765625,
    48828125,
    244140625,
    1220703125,
    6103515625,
    30517578125,
    152587890625,
    762939453125,
    3814697265625,
    19073486328125,
    95367431640625,
    476837158203125,
    2384185791015625,
    11920928955078125,
    59604644775390625,
    298023223876953125,
    1490116119384765625,
    7450580596923828125,
};

const double tfpb_real_powers_of_ten[] = {
    1e-38, 1e-37, 1e-36, 1e-35, 1e-34, 1e-33, 1e-32, 1e-31, 1e-30, 1e-29, 1e-28, 1e-27, 1e-26,
    1e-25, 1e-24, 1e-23, 1e-22, 1e-21, 1e-20, 1e-19, 1e-18, 1e-17, 1e-16, 1e-15, 1e-14, 1e-13,
    1e-12, 1e-11, 1e-10, 1e-9,  1e-8,  1e-7,  1e-6,  1e-5,  1e-4,  1e-3,  1e-2,  1e-1,  1e0,
    1e1,   1e2,   1e3,   1e4,   1e5,   1e6,   1e7,   1e8,   1e9,   1e10,  1e11,  1e12,  1e13,
    1e14,  1e15,  1e16,  1e17,  1e18,  1e19,  1e20,  1e21,  1e22,  1e23,  1e24,  1e25,  1e26,
    1e27,  1e28,  1e29,  1e30,  1e31,  1e32,  1e33,  1e34,  1e35,  1e36,  1e37,  1e38,  1e39,
    1e40,  1e41,  1e42,  1e43,  1e44,  1e45,  1e46,
};

#ifdef __SIZEOF_INT128__
/* The first 128 bits of every 27th power, from TFPB_LEAST_POWER, and the exponent of the last. */
static const struct {
    uint64_t high;
    uint64_t low;
    int twos;
} steps[] = {
    {0x8049a4ac0c5811ae, 0x205b896d777d6278, -942}, {0xcf42894a5dce35ea, 0x52064cac828675b9, -880},
    {0xa76c582338ed2621, 0xaf2af2b80af6f24e, -817}, {0x873e4f75e2224e68, 0x5a7744a6e804a291, -754},
    {0xda7f5bf590966848, 0xaf39a475506a899e, -692}, {0xb080392cc4349dec, 0xbd8d794d96aacfb3, -629},
    {0x8e938662882af53e, 0x547eb47b7282ee9c, -566}, {0xe65829b3046b0afa, 0x0cb4a5a3112a5112, -504},
    {0xba121a4650e4ddeb, 0x92f34d62616ce413, -441}, {0x964e858c91ba2655, 0x3a6a07f8d510f86f, -378},
    {0xf2d56790ab41c2a2, 0xfae27299423fb9c3, -316}, {0xc428d05aa4751e4c, 0xaa97e14c3c26b886, -253},
    {0x9e74d1b791e07e48, 0x775ea264cf55347d, -190}, {0x8000000000000000, 0x0000000000000000, -127},
    {0xcecb8f27f4200f3a, 0x0000000000000000, -65},  {0xa70c3c40a64e6c51, 0x999090b65f67d924, -2},
    {0x86f0ac99b4e8dafd, 0x69a028bb3ded71a3, 61},   {0xda01ee641a708de9, 0xe80e6f4820cc9495, 123},
    {0xb01ae745b101e9e4, 0x5ec05dcff72e7f8f, 186},  {0x8e41ade9fbebc27d, 0x14588f13be847307, 249},
    {0xe5d3ef282a242e81, 0x8f1668c8a86da5fa, 311},  {0xb9a74a0637ce2ee1, 0x6d953e2bd7173692, 374},
    {0x95f83d0a1fb69cd9, 0x4abdaf101564f98e, 437},  {0xf24a01a73cf2dccf, 0xbc633b39673c8cec, 499},
    {0xc3b8358109e84f07, 0x0a862f80ec4700c8, 562},  {0x9e19db92b4e31ba9, 0x6c07a2c26a8346d1, 625},
};

__uint128_t tfpb_estimate_power_of_five(int exponent, int *twos) {
    unsigned index = (unsigned)(exponent - TFPB_LEAST_POWER);
    unsigned step = index / TFPB_MAX_POWER_OF_FIVE;
    uint64_t factor = tfpb_powers_of_five[index % TFPB_MAX_POWER_OF_FIVE];
    int zeros = __builtin_clzll(factor);
    __uint128_t wide = factor << zeros;
    __uint128_t product = wide * steps[step].high + (wide * steps[step].low >> 64);
    int spare = !(product >> 127);
    *twos = steps[step].twos + 64 - zeros - spare;
    return product << spare;
}
#endif
