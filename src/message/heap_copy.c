/* A copy in which each part is its own allocation, as stock __free_unpacked expects. The copy is
 * fit to be freed after every step, so a failure just hands it to stock protobuf-c. */
#include <stdlib.h>

#include "message/walk.h"

typedef struct heap_copier {
    tfpb_walk walk;
    ProtobufCAllocator *allocator;
} heap_copier;

static void *allocate(heap_copier *copier, size_t size) {
    ProtobufCAllocator *allocator = copier->allocator;
    void *memory = allocator ? allocator->alloc(allocator->allocator_data, size) : malloc(size);
    if (!memory) {
        tfpb_walk_fail(&copier->walk, TFPB_ERROR_MEMORY);
    }
    return memory;
}

static void *duplicate(heap_copier *copier, const void *data, size_t size) {
    void *copy = size > 0 ? allocate(copier, size) : NULL;
    return copy ? memcpy(copy, data, size) : NULL;
}

static void *copy_message(heap_copier *copier, const tfpb_type *type, const void *message,
                          int depth);

static void copy_value(heap_copier *copier, void *to, const void *from, const tfpb_field *field,
                       int depth) {
    if (field->kind == PROTOBUF_C_TYPE_STRING) {
        const char *string = tfpb_load_string(from);
        tfpb_store_pointer(to, duplicate(copier, string, strlen(string) + 1));
    } else if (field->kind == PROTOBUF_C_TYPE_BYTES) {
        ProtobufCBinaryData bytes = *(const ProtobufCBinaryData *)from;
        bytes.data = duplicate(copier, bytes.data, bytes.len);
        *(ProtobufCBinaryData *)to = bytes;
    } else if (field->kind == PROTOBUF_C_TYPE_MESSAGE) {
        const void *child = tfpb_load_message(from, field);
        bool may_enter = tfpb_walk_enter(&copier->walk, field, child, depth);
        tfpb_store_pointer(
            to, may_enter ? copy_message(copier, field->message_type, child, depth - 1) : NULL);
    } else {
        memcpy(to, from, tfpb_kind_size(field->kind));
    }
}

static void copy_list(heap_copier *copier, void *copy, const void *message, const tfpb_field *field,
                      int depth) {
    size_t length = *tfpb_length(message, field);
    void *array =
        duplicate(copier, tfpb_array(message, field), length * tfpb_kind_size(field->kind));
    tfpb_set_array(copy, field, array, tfpb_kind_is_number(field->kind) && array ? length : 0);
    for (size_t i = *tfpb_length(copy, field); i < length && !copier->walk.failure; i++) {
        copy_value(copier, tfpb_element(copy, field, i), tfpb_element(message, field, i), field,
                   depth);
        *tfpb_length(copy, field) = i + 1;
    }
}

static void copy_unknown(heap_copier *copier, ProtobufCMessage *copy,
                         const ProtobufCMessage *message) {
    size_t count = message->n_unknown_fields;
    ProtobufCMessageUnknownField *fields =
        duplicate(copier, message->unknown_fields, count * sizeof *fields);
    copy->unknown_fields = fields;
    for (size_t i = 0; fields && i < count && !copier->walk.failure; i++) {
        fields[i].data = duplicate(copier, fields[i].data, fields[i].len);
        copy->n_unknown_fields++;
    }
}

static void *copy_message(heap_copier *copier, const tfpb_type *type, const void *message,
                          int depth) {
    void *copy = duplicate(copier, type->default_instance, type->size);
    if (!copy) {
        return NULL;
    }
    for (uint32_t i = 0; i < type->field_count && !copier->walk.failure; i++) {
        const tfpb_field *field = &type->fields[i];
        if (tfpb_is_list_or_map(field)) {
            copy_list(copier, copy, message, field, depth);
        } else if (tfpb_is_set(message, field)) {
            copy_value(copier, tfpb_claim(copy, field), tfpb_slot(message, field), field, depth);
        }
    }
    if (tfpb_keeps_unknown(message, type)) {
        copy_unknown(copier, copy, message);
    }
    return copy;
}

void *tfpb_heap_copy(ProtobufCAllocator *allocator, const tfpb_type *type, const void *message,
                     const tfpb_walk_options *options, tfpb_error *error) {
    if (!tfpb_check_message(type, message, error)) {
        return NULL;
    }
    heap_copier copier = {.allocator = allocator};
    void *copy = copy_message(&copier, type, message, tfpb_walk_depth(options));
    if (!tfpb_walk_end(&copier.walk, error)) {
        protobuf_c_message_free_unpacked(copy, allocator);
        return NULL; // NOLINT(clang-analyzer-unix.Malloc): it has just been freed
    }
    return copy;
}
