/* Storing what the readers of text format and JSON have read. A function named try does the usual
 * case quickly, and for any other returns NULL and leaves the error alone. */
#ifndef TFPB_FORMAT_LEXICAL_FILL_H
#define TFPB_FORMAT_LEXICAL_FILL_H

#include "format/lexical/scanner.h"

/* The digits at `next` of the usual integer. */
TFPB_INLINE const char *tfpb_try_magnitude(const tfpb_scanner *scanner, const char *next,
                                           ProtobufCType kind, bool is_negative, void *slot) {
    const char *text = tfpb_window(scanner, next);
    uint64_t magnitude;
    size_t length = tfpb_get_short_integer(text, &magnitude);
    if (TFPB_UNLIKELY(!length || tfpb_continues_number(text[length]) ||
                      (is_negative && !magnitude) ||
                      !tfpb_store_integer(slot, kind, is_negative, magnitude))) {
        return NULL;
    }
    return next + length;
}

const char *tfpb_try_negative(const tfpb_scanner *scanner, const char *digits, ProtobufCType kind,
                              void *slot);

/* Stores the usual integer: short, decimal, in range and not -0. */
TFPB_INLINE const char *tfpb_try_integer(const tfpb_scanner *scanner, const char *next,
                                         ProtobufCType kind, void *slot) {
    return TFPB_UNLIKELY(*tfpb_window(scanner, next) == '-')
               ? tfpb_try_negative(scanner, next + 1, kind, slot)
               : tfpb_try_magnitude(scanner, next, kind, false, slot);
}

/* tfpb_claim for a field of a new message, whose oneofs hold only zeros. */
TFPB_INLINE void *tfpb_scan_claim(void *message, const tfpb_field *field) {
    if (field->state_offset) {
        *tfpb_state(message, field) = field->oneof ? field->number : 1;
    }
    return tfpb_slot(message, field);
}

/* Stores in `slot` a new message below one that has `depth` levels left. NULL on failure. */
TFPB_INLINE void *tfpb_scan_new_message(tfpb_scanner *scanner, const char *at,
                                        const tfpb_type *type, void *slot, int depth) {
    void *message = TFPB_LIKELY(depth > 0) ? tfpb_allocate_message(scanner->arena, type) : NULL;
    if (TFPB_UNLIKELY(!message)) {
        tfpb_scan_fail_with(scanner, at, depth > 0 ? TFPB_ERROR_MEMORY : TFPB_ERROR_DEPTH);
    }
    tfpb_store_pointer(slot, message);
    return message;
}

/* Stores `length` bytes at `copy` as a string or bytes. */
TFPB_INLINE void tfpb_store_text(void *slot, ProtobufCType kind, void *copy, size_t length) {
    if (kind == PROTOBUF_C_TYPE_STRING) {
        tfpb_store_pointer(slot, copy);
    } else {
        *(ProtobufCBinaryData *)slot = (ProtobufCBinaryData){length, copy};
    }
}

/* Copies the usual string to the arena's free space: it is in double quotes, is ASCII without
 * escapes, and there is room for it. Returns its closing quote, or NULL for any other. */
TFPB_INLINE const char *tfpb_try_string(const tfpb_scanner *scanner, const char *open) {
    if (TFPB_UNLIKELY(tfpb_peek(scanner, open) != '"')) {
        return NULL;
    }
    const tfpb_arena_space room = *tfpb_space(scanner->arena);
    const char *next = open + 1;
    for (char *out = room.next; TFPB_LIKELY(room.end - out >= TFPB_WINDOW); out += TFPB_WINDOW) {
        const char *text = tfpb_window(scanner, next);
        uint32_t stops = tfpb_stop_lanes(text, '"');
        stops |= tfpb_stop_lanes(text + TFPB_LANES, '"') << TFPB_LANES;
        memcpy(out, text, TFPB_WINDOW);
        if (stops) {
            unsigned count = (unsigned)__builtin_ctz(stops);
            out[count] = '\0';
            return TFPB_LIKELY(text[count] == '"') ? next + count : NULL;
        }
        next += TFPB_WINDOW;
    }
    return NULL;
}

/* Stores that copy. */
TFPB_INLINE void tfpb_keep_tried_string(tfpb_scanner *scanner, const char *open, const char *close,
                                        ProtobufCType kind, void *slot) {
    size_t length = (size_t)(close - open - 1);
    tfpb_store_text(slot, kind, tfpb_bump(scanner->arena, length + 1), length);
}

/* Stores a copy of input that needs no check or change, and returns the end of its closing quote.
 */
const char *tfpb_scan_keep_plain(tfpb_scanner *scanner, tfpb_span plain, ProtobufCType kind,
                                 void *slot);

/* Stores a copy of any bytes in a string or bytes field, whose value is at `at`. JSON's
 * strings have been checked already. */
bool tfpb_scan_keep_string(tfpb_scanner *scanner, const char *at, tfpb_span bytes,
                           const tfpb_field *field, void *slot);

/* The slot of one more element, which lasts until the next is pushed. NULL on failure. */
TFPB_INLINE void *tfpb_scan_push(tfpb_scanner *scanner, const char *at, ProtobufCType kind) {
    void *slot = tfpb_stack_push(&scanner->elements, tfpb_kind_size(kind));
    if (TFPB_UNLIKELY(!slot)) {
        tfpb_scan_fail_with(scanner, at, TFPB_ERROR_MEMORY);
    }
    return slot;
}

/* Ends a message in which these required fields were not given. Returns `next`, or NULL on failure.
 */
const char *tfpb_scan_check_required(tfpb_scanner *scanner, const char *next, const tfpb_type *type,
                                     uint64_t missing_bits);

/* Appends elements to a list or a map. Returns `next`, or NULL on failure. */
const char *tfpb_scan_adopt(tfpb_scanner *scanner, const char *next, void *message,
                            const tfpb_field *field, const void *elements, size_t count);

/* Moves the elements above `mark` into a list, or a map that may still repeat keys. `kind` is the
 * field's. Returns `next`, or NULL on failure. */
TFPB_INLINE const char *tfpb_scan_pop(tfpb_scanner *scanner, const char *next, void *message,
                                      const tfpb_field *field, ProtobufCType kind, size_t mark) {
    size_t size = scanner->elements.used - mark;
    if (size == 0) {
        return next;
    }
    const void *elements = scanner->elements.base + mark;
    size_t count = size >> __builtin_ctz((unsigned)tfpb_kind_size(kind));
    scanner->elements.used = mark;
    if (size > TFPB_STACK_SLACK || tfpb_array(message, field) ||
        tfpb_room(scanner->arena) < TFPB_STACK_SLACK) {
        return tfpb_scan_adopt(scanner, next, message, field, elements, count);
    }
    void *array = tfpb_bump(scanner->arena, size);
    tfpb_set_array(message, field, memcpy(array, elements, TFPB_STACK_SLACK), count);
    return next;
}

#endif
