/* Putting a map's entries in the order in which they are printed. */
#include "core/map_order.h"
#include "format/lexical/lanes.h"
#include "format/lexical/stack.h"

enum {
    FEW_ENTRIES = 8,
    MOST_COUNTED = 64,
};

TFPB_INLINE const void *entry_at(const char *array, size_t index, const tfpb_field *field) {
    return tfpb_load_message(array + index * sizeof(void *), field);
}

/* The first bytes of a key, as a number that sorts as they do. */
typedef struct prefix {
    uint64_t high;
    uint64_t low;
} prefix;

/* Two bytes tell most of a few keys apart. False if the bytes do not sort as numbers: C0 may start
 * a stored NUL, and FF could overflow a comparison. */
TFPB_INLINE bool get_prefix(const char *key, bool is_one_of_few, prefix *result) {
    if (is_one_of_few) {
        uint8_t first = (uint8_t)key[0];
        uint8_t second = (uint8_t)key[first != 0];
        *result = (prefix){(uint64_t)first << 8 | second, 0};
        return first != 0xc0 && second != 0xc0;
    }
    size_t length = strlen(key) + 1;
    tfpb_lanes c;
    tfpb_get_short(&c, key, length < TFPB_LANES ? length : TFPB_LANES - 1);
    *result = (prefix){__builtin_bswap64(tfpb_get_8_chars((const char *)&c)),
                       __builtin_bswap64(tfpb_get_8_chars((const char *)&c + 8))};
    tfpb_lanes flags = (tfpb_lanes)(c == (signed char)0xc0) | (tfpb_lanes)(c == (signed char)0xff);
    return !tfpb_lane_bits(&flags);
}

/* Places each entry by counting the lower prefixes. That takes more steps than a sort, but none is
 * a branch that a processor gets wrong. False if the whole map still needs tfpb_map_sort. */
TFPB_INLINE bool sort_by_counting(tfpb_arena *scratch, const tfpb_field *field, const char *array,
                                  const void **entries, size_t count, bool has_few) {
    prefix prefixes[MOST_COUNTED];
    uint8_t ties[MOST_COUNTED] = {0};
    uint32_t offset = tfpb_key_field(field)->offset;
    for (size_t i = 0; i < count; i++) {
        if (!get_prefix(tfpb_load_string((const char *)entry_at(array, i, field) + offset), has_few,
                        &prefixes[i])) {
            return false;
        }
    }
    size_t tied = 0;
    for (size_t i = 0; i < count; i++) {
        size_t place = 0;
        for (size_t j = 0; j < count; j++) {
            place += prefixes[j].high <
                     prefixes[i].high + (!has_few && prefixes[j].low < prefixes[i].low);
        }
        tied |= ties[place];
        entries[place + ties[place]++] = entry_at(array, i, field);
    }
    for (size_t place = 0; tied && place < count; place += ties[place]) {
        size_t kept = ties[place];
        if (kept > 1 &&
            (!tfpb_map_sort(scratch, field, entries + place, &kept) || kept < ties[place])) {
            return false;
        }
    }
    return true;
}

const char *tfpb_stack_push_sorted(tfpb_stack *stack, const void *message, const tfpb_field *field,
                                   size_t *count) {
    size_t length = *count = *tfpb_length(message, field);
    const char *array = tfpb_array(message, field);
    if (length <= 1) {
        return array;
    }
    const void **entries = tfpb_stack_push(stack, length * sizeof *entries);
    if (!entries) {
        return NULL;
    }
    if (length <= MOST_COUNTED && tfpb_key_field(field)->kind == PROTOBUF_C_TYPE_STRING &&
        (length <= FEW_ENTRIES
             ? sort_by_counting(stack->scratch, field, array, entries, length, true)
             : sort_by_counting(stack->scratch, field, array, entries, length, false))) {
        return (const char *)entries;
    }
    memcpy(entries, array, length * sizeof *entries);
    return tfpb_map_sort(stack->scratch, field, entries, count) ? (const char *)entries : NULL;
}
