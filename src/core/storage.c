/* Whether a struct is laid out as a type's table says. */
#include <tfpb/internal/storage.h>

static bool is_same_field(const tfpb_field *ours, const ProtobufCFieldDescriptor *theirs) {
    return theirs->id == ours->number && theirs->type == ours->kind &&
           theirs->offset == ours->offset && theirs->quantifier_offset == ours->state_offset &&
           (theirs->label == PROTOBUF_C_LABEL_REPEATED) == tfpb_is_list_or_map(ours);
}

bool tfpb_step_has_layout(const tfpb_type *type, const void *message) {
    const ProtobufCMessageDescriptor *found = ((const ProtobufCMessage *)message)->descriptor;
    bool is_own = found == type->descriptor;
    bool is_same = found && found->sizeof_message == type->size &&
                   found->n_fields == type->field_count &&
                   (is_own || (found->name && strcmp(found->name, type->name) == 0));
    for (uint32_t i = 0; is_same && i < type->field_count; i++) {
        is_same = is_same_field(&type->fields[i], &found->fields[i]);
    }
    /* Another copy's descriptor is not remembered, since its library may be unloaded. */
    if (is_same && is_own) {
        __atomic_store_n(type->checked_descriptor, found, __ATOMIC_RELAXED);
    }
    return is_same;
}

bool tfpb_is_a(const tfpb_type *type, const void *message) {
    return type && message && tfpb_has_layout(type, message);
}
