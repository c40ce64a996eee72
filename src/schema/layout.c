/* A message's struct, laid out as protoc-c would, with the descriptor that protobuf-c reads. */
#include <stdalign.h>
#include <stdlib.h>
#include <tfpb/internal/walk.h>
#include <tfpb/text.h>
#include <tfpb/value.h>

#include "schema/loader.h"

typedef struct layout {
    tfpb_loader *loader;
    const tfpb_declaration *declared;
    tfpb_type *type;
} layout;

static size_t round_up(size_t size, size_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

static size_t alignment_of(size_t size) {
    return size < alignof(int64_t) ? size : alignof(int64_t);
}

static uint32_t add_member(layout *at, size_t size) {
    size_t alignment = alignment_of(size);
    uint32_t offset = (uint32_t)round_up(at->type->size, alignment);
    at->type->size = offset + (uint32_t)size;
    return offset;
}

static tfpb_field *field_of(const tfpb_type *type, tfpb_piece proto) {
    return (tfpb_field *)tfpb_find_field_by_number(
        type, (uint32_t)tfpb_piece_number(proto, FIELD_NUMBER, 0));
}

/* The fields come in the order of their declaration, and then the oneofs. */
static bool place_members(layout *at) {
    tfpb_type *type = at->type;
    type->size = sizeof(ProtobufCMessage);
    FOR_EACH_PIECE(proto, at->declared->proto, MESSAGE_FIELD) {
        tfpb_field *field = field_of(type, proto);
        uint32_t size = (uint32_t)tfpb_kind_size(field->kind);
        tfpb_oneof *oneof = (tfpb_oneof *)field->oneof;
        if (oneof) {
            oneof->union_size = size > oneof->union_size ? size : oneof->union_size;
            continue;
        }
        bool is_pointer = field->kind == PROTOBUF_C_TYPE_STRING || field->message_type;
        if (tfpb_is_list_or_map(field)) {
            field->state_offset = add_member(at, sizeof(size_t));
            size = sizeof(void *);
        } else if (!at->declared->is_proto3 && field->form != TFPB_REQUIRED && !is_pointer) {
            field->state_offset = add_member(at, sizeof(protobuf_c_boolean));
        }
        field->offset = add_member(at, size);
    }
    for (uint32_t i = 0; i < type->oneof_count; i++) {
        tfpb_oneof *oneof = (tfpb_oneof *)&type->oneofs[i];
        if (oneof->union_size == 0) {
            return tfpb_refuse(at->loader, type->name, "has a oneof without a field");
        }
        oneof->case_offset = add_member(at, sizeof(uint32_t));
        oneof->union_offset = add_member(at, oneof->union_size);
    }
    for (uint32_t i = 0; i < type->field_count; i++) {
        tfpb_field *field = (tfpb_field *)&type->fields[i];
        field->offset = field->oneof ? field->oneof->union_offset : field->offset;
        field->state_offset = field->oneof ? field->oneof->case_offset : field->state_offset;
    }
    type->size = (uint32_t)round_up(type->size, alignof(ProtobufCMessage));
    return true;
}

/* A default is written as in text format, so the text reader reads it, as a message of one field.
 */
static const void *read_default(tfpb_loader *loader, const tfpb_field *field, tfpb_piece text) {
    if (field->kind == PROTOBUF_C_TYPE_STRING) {
        return tfpb_string_from_bytes(loader->arena, text.data, text.size);
    }
    typedef struct holder {
        ProtobufCMessage base;
        tfpb_value value;
    } holder;
    const void *descriptor = field->owner->descriptor;
    const holder empty = {.base.descriptor = descriptor};
    tfpb_type type = {.name = field->owner->name,
                      .descriptor = descriptor,
                      .default_instance = &empty,
                      .field_count = 1,
                      .size = sizeof empty,
                      .checked_descriptor = &descriptor};
    tfpb_field only = {.name = "v",
                       .name_length = 1,
                       .owner = &type,
                       .enum_type = field->enum_type,
                       .number = 1,
                       .offset = offsetof(holder, value),
                       .kind = field->kind};
    type.fields = &only;
    const char *quote = field->kind == PROTOBUF_C_TYPE_BYTES ? "\"" : "";
    const char *line =
        tfpb_arena_printf(loader->scratch, "v: %s%.*s%s", quote, (int)text.size, text.data, quote);
    const holder *read =
        line ? tfpb_from_text(loader->arena, &type, line, strlen(line), NULL, NULL) : NULL;
    return read ? &read->value : NULL;
}

static bool set_default(layout *at, void *empty, const tfpb_field *field, tfpb_piece text,
                        const void **value) {
    bool is_string = field->kind == PROTOBUF_C_TYPE_STRING;
    if (text.data) {
        bool may_have = !at->declared->is_proto3 && !field->message_type &&
                        !tfpb_is_list_or_map(field) && field->form != TFPB_ENTRY_PART;
        if (!may_have || !(*value = read_default(at->loader, field, text))) {
            return tfpb_refuse_field(at->loader, field, "has a default that it cannot have");
        }
    } else if (is_string && at->declared->is_proto3 && !field->oneof) {
        *value = protobuf_c_empty_string;
    }
    const void *initial = is_string ? (const void *)value : *value;
    initial = !initial && field->enum_type ? &field->enum_type->default_number : initial;
    if (initial && !field->oneof && !tfpb_is_list_or_map(field)) {
        memcpy(tfpb_slot(empty, field), initial, tfpb_kind_size(field->kind));
    }
    return true;
}

static ProtobufCFieldDescriptor describe_field(const tfpb_field *field, bool is_proto3) {
    ProtobufCLabel label = is_proto3 ? PROTOBUF_C_LABEL_NONE : PROTOBUF_C_LABEL_OPTIONAL;
    label = field->form == TFPB_REQUIRED ? PROTOBUF_C_LABEL_REQUIRED : label;
    return (ProtobufCFieldDescriptor){
        .name = field->name,
        .id = field->number,
        .label = tfpb_is_list_or_map(field) ? PROTOBUF_C_LABEL_REPEATED : label,
        .type = field->kind,
        .quantifier_offset = field->state_offset,
        .offset = field->offset,
        .descriptor = field->message_type ? field->message_type->descriptor : NULL,
        .flags = (field->is_packed ? PROTOBUF_C_FIELD_FLAG_PACKED : 0) |
                 (field->oneof ? PROTOBUF_C_FIELD_FLAG_ONEOF : 0)};
}

static int compare_names(const void *left, const void *right) {
    return strcmp((*(const tfpb_field *const *)left)->name,
                  (*(const tfpb_field *const *)right)->name);
}

/* The two indexes by which protobuf-c finds a field. */
static bool index_fields(tfpb_loader *loader, const tfpb_type *type,
                         ProtobufCMessageDescriptor *descriptor) {
    uint32_t count = type->field_count;
    const tfpb_field **sorted = tfpb_arena_alloc_array(loader->scratch, count, sizeof(void *));
    unsigned *by_name = tfpb_loader_array(loader, count, sizeof *by_name);
    ProtobufCIntRange *ranges = tfpb_loader_array(loader, count + 1, sizeof *ranges);
    if (!sorted || !by_name || !ranges) {
        return tfpb_refuse(loader, NULL, NULL);
    }
    for (uint32_t i = 0; i < count; i++) {
        sorted[i] = &type->fields[i];
        ranges[i] = (ProtobufCIntRange){(int)type->fields[i].number, i};
    }
    ranges[count].orig_index = count;
    qsort(sorted, count, sizeof(void *), compare_names);
    for (uint32_t i = 0; i < count; i++) {
        by_name[i] = sorted[i]->index;
        if (i > 0 && compare_names(&sorted[i - 1], &sorted[i]) == 0) {
            return tfpb_refuse_field(loader, sorted[i], "is declared twice");
        }
    }
    descriptor->fields_sorted_by_name = by_name;
    descriptor->field_ranges = ranges;
    descriptor->n_field_ranges = count;
    return true;
}

bool tfpb_build_layout(tfpb_loader *loader, const tfpb_declaration *declared) {
    tfpb_type *type = (tfpb_type *)declared->type;
    layout at = {loader, declared, type};
    ProtobufCMessage *empty = place_members(&at) ? tfpb_loader_array(loader, 1, type->size) : NULL;
    ProtobufCFieldDescriptor *fields =
        empty ? tfpb_loader_array(loader, type->field_count, sizeof *fields) : NULL;
    if (!fields) {
        return false;
    }
    ProtobufCMessageDescriptor *descriptor = (ProtobufCMessageDescriptor *)type->descriptor;
    *descriptor = (ProtobufCMessageDescriptor){.magic = PROTOBUF_C__MESSAGE_DESCRIPTOR_MAGIC,
                                               .name = type->name,
                                               .short_name = type->name,
                                               .c_name = type->name,
                                               .package_name = type->file->package,
                                               .sizeof_message = type->size,
                                               .n_fields = type->field_count,
                                               .fields = fields};
    empty->descriptor = descriptor;
    type->default_instance = empty;
    type->checked_descriptor = (const void **)&type->descriptor;
    type->steps = &tfpb_step_loops;
    FOR_EACH_PIECE(proto, declared->proto, MESSAGE_FIELD) {
        const tfpb_field *field = field_of(type, proto);
        fields[field->index] = describe_field(field, declared->is_proto3);
        if (!set_default(&at, empty, field, tfpb_piece_get(proto, FIELD_DEFAULT),
                         &fields[field->index].default_value)) {
            return false;
        }
    }
    return index_fields(loader, type, descriptor);
}
