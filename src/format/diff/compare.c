#include "format/diff/compare.h"

#include <stdio.h>
#include <stdlib.h>
#include <tfpb/internal/equal.h>

#include "core/checks.h"
#include "core/map_order.h"
#include "format/diff/align.h"
#include "message/walk.h"

/* A list of scalars with more differences than this gets one line for all. */
enum {
    MOST_LINES_FOR_A_LIST = 10
};

static bool fail_for_memory(tfpb_comparison *state) {
    return tfpb_fail(state->printer.base.error, TFPB_ERROR_MEMORY);
}

/* False for messages that could not be compared too, so that the walk finds out why. */
static bool are_equal_messages(const tfpb_type *type, const void *left, const void *right,
                               int depth) {
    return depth > 1 &&
           tfpb_equal(type, left, right, &(tfpb_walk_options){.max_depth = depth - 1}, NULL);
}

static bool are_equal(const tfpb_field *field, const void *left, const void *right, int depth) {
    if (!left || !right) {
        return false;
    }
    return field->kind == PROTOBUF_C_TYPE_MESSAGE
               ? are_equal_messages(field->message_type, tfpb_load_message(left, field),
                                    tfpb_load_message(right, field), depth)
               : tfpb_equal_content(&(tfpb_walk){0}, left, right, field, 0);
}

/* Either slot may be NULL, but not both. */
static bool compare_values(tfpb_comparison *state, const tfpb_diff_step *at,
                           const tfpb_field *field, const void *left, const void *right,
                           int depth) {
    if (left && right && field->kind == PROTOBUF_C_TYPE_MESSAGE) {
        return depth > 0
                   ? tfpb_compare(state, at, field->message_type, tfpb_load_message(left, field),
                                  tfpb_load_message(right, field), depth - 1)
                   : tfpb_fail(state->printer.base.error, TFPB_ERROR_DEPTH);
    }
    return are_equal(field, left, right, depth) ||
           tfpb_report(state, at, field, (tfpb_side){left, 0}, (tfpb_side){right, 0}, NULL);
}

/* The field of `at` in two messages. */
typedef struct lists {
    tfpb_diff_step *at;
    const void *left;
    const void *right;
    size_t left_count;
    size_t right_count;
    size_t equal_count; /* of the elements at their start */
    int depth;
} lists;

/* NULL past the end. */
static const void *element_of(const void *message, const tfpb_field *field, size_t index) {
    return index < *tfpb_length(message, field) ? tfpb_element(message, field, index) : NULL;
}

static bool are_equal_at(const lists *both, size_t i, size_t j) {
    const tfpb_field *field = both->at->field;
    return are_equal(field, element_of(both->left, field, i), element_of(both->right, field, j),
                     both->depth);
}

/* The generated code finds equal elements much faster than the walk. */
static bool compare_elements(tfpb_comparison *state, const lists *both, size_t i, size_t j) {
    const tfpb_field *field = both->at->field;
    bool was_tried = i == both->equal_count && j == i;
    return (!was_tried && are_equal_at(both, i, j)) ||
           compare_values(state, both->at, field, element_of(both->left, field, i),
                          element_of(both->right, field, j), both->depth);
}

static bool summarize(tfpb_comparison *state, const lists *both, size_t count) {
    char note[128];
    if (both->left_count == both->right_count) {
        snprintf(note, sizeof note, " (%zu of %zu values differ)", count, both->left_count);
    } else {
        snprintf(note, sizeof note, " (%zu values differ; the lists have %zu and %zu)", count,
                 both->left_count, both->right_count);
    }
    const tfpb_field *field = both->at->field;
    size_t first = both->at->index = both->equal_count;
    return tfpb_report(state, both->at, field, (tfpb_side){element_of(both->left, field, first), 0},
                       (tfpb_side){element_of(both->right, field, first), 0}, note);
}

static bool compare_by_index(tfpb_comparison *state, const lists *both) {
    size_t longer = both->left_count > both->right_count ? both->left_count : both->right_count;
    if (!state->options.whole && both->at->field->kind != PROTOBUF_C_TYPE_MESSAGE) {
        size_t count = 0;
        for (size_t i = both->equal_count; i < longer; i++) {
            count += !are_equal_at(both, i, i);
        }
        if (count > MOST_LINES_FOR_A_LIST) {
            return summarize(state, both, count);
        }
    }
    for (size_t i = both->equal_count; i < longer; i++) {
        both->at->index = i;
        if (!compare_elements(state, both, i, i)) {
            return false;
        }
    }
    return true;
}

/* Points the path at an element: by its name, if that picks out no other. */
static void aim(tfpb_diff_step *at, tfpb_naming naming, const void *message, size_t index,
                const tfpb_aligned *elements) {
    const char *name = tfpb_name_of(naming, tfpb_message_at(message, at->field, index));
    bool is_usable = elements[index].is_unique && *name &&
                     strnlen(name, TFPB_LONGEST_KEY + 1) <= TFPB_LONGEST_KEY;
    at->index = index;
    at->name = is_usable ? name : NULL;
}

/* Whether two elements differ in their names only. `copy` has room for one. */
static bool is_renamed(const lists *both, tfpb_naming naming, size_t i, size_t j, void *copy) {
    const tfpb_field *field = both->at->field;
    const void *right = tfpb_message_at(both->right, field, j);
    memcpy(copy, tfpb_message_at(both->left, field, i), field->message_type->size);
    if (!naming.via) {
        memcpy(tfpb_slot(copy, naming.name), tfpb_slot(right, naming.name), sizeof(char *));
    }
    return are_equal_messages(field->message_type, copy, right, both->depth);
}

static bool compare_by_name(tfpb_comparison *state, const lists *both, tfpb_naming naming,
                            tfpb_arena *scratch) {
    tfpb_diff_step *at = both->at;
    tfpb_alignment pairs;
    void *copy = tfpb_arena_alloc(scratch, at->field->message_type->size);
    /* Where names are missing or shared, this keeps one insertion from shifting all that follow. */
    size_t left_end = both->left_count;
    size_t right_end = both->right_count;
    while (left_end > both->equal_count && right_end > both->equal_count && left_end != right_end &&
           are_equal_at(both, left_end - 1, right_end - 1)) {
        left_end--;
        right_end--;
    }
    if (!copy || !tfpb_align(scratch, at->field, naming, both->left, both->right,
                             both->left_count - left_end, &pairs)) {
        return fail_for_memory(state);
    }
    bool is_ok = true;
    for (size_t i = both->equal_count, j = i; is_ok && (i < left_end || j < right_end);) {
        bool is_removed = i < left_end && pairs.left[i].partner == TFPB_UNPAIRED;
        bool is_added = j < right_end && pairs.right[j].partner == TFPB_UNPAIRED;
        if (j < right_end && pairs.right[j].has_moved) {
            j++;
        } else if (is_added && !is_removed) {
            aim(at, naming, both->right, j, pairs.right);
            is_ok = compare_elements(state, both, SIZE_MAX, j++);
        } else {
            aim(at, naming, both->left, i, pairs.left);
            size_t partner = is_removed ? SIZE_MAX : pairs.left[i].partner;
            if (pairs.left[i].has_moved) {
                is_ok = tfpb_report_move(state, at, i, partner);
            } else if (!is_removed || (is_added && is_renamed(both, naming, i, j, copy))) {
                partner = j++;
            }
            is_ok = is_ok && compare_elements(state, both, i++, partner);
        }
    }
    return is_ok;
}

static bool compare_lists(tfpb_comparison *state, tfpb_diff_step *at, const void *left,
                          const void *right, int depth) {
    lists both = {at, left, right, *tfpb_length(left, at->field), *tfpb_length(right, at->field),
                  0,  depth};
    /* A lone element is likely to be most of the message, and would be gone through twice. */
    bool is_lone = at->field->kind == PROTOBUF_C_TYPE_MESSAGE && both.left_count == 1;
    while (!is_lone && are_equal_at(&both, both.equal_count, both.equal_count)) {
        both.equal_count++;
    }
    if (both.equal_count == both.left_count && both.equal_count == both.right_count) {
        return true;
    }
    tfpb_naming naming = state->options.by_index ? (tfpb_naming){0} : tfpb_naming_of(at->field);
    if (!naming.name) {
        return compare_by_index(state, &both);
    }
    tfpb_arena *scratch = tfpb_arena_new_scratch(state->printer.base.maps.scratch);
    bool is_ok = compare_by_name(state, &both, naming, scratch);
    tfpb_arena_free(scratch);
    return is_ok;
}

/* A map's entries that are still to compare, by key. */
typedef struct queue {
    const char *slots;
    size_t count;
} queue;

static const void *first_entry(const queue *entries, const tfpb_field *field) {
    return entries->count ? tfpb_load_message(entries->slots, field) : NULL;
}

static const void *take_value(queue *entries, const void *entry, const tfpb_field *field) {
    if (!entry) {
        return NULL;
    }
    entries->slots += sizeof entry;
    entries->count--;
    return tfpb_slot(entry, tfpb_value_field(field));
}

/* Of two entries with different keys, makes NULL the one that comes later. */
static bool keep_first(tfpb_arena *scratch, const tfpb_field *field, const void **left,
                       const void **right) {
    const void *pair[] = {*left, *right};
    size_t count = 2;
    if (!tfpb_map_sort(scratch, field, pair, &count)) {
        return false;
    }
    if (count == 2) {
        *(pair[0] == *left ? right : left) = NULL;
    }
    return true;
}

static bool compare_maps(tfpb_comparison *state, tfpb_diff_step *at, const void *left,
                         const void *right, int depth) {
    const tfpb_field *field = at->field;
    tfpb_stack *maps = &state->printer.base.maps;
    size_t mark = maps->used;
    queue a;
    queue b;
    a.slots = tfpb_stack_push_sorted(maps, left, field, &a.count);
    b.slots = tfpb_stack_push_sorted(maps, right, field, &b.count);
    if ((a.count && !a.slots) || (b.count && !b.slots)) {
        return fail_for_memory(state);
    }
    while (a.count || b.count) {
        const void *x = first_entry(&a, field);
        const void *y = first_entry(&b, field);
        if (x && y && !keep_first(maps->scratch, field, &x, &y)) {
            return fail_for_memory(state);
        }
        at->entry = x ? x : y;
        if (!compare_values(state, at, tfpb_value_field(field), take_value(&a, x, field),
                            take_value(&b, y, field), depth - 1)) {
            return false;
        }
    }
    maps->used = mark;
    return true;
}

static bool compare_field(tfpb_comparison *state, const tfpb_diff_step *parent,
                          const tfpb_field *field, const void *left, const void *right, int depth) {
    bool left_is_set = tfpb_is_set(left, field);
    bool right_is_set = tfpb_is_set(right, field);
    if (!left_is_set && !right_is_set) {
        return true;
    }
    tfpb_diff_step at = {.parent = parent, .field = field};
    if (tfpb_is_list_or_map(field)) {
        return field->form == TFPB_MAP ? compare_maps(state, &at, left, right, depth)
                                       : compare_lists(state, &at, left, right, depth);
    }
    return compare_values(state, &at, field, left_is_set ? tfpb_slot(left, field) : NULL,
                          right_is_set ? tfpb_slot(right, field) : NULL, depth);
}

typedef const ProtobufCMessageUnknownField *unknown;

static int compare_arrivals(const void *left, const void *right) {
    unknown a = *(const unknown *)left;
    unknown b = *(const unknown *)right;
    return a->tag != b->tag ? (a->tag > b->tag) - (a->tag < b->tag) : (a > b) - (a < b);
}

/* By number and then by arrival, ending with NULL. */
static const unknown *sort_unknown(tfpb_stack *stack, const ProtobufCMessage *message) {
    size_t count = message->n_unknown_fields;
    unknown *fields = tfpb_stack_push(stack, (count + 1) * sizeof(unknown));
    if (fields) {
        for (size_t i = 0; i < count; i++) {
            fields[i] = &message->unknown_fields[i];
        }
        qsort(fields, count, sizeof(unknown), compare_arrivals);
        fields[count] = NULL;
    }
    return fields;
}

static tfpb_side side_of(const ProtobufCMessage *message, unknown field) {
    return field ? (tfpb_side){message, (size_t)(field - message->unknown_fields)} : (tfpb_side){0};
}

/* Either field may be NULL, but not both. */
static bool compare_unknown_pair(tfpb_comparison *state, const tfpb_diff_step *at, const void *left,
                                 unknown a, const void *right, unknown b) {
    if (a && b) {
        ProtobufCMessage only_a = {NULL, 1, (ProtobufCMessageUnknownField *)a};
        ProtobufCMessage only_b = {NULL, 1, (ProtobufCMessageUnknownField *)b};
        tfpb_scratch scratch;
        tfpb_walk walk = {.scratch = &scratch};
        bool is_equal = tfpb_step_equal_unknown(&walk, &only_a, &only_b);
        if (!tfpb_walk_end(&walk, state->printer.base.error) || is_equal) {
            return !walk.failure;
        }
    }
    return tfpb_report(state, at, NULL, side_of(left, a), side_of(right, b), NULL);
}

static bool compare_unknown(tfpb_comparison *state, const tfpb_diff_step *parent, const void *left,
                            const void *right) {
    tfpb_stack *stack = &state->printer.base.maps;
    size_t mark = stack->used;
    const unknown *a = sort_unknown(stack, left);
    const unknown *b = sort_unknown(stack, right);
    if (!a || !b) {
        return fail_for_memory(state);
    }
    tfpb_diff_step at = {.parent = parent};
    while (*a || *b) {
        uint32_t number = !*b || (*a && (*a)->tag < (*b)->tag) ? (*a)->tag : (*b)->tag;
        at.index = number == at.number ? at.index + 1 : 0;
        at.number = number;
        unknown x = *a && (*a)->tag == number ? *a++ : NULL;
        unknown y = *b && (*b)->tag == number ? *b++ : NULL;
        if (!compare_unknown_pair(state, &at, left, x, right, y)) {
            return false;
        }
    }
    stack->used = mark;
    return true;
}

bool tfpb_compare(tfpb_comparison *state, const tfpb_diff_step *parent, const tfpb_type *type,
                  const void *left, const void *right, int depth) {
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (!compare_field(state, parent, &type->fields[i], left, right, depth)) {
            return false;
        }
    }
    return (!tfpb_keeps_unknown(left, type) && !tfpb_keeps_unknown(right, type)) ||
           compare_unknown(state, parent, left, right);
}
