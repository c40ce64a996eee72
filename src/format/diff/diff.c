/* The differences between two messages. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <tfpb/diff.h>
#include <tfpb/internal/equal.h>
#include <tfpb/wire.h>

#include "core/checks.h"
#include "core/map.h"
#include "format/text/write.h"
#include "message/walk.h"

/* Every path below a key repeats it, so a longer one is cut short. */
enum {
    LONGEST_KEY = 1024
};

typedef struct comparison {
    tfpb_text_printer printer;
    tfpb_arena *arena;
    tfpb_stack found;
} comparison;

/* The last part of a path. An unknown field has only a number and an index. */
typedef struct step {
    const struct step *parent;
    const tfpb_field *field;
    uint32_t number;
    size_t index;
    const void *entry;
} step;

/* One side of a difference: a slot of `field`, or for an unknown field, the message and which. */
typedef struct side {
    const void *holder; /* NULL if this side lacks it */
    size_t unknown_index;
} side;

static bool compare_messages(comparison *state, const step *parent, const tfpb_type *type,
                             const void *left, const void *right);

static bool fail_for_memory(comparison *state) {
    return tfpb_fail(state->printer.base.error, TFPB_ERROR_MEMORY);
}

static char *print_key(tfpb_text_printer *printer, char *out, const step *at) {
    const tfpb_field *key = tfpb_key_field(at->field);
    const void *slot = tfpb_slot(at->entry, key);
    if (key->kind != PROTOBUF_C_TYPE_STRING ||
        strnlen(tfpb_load_string(slot), LONGEST_KEY + 1) <= LONGEST_KEY) {
        return tfpb_text_print_value(printer, out, key, slot, 0);
    }
    char start[LONGEST_KEY + sizeof "..."];
    memcpy(mempcpy(start, tfpb_load_string(slot), LONGEST_KEY), "...", sizeof "...");
    return tfpb_print_text_string(&printer->base, out, start, false);
}

static char *print_path(tfpb_text_printer *printer, char *out, const step *at) {
    if (out && at->parent) {
        out = print_path(printer, out, at->parent);
        out = out ? TFPB_PUT_LITERAL(out, ".") : NULL;
    }
    const tfpb_field *field = at->field;
    if (!out || !(out = tfpb_print_reserve(&printer->base, out, field ? field->name_length : 0))) {
        return NULL;
    }
    out = field ? tfpb_put_name(out, field->name, field->name_length)
                : tfpb_put_unsigned(out, at->number);
    if (field && !tfpb_is_list_or_map(field)) {
        return out;
    }
    *out++ = '[';
    out = field && at->entry ? print_key(printer, out, at) : tfpb_put_unsigned(out, at->index);
    return out ? TFPB_PUT_LITERAL(out, "]") : NULL;
}

/* Text format spells every NaN alike, so any but the one that it reads gets its bits too. */
static char *put_nan_bits(char *out, ProtobufCType kind, const void *slot) {
    bool is_real = kind == PROTOBUF_C_TYPE_FLOAT || kind == PROTOBUF_C_TYPE_DOUBLE;
    if (!out || !is_real || !isnan(tfpb_load_real(slot, kind))) {
        return out;
    }
    uint64_t usual;
    tfpb_store_real(&usual, kind, NAN);
    uint64_t bits = tfpb_load_bits(slot, kind);
    return bits == tfpb_load_bits(&usual, kind)
               ? out
               : out + snprintf(out, TFPB_NUMBER_ROOM, "(0x%" PRIx64 ")", bits);
}

static bool describe(comparison *state, const tfpb_field *field, side value, const char **text) {
    *text = NULL;
    if (!value.holder) {
        return true;
    }
    tfpb_text_printer *printer = &state->printer;
    char *out = tfpb_print_to_arena(&printer->base, state->arena);
    if (out && field) {
        out = tfpb_text_print_value(printer, out, field, value.holder, TFPB_MAX_DEPTH);
        out = put_nan_bits(out, field->kind, value.holder);
    } else if (out) {
        out = tfpb_text_print_unknown_value(printer, out, value.holder, value.unknown_index,
                                            TFPB_MAX_DEPTH);
    }
    return (*text = tfpb_print_keep(&printer->base, out)) != NULL;
}

static bool report(comparison *state, const step *at, const tfpb_field *field, side left,
                   side right) {
    tfpb_difference *difference = tfpb_stack_push(&state->found, sizeof *difference);
    if (!difference) {
        return fail_for_memory(state);
    }
    tfpb_printer *base = &state->printer.base;
    char *out = print_path(&state->printer, tfpb_print_to_arena(base, state->arena), at);
    difference->path = tfpb_print_keep(base, out);
    return difference->path && describe(state, field, left, &difference->left) &&
           describe(state, field, right, &difference->right);
}

/* Either slot may be NULL, but not both. */
static bool compare_values(comparison *state, const step *at, const tfpb_field *field,
                           const void *left, const void *right) {
    if (left && right) {
        if (field->kind == PROTOBUF_C_TYPE_MESSAGE) {
            return compare_messages(state, at, field->message_type, tfpb_load_message(left, field),
                                    tfpb_load_message(right, field));
        }
        if (tfpb_equal_content(&(tfpb_walk){0}, left, right, field, 0)) {
            return true;
        }
    }
    return report(state, at, field, (side){left, 0}, (side){right, 0});
}

static bool compare_lists(comparison *state, step *at, const void *left, const void *right) {
    const tfpb_field *field = at->field;
    size_t left_count = *tfpb_length(left, field);
    size_t right_count = *tfpb_length(right, field);
    for (size_t i = 0; i < left_count || i < right_count; i++) {
        at->index = i;
        if (!compare_values(state, at, field, i < left_count ? tfpb_element(left, field, i) : NULL,
                            i < right_count ? tfpb_element(right, field, i) : NULL)) {
            return false;
        }
    }
    return true;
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

static bool compare_maps(comparison *state, step *at, const void *left, const void *right) {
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
                            take_value(&b, y, field))) {
            return false;
        }
    }
    maps->used = mark;
    return true;
}

static bool compare_field(comparison *state, const step *parent, const tfpb_field *field,
                          const void *left, const void *right) {
    bool left_is_set = tfpb_is_set(left, field);
    bool right_is_set = tfpb_is_set(right, field);
    if (!left_is_set && !right_is_set) {
        return true;
    }
    step at = {.parent = parent, .field = field};
    if (tfpb_is_list_or_map(field)) {
        return field->form == TFPB_MAP ? compare_maps(state, &at, left, right)
                                       : compare_lists(state, &at, left, right);
    }
    return compare_values(state, &at, field, left_is_set ? tfpb_slot(left, field) : NULL,
                          right_is_set ? tfpb_slot(right, field) : NULL);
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

static side side_of(const ProtobufCMessage *message, unknown field) {
    return field ? (side){message, (size_t)(field - message->unknown_fields)} : (side){0};
}

/* Either field may be NULL, but not both. */
static bool compare_unknown_pair(comparison *state, const step *at, const void *left, unknown a,
                                 const void *right, unknown b) {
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
    return report(state, at, NULL, side_of(left, a), side_of(right, b));
}

static bool compare_unknown(comparison *state, const step *parent, const void *left,
                            const void *right) {
    tfpb_stack *stack = &state->printer.base.maps;
    size_t mark = stack->used;
    const unknown *a = sort_unknown(stack, left);
    const unknown *b = sort_unknown(stack, right);
    if (!a || !b) {
        return fail_for_memory(state);
    }
    step at = {.parent = parent};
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

static bool compare_messages(comparison *state, const step *parent, const tfpb_type *type,
                             const void *left, const void *right) {
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (!compare_field(state, parent, &type->fields[i], left, right)) {
            return false;
        }
    }
    return (!tfpb_keeps_unknown(left, type) && !tfpb_keeps_unknown(right, type)) ||
           compare_unknown(state, parent, left, right);
}

static const tfpb_differences *keep_found(comparison *state) {
    tfpb_differences *result = tfpb_allocate(state->arena, sizeof *result);
    tfpb_difference *items = tfpb_allocate(state->arena, state->found.used);
    if (!result || !items) {
        fail_for_memory(state);
        return NULL;
    }
    tfpb_copy(items, state->found.base, state->found.used);
    *result = (tfpb_differences){items, state->found.used / sizeof *items};
    return result;
}

static bool is_in_limits(const tfpb_type *type, const void *message,
                         const tfpb_walk_options *options, tfpb_error *error) {
    return tfpb_check_message(type, message, error) &&
           tfpb_size(type, message, options, error) != SIZE_MAX;
}

const tfpb_differences *tfpb_diff(tfpb_arena *arena, const tfpb_type *type, const void *left,
                                  const void *right, const tfpb_walk_options *options,
                                  tfpb_error *error) {
    if (!tfpb_check_input(arena, type, NULL, 0, error)) {
        return NULL;
    }
    /* Measuring refuses what is too deep or too large, so the walk needs no limits of its own. */
    if ((left || right) &&
        (!is_in_limits(type, left, options, error) || !is_in_limits(type, right, options, error))) {
        return NULL;
    }
    comparison state;
    tfpb_text_printer_begin(&state.printer, arena, type,
                            &(tfpb_text_write_options){.one_line = true}, error);
    state.printer.check_utf8 = false;
    state.arena = arena;
    state.found = state.printer.base.maps;
    bool is_done = left == right || tfpb_equal(type, left, right, options, NULL) ||
                   compare_messages(&state, NULL, type, left, right);
    const tfpb_differences *result = is_done ? keep_found(&state) : NULL;
    tfpb_printer_end(&state.printer.base, result);
    return result;
}
