#include "core/map_order.h"

#include "core/keys.h"
#include <tfpb/internal/bytes.h>

/* The unsigned order of `number` is that of the keys. For a string it holds only a few bytes, and
 * the string settles a tie. */
typedef struct ranked_entry {
    uint64_t number;
    const char *string;
    const void *entry;
} ranked_entry;

enum {
    MOST_SORTED_BY_INSERTION = 8
};

/* The end comes first, then the NUL that C0 80 stands for, then the other bytes. */
static int rank_of_byte(const uint8_t *byte) {
    if (byte[0] == 0xc0 && byte[1] == 0x80) {
        return 0;
    }
    return byte[0] ? byte[0] : -1;
}

static int compare_strings(const char *left, const char *right) {
    const uint8_t *a = (const uint8_t *)left;
    const uint8_t *b = (const uint8_t *)right;
    while (*a && *a == *b && (*a != 0xc0 || a[1] == b[1])) {
        a++;
        b++;
    }
    int order = rank_of_byte(a) - rank_of_byte(b);
    return order || !*a ? order : rank_of_byte(a + 1) - rank_of_byte(b + 1);
}

static inline bool comes_before(const ranked_entry *a, const ranked_entry *b) {
    if (a->number == b->number && a->string) {
        return compare_strings(a->string, b->string) < 0;
    }
    return a->number < b->number;
}

static void sort_by_insertion(ranked_entry *entries, size_t count) {
    for (size_t i = 1; i < count; i++) {
        ranked_entry moving = entries[i];
        size_t j = i;
        for (; j > 0 && comes_before(&moving, &entries[j - 1]); j--) {
            entries[j] = entries[j - 1];
        }
        entries[j] = moving;
    }
}

/* A stable merge sort, in which comparing needs no call. `spare` holds half of the entries. */
static void sort(ranked_entry *entries, size_t count, ranked_entry *spare) {
    if (count <= MOST_SORTED_BY_INSERTION) {
        sort_by_insertion(entries, count);
        return;
    }
    size_t half = count / 2;
    sort(entries, half, spare);
    sort(entries + half, count - half, spare);
    const ranked_entry *left = memcpy(spare, entries, half * sizeof *entries);
    const ranked_entry *right = entries + half;
    ranked_entry *out = entries;
    while (left < spare + half && right < entries + count) {
        bool takes_right = comes_before(right, left);
        *out++ = *(takes_right ? right : left);
        right += takes_right;
        left += !takes_right;
    }
    memcpy(out, left, (size_t)(spare + half - left) * sizeof *entries);
}

/* Gives each string the number of the first bytes past those that all of them share. */
static void number_strings(ranked_entry *entries, size_t count) {
    size_t shared = strcspn(entries[0].string, "\xc0");
    for (size_t i = 1; i < count; i++) {
        size_t length = 0;
        while (length < shared && entries[i].string[length] == entries[0].string[length]) {
            length++;
        }
        shared = length;
    }
    for (size_t i = 0; i < count; i++) {
        const uint8_t *byte = (const uint8_t *)entries[i].string + shared;
        for (int shift = 56; shift >= 0 && rank_of_byte(byte) > 0; shift -= 8) {
            entries[i].number |= (uint64_t)*byte++ << shift;
        }
    }
}

static ranked_entry rank(const tfpb_field *key_field, const void *entry) {
    ranked_entry ranked = {.entry = entry ? entry : key_field->owner->default_instance};
    tfpb_value key = tfpb_entry_key(key_field, entry);
    if (key_field->kind == PROTOBUF_C_TYPE_STRING) {
        ranked.string = key.string;
    } else {
        ranked.number = key.uint64 ^ (uint64_t)tfpb_kind_is_signed(key_field->kind) << 63;
    }
    return ranked;
}

bool tfpb_map_sort(tfpb_arena *scratch, const tfpb_field *field, const void **entries,
                   size_t *count) {
    tfpb_arena_space mark = scratch->space;
    size_t length = *count;
    ranked_entry *ranked = tfpb_arena_alloc_array(scratch, length + length / 2, sizeof *ranked);
    if (!ranked) {
        return false;
    }
    for (size_t i = 0; i < length; i++) {
        ranked[i] = rank(tfpb_key_field(field), entries[i]);
    }
    if (length > MOST_SORTED_BY_INSERTION && ranked[0].string) {
        number_strings(ranked, length);
    }
    sort(ranked, length, ranked + length);
    *count = 0;
    for (size_t i = 0; i < length; i++) {
        if (i + 1 == length || comes_before(&ranked[i], &ranked[i + 1])) {
            entries[(*count)++] = ranked[i].entry;
        }
    }
    tfpb_scratch_rewind(scratch, mark);
    return true;
}

const void **tfpb_map_sorted_copy(tfpb_arena *arena, const void *message, const tfpb_field *field,
                                  size_t *count) {
    *count = *tfpb_length(message, field);
    const void **entries = tfpb_allocate(arena, *count * sizeof *entries);
    if (!entries) {
        return NULL;
    }
    tfpb_copy(entries, tfpb_array(message, field), *count * sizeof *entries);
    return tfpb_map_sort(arena, field, entries, count) ? entries : NULL;
}
