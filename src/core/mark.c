#include "core/mark.h"

#include <stdio.h>

/* A mark is these flags with either the address of a `story`, or a cause and a field's index. */
enum {
    IS_MARK = 1,
    HAS_STORY = 2,
    CAUSE_SHIFT = 2,
    FIELD_SHIFT = 8,
    MOST_FIELDS = 1 << 15,
    WIRE_TYPE_BITS = 8,
};

typedef struct story {
    uintptr_t brief; /* the mark without it */
    char text[];
} story;

static const story *story_of(uintptr_t mark) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return mark & HAS_STORY ? (const story *)(mark - IS_MARK - HAS_STORY) : NULL;
}

static uintptr_t brief_of(uintptr_t mark) {
    return mark & HAS_STORY ? story_of(mark)->brief : mark;
}

static unsigned cause_of(uintptr_t brief) {
    return (uint8_t)brief >> CAUSE_SHIFT;
}

uintptr_t tfpb_get_mark(const void *message) {
    const ProtobufCMessage *base = message;
    if (base->n_unknown_fields > 0) {
        return (unsigned)base->unknown_fields[0].wire_type >> WIRE_TYPE_BITS;
    }
    return (uintptr_t)base->unknown_fields & IS_MARK ? (uintptr_t)base->unknown_fields : 0;
}

void tfpb_set_mark(void *message, uintptr_t mark) {
    ProtobufCMessage *base = message;
    if (base->n_unknown_fields > 0) {
        ProtobufCWireType *stored = &base->unknown_fields[0].wire_type;
        *stored =
            (ProtobufCWireType)((*stored & TFPB_WIRE_TYPE_MASK) | brief_of(mark) << WIRE_TYPE_BITS);
    } else {
        base->unknown_fields = (void *)mark; // NOLINT(performance-no-int-to-ptr)
    }
}

/* A struct for another version of the schema is left alone, since writers refuse it anyway. */
static bool takes_mark(const void *message, const tfpb_field *field) {
    const ProtobufCMessageDescriptor *found =
        message ? ((const ProtobufCMessage *)message)->descriptor : NULL;
    bool is_other_version = found && found->name && field && !tfpb_is_a(field->owner, message) &&
                            strcmp(found->name, field->owner->name) == 0;
    return found && !is_other_version && !tfpb_get_mark(message);
}

bool tfpb_mark(void *message, const tfpb_field *field, int cause) {
    if (takes_mark(message, field)) {
        bool is_named = field && field->index + 1 < MOST_FIELDS && tfpb_is_a(field->owner, message);
        tfpb_set_mark(message, (is_named ? field->index + 1 : 0) << FIELD_SHIFT |
                                   (unsigned)cause << CAUSE_SHIFT | IS_MARK);
    }
    return false;
}

bool tfpb_mark_with_error(tfpb_arena *arena, void *message, const tfpb_field *field,
                          const tfpb_error *error) {
    if (!takes_mark(message, field)) {
        return false;
    }
    bool has_error = error && error->code > TFPB_OK && (int)error->code < TFPB_BAD_INDEX;
    tfpb_mark(message, field, has_error ? (int)error->code : TFPB_ERROR_ARGUMENT);
    size_t size = has_error ? strlen(error->message) + 1 : 0;
    story *told =
        size > 1 && tfpb_arena_ok(arena) ? tfpb_allocate(arena, sizeof *told + size) : NULL;
    if (told) {
        told->brief = tfpb_get_mark(message);
        memcpy(told->text, error->message, size);
        tfpb_set_mark(message, (uintptr_t)told | HAS_STORY | IS_MARK);
    }
    return false;
}

bool tfpb_mark_failure(tfpb_arena *arena, void *message, const tfpb_error *cause) {
    return tfpb_mark_with_error(arena, message, NULL, cause);
}

bool tfpb_is_partly_parsed(const void *message) {
    uintptr_t mark = tfpb_get_mark(message);
    return !(mark & HAS_STORY) && cause_of(mark) == TFPB_PARTLY_PARSED;
}

bool tfpb_check_unmarked(const void *message, tfpb_error *error) {
    static const char *const texts[] = {
        "the index is past the end of the list",
        "the field cannot hold the value exactly",
        "the field is NULL, of another message or of another form",
        "the data is NULL",
    };
    uintptr_t mark = tfpb_get_mark(message);
    if (!mark || !error) {
        return !mark;
    }
    if (tfpb_is_partly_parsed(message)) {
        return tfpb_error_set(error, TFPB_ERROR_LOSSY,
                              "only some fields of this message were parsed");
    }
    unsigned cause = cause_of(brief_of(mark));
    tfpb_code code = cause < TFPB_BAD_INDEX ? (tfpb_code)cause : TFPB_ERROR_ARGUMENT;
    const char *text =
        cause < TFPB_BAD_INDEX ? tfpb_code_text(code) : texts[cause - TFPB_BAD_INDEX];
    tfpb_error_set(error, code, "a call failed to build this: %s",
                   story_of(mark) ? story_of(mark)->text : text);
    const ProtobufCMessageDescriptor *descriptor = ((const ProtobufCMessage *)message)->descriptor;
    size_t field = brief_of(mark) >> FIELD_SHIFT;
    if (field > 0 && descriptor->fields[field - 1].name) {
        snprintf(error->path, sizeof error->path, "%s", descriptor->fields[field - 1].name);
    }
    return false;
}

static void free_unless_mark(void *allocator, void *memory) {
    if (!((uintptr_t)memory & IS_MARK)) {
        tfpb_heap_free(allocator, memory);
    }
}

void tfpb_free_unpacked(ProtobufCMessage *message, ProtobufCAllocator *allocator) {
    ProtobufCAllocator careful = {NULL, free_unless_mark, allocator};
    (protobuf_c_message_free_unpacked)(message, &careful);
}
