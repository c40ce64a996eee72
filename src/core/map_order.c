/* The canonical order of a map's entries. */
#include <stdlib.h>

#include "core/bytes.h"
#include "core/keys.h"
#include "core/map.h"

/* The key is a string, or a number whose unsigned order is the wanted one. */
typedef struct ranked_entry {
    const char *string;
    uint64_t number;
    const void *entry;
    size_t position;
} ranked_entry;

enum {
    MOST_SORTED_BY_INSERTION = 16
};

/* The end comes first, then the NUL that C0 80 stands for, then the other bytes. */
static int rank_of_byte(const uint8_t *byte) {
    if (byte[0] == 0xc0 && byte[1] == 0x80) {
        return 0;
    }
    return byte[0] ? byte[0] : -1;
}

static int compare_keys(const ranked_entry *left, const ranked_entry *right) {
    if (!left->string) {
        return (left->number > right->number) - (left->number < right->number);
    }
    const uint8_t *a = (const uint8_t *)left->string;
    const uint8_t *b = (const uint8_t *)right->string;
    while (*a && *a == *b && (*a != 0xc0 || a[1] == b[1])) {
        a++;
        b++;
    }
    int order = rank_of_byte(a) - rank_of_byte(b);
    return order || !*a ? order : rank_of_byte(a + 1) - rank_of_byte(b + 1);
}

static int compare_entries(const void *left, const void *right) {
    const ranked_entry *a = left;
    const ranked_entry *b = right;
    int order = compare_keys(a, b);
    return order ? order : (a->position > b->position) - (a->position < b->position);
}

static void sort(ranked_entry *entries, size_t count) {
    if (count > MOST_SORTED_BY_INSERTION) {
        qsort(entries, count, sizeof *entries, compare_entries);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        ranked_entry moving = entries[i];
        size_t j = i;
        for (; j > 0 && compare_keys(&entries[j - 1], &moving) > 0; j--) {
            entries[j] = entries[j - 1];
        }
        entries[j] = moving;
    }
}

static ranked_entry rank(const tfpb_field *key_field, const void *entry, size_t position) {
    ranked_entry ranked = {.entry = entry ? entry : key_field->owner->default_instance,
                           .position = position};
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
    ranked_entry *ranked = tfpb_arena_alloc_array(scratch, length, sizeof *ranked);
    if (!ranked) {
        return false;
    }
    for (size_t i = 0; i < length; i++) {
        ranked[i] = rank(tfpb_key_field(field), entries[i], i);
    }
    sort(ranked, length);
    *count = 0;
    for (size_t i = 0; i < length; i++) {
        if (i + 1 == length || compare_keys(&ranked[i], &ranked[i + 1]) != 0) {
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
