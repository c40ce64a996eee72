/* Messages in which each part is an allocation of its own, as stock __free_unpacked expects.
 *
 * An edit lists the message's parts when it begins. At its end it goes through them again: a part
 * that is not on the list, or is met twice, is copied to the heap, and one that is not met is
 * freed. A heap copy is the same with an empty list. Both go by protobuf-c's descriptors, as it
 * does. */
#include <tfpb/heap.h>

#include "core/addresses.h"
#include "core/array.h"
#include "core/checks.h"
#include "core/mark.h"
#include "core/path.h"

/* In the size of a part's record, whose data is a backup if accessors can change the part. */
#define IS_MET (UINT64_C(1) << 63)

typedef struct tfpb_edit {
    tfpb_arena *arena;
    ProtobufCAllocator *allocator;
    void *message;
    tfpb_addresses *parts;
    void **copies;
    size_t copy_count;
    bool is_ending;
    tfpb_error *error;
} tfpb_edit;

static bool list_part(tfpb_edit *edit, void *part, size_t size, bool can_change) {
    tfpb_address *record = tfpb_addresses_add(edit->arena, &edit->parts, part);
    if (record && can_change) {
        record->data = tfpb_allocate_copy(edit->arena, part, size);
        record->size = size;
    }
    return record && (record->data || !can_change);
}

static bool keep_or_copy(tfpb_edit *edit, void *slot, size_t size) {
    tfpb_address *record = tfpb_addresses_find(edit->parts, tfpb_load_pointer(slot));
    if (record && !(record->size & IS_MET)) {
        record->size |= IS_MET;
        return true;
    }
    void *copy = NULL;
    if (size > 0) {
        void **noted =
            tfpb_array_grow(edit->arena, &edit->copies, sizeof copy, edit->copy_count, 1);
        if (!noted || !(copy = tfpb_heap_allocate(edit->allocator, size))) {
            return false;
        }
        *noted = memcpy(copy, tfpb_load_pointer(slot), size);
        edit->copy_count++;
    }
    tfpb_store_pointer(slot, copy);
    return true;
}

/* The allocation that a slot points to, if any. */
static bool meet_part(tfpb_edit *edit, void *slot, size_t size, bool can_change) {
    void *part = tfpb_load_pointer(slot);
    return !part ||
           (edit->is_ending ? keep_or_copy(edit, slot, size)
                            : list_part(edit, part, size, can_change)) ||
           tfpb_fail(edit->error, TFPB_ERROR_MEMORY);
}

static bool meet_message(tfpb_edit *edit, void *slot, int depth);

/* `unowned` is the field's default, which protobuf-c does not free. */
static bool meet_value(tfpb_edit *edit, void *slot, ProtobufCType kind, const void *unowned,
                       int depth) {
    if (kind == PROTOBUF_C_TYPE_BYTES) {
        ProtobufCBinaryData *bytes = slot;
        return (unowned && bytes->data == ((const ProtobufCBinaryData *)unowned)->data) ||
               meet_part(edit, &bytes->data, bytes->len, false);
    }
    const char *pointer = tfpb_kind_is_number(kind) ? NULL : tfpb_load_pointer(slot);
    if (!pointer || pointer == unowned) {
        return true;
    }
    return kind == PROTOBUF_C_TYPE_STRING ? meet_part(edit, slot, strlen(pointer) + 1, false)
                                          : meet_message(edit, slot, depth - 1);
}

static bool meet_field(tfpb_edit *edit, char *message, const ProtobufCFieldDescriptor *field,
                       int depth) {
    void *slot = message + field->offset;
    const void *state = message + field->quantifier_offset;
    if (field->label != PROTOBUF_C_LABEL_REPEATED) {
        bool is_other_member =
            field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF && *(const uint32_t *)state != field->id;
        return is_other_member || meet_value(edit, slot, field->type, field->default_value, depth);
    }
    size_t width = tfpb_kind_size(field->type);
    size_t size = *(const size_t *)state * width;
    bool goes_on = meet_part(edit, slot, size, true);
    for (size_t at = 0; goes_on && !tfpb_kind_is_number(field->type) && at < size; at += width) {
        goes_on = meet_value(edit, (char *)tfpb_load_pointer(slot) + at, field->type, NULL, depth);
    }
    return goes_on;
}

static bool meet_message(tfpb_edit *edit, void *slot, int depth) {
    ProtobufCMessage *message = tfpb_load_pointer(slot);
    const ProtobufCMessageDescriptor *descriptor = message->descriptor;
    if (depth < 0 || !descriptor) {
        return tfpb_fail(edit->error, descriptor ? TFPB_ERROR_DEPTH : TFPB_ERROR_ARGUMENT);
    }
    if (edit->is_ending && !tfpb_check_unmarked(message, edit->error)) {
        return tfpb_path_finish(edit->error);
    }
    if (!meet_part(edit, slot, descriptor->sizeof_message, true)) {
        return false;
    }
    message = tfpb_load_pointer(slot);
    size_t count = message->n_unknown_fields;
    bool goes_on =
        (count == 0 && tfpb_get_mark(message)) ||
        meet_part(edit, &message->unknown_fields, count * sizeof *message->unknown_fields, true);
    for (size_t i = 0; goes_on && i < count; i++) {
        goes_on = meet_part(edit, &message->unknown_fields[i].data, message->unknown_fields[i].len,
                            false);
    }
    for (unsigned i = 0; goes_on && i < descriptor->n_fields; i++) {
        goes_on = meet_field(edit, (char *)message, &descriptor->fields[i], depth);
    }
    return goes_on;
}

/* A map's empty value may lie one level past the limit. */
static bool meet_all(tfpb_edit *edit) {
    return meet_message(edit, &edit->message, TFPB_MAX_DEPTH + 1);
}

static void cancel(tfpb_edit *edit) {
    for (tfpb_address *part = NULL; (part = tfpb_addresses_next(edit->parts, part));) {
        if (part->data) {
            memcpy((void *)part->key, part->data, (size_t)(part->size & ~IS_MET));
        }
    }
    for (size_t i = 0; i < edit->copy_count; i++) {
        tfpb_heap_free(edit->allocator, edit->copies[i]);
    }
}

static tfpb_edit *new_edit(void *message, ProtobufCAllocator *allocator) {
    tfpb_arena *arena = tfpb_arena_new_with(&(tfpb_arena_options){.allocator = allocator});
    tfpb_edit *edit = tfpb_arena_alloc(arena, sizeof *edit);
    if (!edit) {
        tfpb_arena_free(arena);
        return NULL;
    }
    *edit = (tfpb_edit){.arena = arena, .allocator = allocator, .message = message};
    arena->edit = edit;
    arena->cancel_edit = cancel;
    return edit;
}

static tfpb_arena *begin(void *message, ProtobufCAllocator *allocator, tfpb_error *error) {
    tfpb_edit *edit = new_edit(message, allocator);
    if (!edit) {
        tfpb_fail(error, TFPB_ERROR_MEMORY);
        return NULL;
    }
    edit->error = error;
    if (!meet_all(edit)) {
        tfpb_arena_free(edit->arena);
        return NULL;
    }
    return edit->arena;
}

/* The message, or NULL if the edit was cancelled. */
static void *end(tfpb_edit *edit, tfpb_error *error) {
    if (!edit) {
        tfpb_fail(error, TFPB_ERROR_MEMORY);
        return NULL;
    }
    edit->is_ending = true;
    edit->error = error;
    bool is_kept =
        tfpb_arena_ok(edit->arena) ? meet_all(edit) : tfpb_fail(error, TFPB_ERROR_MEMORY);
    for (tfpb_address *part = NULL; is_kept && (part = tfpb_addresses_next(edit->parts, part));) {
        if (!(part->size & IS_MET)) {
            tfpb_heap_free(edit->allocator, (void *)part->key);
        }
    }
    void *message = is_kept && tfpb_error_clear(error) ? edit->message : NULL;
    edit->arena->edit = is_kept ? NULL : edit;
    tfpb_arena_free(edit->arena);
    return message;
}

tfpb_arena *tfpb_edit_begin(void *message, ProtobufCAllocator *allocator) {
    return message ? begin(message, allocator, NULL) : NULL;
}

bool tfpb_edit_end(tfpb_arena *edit, tfpb_error *error) {
    if (edit && !edit->edit) {
        return tfpb_error_set(error, TFPB_ERROR_ARGUMENT, "the arena is not from tfpb_edit_begin");
    }
    return end(edit ? edit->edit : NULL, error) != NULL;
}

bool tfpb_heap_merge(ProtobufCAllocator *allocator, const tfpb_type *type, void *message,
                     const void *source, const tfpb_walk_options *options, tfpb_error *error) {
    tfpb_arena *edit =
        tfpb_check_message(type, message, error) ? begin(message, allocator, error) : NULL;
    if (!edit || !tfpb_merge(edit, type, message, source, options, error)) {
        tfpb_arena_free(edit);
        return false;
    }
    return tfpb_edit_end(edit, error);
}

void *tfpb_heap_copy(ProtobufCAllocator *allocator, const tfpb_type *type, const void *message,
                     const tfpb_walk_options *options, tfpb_error *error) {
    tfpb_edit *edit = new_edit(NULL, allocator);
    /* The clone checks the message, and holds no NULL that protobuf-c would trip over. */
    if (edit && !(edit->message = tfpb_clone(edit->arena, type, message, options, error))) {
        tfpb_arena_free(edit->arena);
        return NULL;
    }
    return end(edit, error);
}
