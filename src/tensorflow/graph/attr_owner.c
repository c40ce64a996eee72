#include "tensorflow/graph/attr_owner.h"

#include "tensorflow/failure.h"
#include "tensorflow/held_messages.h"

#include <tensorflow/core/framework/function.tfpb.h>
#include <tensorflow/core/grappler/costs/op_performance_data.tfpb.h>

#include "tensorflow/choices.h"

typedef struct owner_kind {
    const tfpb_type *type;
    const char *noun;
    const char *name_field; /* or NULL */
} owner_kind;

static const owner_kind owner_kinds[] = {
    {&tensorflow__node_def__type, "node", "name"},
    {&tensorflow__op_info__type, "op", "op"},
    {&tensorflow__name_attr_list__type, "function", "name"},
    {&tensorflow__function_def__type, "the function", NULL},
    {&tensorflow__function_def__arg_attrs__type, "the argument", NULL},
};

/* By name, so that an owner from another schema gets the error that says so. */
static const owner_kind *kind_of(const void *owner) {
    for (size_t i = 0; i < sizeof owner_kinds / sizeof *owner_kinds; i++) {
        if (strcmp(owner_kinds[i].type->name, type_name_of(owner)) == 0) {
            return &owner_kinds[i];
        }
    }
    return NULL;
}

const tfpb_field *tfpb_attr_map(const void *owner, const char *name, tfpb_error *error) {
    if (!owner || !name) {
        fail_null(error, owner ? "the attr's name" : "the attr's owner");
        return NULL;
    }
    const owner_kind *kind = kind_of(owner);
    if (!kind) {
        tfpb_error_set(error, TFPB_ERROR_ARGUMENT, "a %s has no attrs", type_name_of(owner));
        return NULL;
    }
    return check_message(kind->type, owner, "the attr's owner", error)
               ? tfpb_find_field(kind->type, "attr")
               : NULL;
}

bool tfpb_attr_blame(const void *owner, const char *name, tfpb_error *error) {
    const owner_kind *kind = kind_of(owner);
    const tfpb_field *field = tfpb_find_field(kind->type, kind->name_field);
    if (!field) {
        return tfpb_error_prefix(error, "attr \"%s\" of %s: ", name, kind->noun);
    }
    return tfpb_error_prefix(error, "attr \"%s\" of %s \"%s\": ", name, kind->noun,
                             tfpb_get(owner, field).string);
}

const Tensorflow__AttrValue *(tfpb_attr_find)(const void *owner, const char *name,
                                              tfpb_error *error) {
    const tfpb_field *map = tfpb_attr_map(owner, name, error);
    if (!map) {
        return NULL;
    }
    const Tensorflow__AttrValue *value = tfpb_map_get_pointer(owner, map, tfpb_string_value(name));
    if (value) {
        tfpb_error_clear(error);
    } else if (error) {
        size_t count = 0;
        const void *const *entries = held_messages(owner, map, &count);
        tfpb_choices choices = {0};
        for (size_t i = 0; i < count && !choices.is_full; i++) {
            tfpb_choices_add(&choices, tfpb_get(entries[i], &map->message_type->fields[0]).string);
        }
        tfpb_error_set(error, TFPB_ERROR_NOT_FOUND, "not found; it has %s",
                       tfpb_choices_text(&choices));
        tfpb_attr_blame(owner, name, error);
    }
    return value;
}
