#include "format/diff/align.h"

#include "containers/names.h"
#include "containers/prefetch.h"

/* The elements that have one name. */
typedef struct group {
    uint32_t waiting; /* the first of the right list's that has no partner yet */
    bool is_on_left;
    bool is_on_right;
    bool is_repeated;
} group;

typedef struct group_table {
    tfpb_names names;
    group *groups; /* one for each name */
} group_table;

/* The index of the name's group, which is added if need be. */
static uint32_t find_group(group_table *table, const char *name) {
    size_t known = table->names.count;
    size_t number = tfpb_names_intern(&table->names, name);
    if (number == known) {
        table->groups[number] = (group){.waiting = TFPB_UNPAIRED};
    }
    return (uint32_t)number;
}

/* Starts to fetch an element and its name, if there is such an element. */
__attribute__((always_inline)) static inline void
expect_element(const void *message, const tfpb_field *list, size_t index) {
    if (index < *tfpb_length(message, list)) {
        prefetch_lines(tfpb_message_at(message, list, index),
                       list->message_type->size / CACHE_LINE + 3);
    }
}

/* Leaves unmoved the longest run of pairs that are in the same order in both lists. `ends[k]` is
 * the last pair of the best run of k + 1 so far, and `before` links each pair to the one before. */
static void find_moves(const tfpb_alignment *pairs, uint32_t count, uint32_t *ends,
                       uint32_t *before) {
    tfpb_aligned *left = pairs->left;
    uint32_t longest = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (left[i].partner == TFPB_UNPAIRED) {
            continue;
        }
        bool extends = longest > 0 && left[ends[longest - 1]].partner < left[i].partner;
        uint32_t low = extends ? longest : 0;
        for (uint32_t high = longest; low < high;) {
            uint32_t middle = low + (high - low) / 2;
            if (left[ends[middle]].partner < left[i].partner) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        before[i] = low ? ends[low - 1] : TFPB_UNPAIRED;
        ends[low] = i;
        longest += low == longest;
    }
    for (uint32_t i = longest ? ends[longest - 1] : TFPB_UNPAIRED; i != TFPB_UNPAIRED;
         i = before[i]) {
        left[i].has_moved = pairs->right[left[i].partner].has_moved = false;
    }
}

bool tfpb_align(tfpb_arena *scratch, const tfpb_field *list, tfpb_naming naming, const void *left,
                const void *right, size_t equal_tail, tfpb_alignment *result) {
    size_t left_count = *tfpb_length(left, list);
    size_t right_count = *tfpb_length(right, list);
    size_t total = left_count + right_count;
    group_table table = {.groups = tfpb_arena_alloc_array(scratch, total, sizeof(group))};
    /* In these, the right list's elements follow the left's. */
    tfpb_aligned *elements = tfpb_arena_alloc_array(scratch, total, sizeof *elements);
    uint32_t *group_of = tfpb_arena_alloc_array(scratch, total, sizeof *group_of);
    uint32_t *links = tfpb_arena_alloc_array(scratch, total, sizeof *links);
    if (!table.groups || !tfpb_names_init(scratch, &table.names, total) || !elements || !group_of ||
        !links) {
        return false;
    }

    *result = (tfpb_alignment){elements, elements + left_count};

    for (uint32_t j = (uint32_t)right_count; j-- > 0;) {
        expect_element(right, list, j - 2 * (size_t)LOOK_AHEAD);
        if (j >= LOOK_AHEAD) {
            tfpb_names_expect(&table.names,
                              tfpb_name_of(naming, tfpb_message_at(right, list, j - LOOK_AHEAD)));
        }
        group_of[left_count + j] =
            find_group(&table, tfpb_name_of(naming, tfpb_message_at(right, list, j)));
        group *same = &table.groups[group_of[left_count + j]];
        same->is_repeated = same->is_on_right;
        same->is_on_right = true;
        links[j] = same->waiting;
        same->waiting = j < right_count - equal_tail ? j : TFPB_UNPAIRED;
        result->right[j] = (tfpb_aligned){.partner = TFPB_UNPAIRED};
    }
    for (uint32_t i = 0, expected = 0; i < left_count; i++) {
        expect_element(left, list, (size_t)i + LOOK_AHEAD);
        expect_element(right, list, (size_t)expected + LOOK_AHEAD);
        const char *name = tfpb_name_of(naming, tfpb_message_at(left, list, i));
        /* Most elements follow the same one in both lists, and need no look-up. */
        bool follows = expected < right_count &&
                       strcmp(table.names.items[group_of[left_count + expected]], name) == 0;
        group_of[i] = follows ? group_of[left_count + expected] : find_group(&table, name);
        group *same = &table.groups[group_of[i]];
        same->is_repeated = same->is_repeated || same->is_on_left;
        same->is_on_left = true;
        uint32_t j = i < left_count - equal_tail ? same->waiting
                                                 : (uint32_t)(right_count - (left_count - i));
        elements[i] = (tfpb_aligned){.partner = j, .has_moved = j != TFPB_UNPAIRED};
        if (j != TFPB_UNPAIRED) {
            result->right[j] = (tfpb_aligned){.partner = i, .has_moved = true};
            same->waiting = links[j];
            expected = j + 1;
        }
    }
    for (size_t i = 0; i < total; i++) {
        elements[i].is_unique = !table.groups[group_of[i]].is_repeated;
    }
    find_moves(result, (uint32_t)left_count, group_of, links);
    return true;
}
