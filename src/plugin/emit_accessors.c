/* The typed functions of fields and oneofs. */
#include <string.h>

#include "plugin/emit.h"
#include "plugin/names.h"
#include "plugin/pool.h"

#define READ "const $Type$ *message"
#define CHANGE "$Type$ *message"
#define BUILD "tfpb_arena *arena, $Type$ *message"
#define STORE "$store_arena$$Type$ *message"
#define FIELD "message, $field$"
#define MEMBER "arena, message, offsetof($Type$, $member$)"
#define LIST MEMBER ", offsetof($Type$, n_$member$)"
#define CHILD "&$child$__type, sizeof($Value$)"

static const wrapper has = {"bool ", "has_$x$", READ, "return tfpb_has(" FIELD ");"};
static const wrapper clear = {"void ", "clear_$x$", CHANGE, "tfpb_clear_field(" FIELD ");"};

/* A number without presence is only its member, so the call would cost more than the work. */
static const wrapper plain_number[] = {
    {"$Out$", "get_$x$", READ, "return message ? ($Value$)message->$member$ : ($Value$)0;"},
    {"bool ", "set_$x$", CHANGE ", $in$",
     "if (message) {\n        message->$member$ = value;\n    }\n    return message != NULL;"},
};

static const wrapper get = {"$Out$", "get_$x$", READ,
                            "return $cast$tfpb_get(" FIELD ").$union_member$;"};
static const wrapper set_any = {"bool ", "set_$x$", STORE ", $in$",
                                "return tfpb_set($arena$, " FIELD ", $value$);"};
static const wrapper set_plain_string = {"bool ", "set_$x$", STORE ", $in$",
                                         "return tfpb_build_set_string(" MEMBER ", value);"};

static const wrapper take = {"$Element$", "take_$x$", CHANGE,
                             "return $element_cast$tfpb_take(" FIELD ").$union_member$;"};

static const wrapper mut_member = {"$Value$ *", "mut_$x$", BUILD,
                                   "return ($Value$ *)tfpb_mut(arena, " FIELD ");"};
static const wrapper mut_plain = {"$Value$ *", "mut_$x$", BUILD,
                                  "return ($Value$ *)tfpb_build_mut(" MEMBER ", " CHILD ");"};
static const wrapper merge = {"bool ", "merge_$x$", BUILD ", $in$",
                              "return tfpb_merge_field(arena, " FIELD ", value);"};

static const wrapper any_list[] = {
    {"size_t ", "count_$x$", READ, "return message ? message->n_$member$ : 0;"},
    {"bool ", "set_$x$", STORE ", size_t index, $in$",
     "return tfpb_list_set($arena$, " FIELD ", index, $value$);"},
    {"bool ", "add_many_$x$", BUILD ", $Many$values, size_t count",
     "return tfpb_list_add_many(arena, " FIELD ", values, count);"},
    {"bool ", "remove_$x$", CHANGE ", size_t index", "return tfpb_list_remove(" FIELD ", index);"},
    {"bool ", "reserve_$x$", BUILD ", size_t capacity",
     "return tfpb_list_reserve(arena, " FIELD ", capacity);"},
    {"$Element$*", "take_$x$", CHANGE ", size_t *count",
     "return ($Element$*)tfpb_list_take(" FIELD ", count);"},
};

static const wrapper list_get_pointer = {"$Out$", "get_$x$", READ ", size_t index",
                                         "return $cast$tfpb_list_get_pointer(" FIELD ", index);"};
static const wrapper list_get_element = {"bool ", "get_$x$", READ ", size_t index, $Element$*value",
                                         "return tfpb_list_get_element(" FIELD ", index, value);"};

static const wrapper add_number = {"bool ", "add_$x$", BUILD ", $in$",
                                   "return tfpb_build_add(" LIST
                                   ", sizeof *message->$member$, $value$);"};
static const wrapper add_string = {"bool ", "add_$x$", BUILD ", $in$",
                                   "return tfpb_build_add_pointer(" LIST
                                   ", tfpb_build_string(arena, value)) != NULL;"};
static const wrapper add_bytes = {"bool ", "add_$x$", BUILD ", $in$",
                                  "return tfpb_list_add(arena, " FIELD ", $value$);"};
static const wrapper insert_value = {"bool ", "insert_$x$", BUILD ", size_t index, $in$",
                                     "return tfpb_list_insert(arena, " FIELD ", index, $value$);"};

static const wrapper message_list[] = {
    {"$Value$ *", "mut_$x$", BUILD ", size_t index",
     "return ($Value$ *)tfpb_list_mut(arena, " FIELD ", index);"},
    {"$Value$ *", "add_$x$", BUILD,
     "return ($Value$ *)tfpb_build_add_pointer(" LIST ", tfpb_build_new(arena, " CHILD "));"},
    {"bool ", "add_copy_$x$", BUILD ", $in$", "return tfpb_list_add(arena, " FIELD ", $value$);"},
    {"$Value$ *", "insert_$x$", BUILD ", size_t index",
     "return ($Value$ *)tfpb_list_insert_new(arena, " FIELD ", index);"},
};

static const wrapper any_map[] = {
    {"size_t ", "count_$x$", READ, "return tfpb_map_count(" FIELD ");"},
    {"bool ", "contains_$x$", READ ", $key_in$", "return tfpb_map_get(" FIELD ", $key$, NULL);"},
    {"bool ", "put_$x$", BUILD ", $key_in$, $in$",
     "return tfpb_map_put(arena, " FIELD ", $key$, $value$);"},
    {"bool ", "put_all_$x$", BUILD ", const $Type$ *source",
     "return tfpb_map_put_all(arena, " FIELD ", source);"},
    {"$Mutable$", "mut_$x$", BUILD ", $key_in$",
     "return ($Mutable$)tfpb_map_mut(arena, " FIELD ", $key$);"},
    {"bool ", "remove_$x$", BUILD ", $key_in$", "return tfpb_map_remove(arena, " FIELD ", $key$);"},
    {"const tfpb_map_index *", "index_$x$", "tfpb_arena *arena, " READ,
     "return tfpb_map_index_new(arena, " FIELD ");"},
    {"const $Entry$ *", "lookup_$x$", "const tfpb_map_index *index, $key_in$",
     "return (const $Entry$ *)tfpb_map_index_find(index, $field$, $key$);"},
};

static const wrapper map_get_pointer = {"$Out$", "get_$x$", READ ", $key_in$",
                                        "return $cast$tfpb_map_get_pointer(" FIELD ", $key$);"};
static const wrapper map_get_element = {"bool ", "get_$x$", READ ", $key_in$, $Element$*value",
                                        "return tfpb_map_get_element(" FIELD ", $key$, value);"};

static const wrapper oneof_functions[] = {
    {"$Case$ ", "which_$x$", READ, "return message ? message->$x$_case : ($Case$)0;"},
    {"const char *", "$x$_case_name", READ, "return tfpb_oneof_case_name(message, $oneof$);"},
    {"void ", "clear_$x$", CHANGE, "tfpb_clear_oneof(message, $oneof$);"},
};

static bool is_pointer(const field_model *field) {
    return is_message(field) || is_string(field);
}

/* Types end in a space or a star, ready for a name to follow. */
static const char *readable_type(const field_model *field) {
    return format(is_pointer(field) ? "const %s *" : "%s ", field->c_type);
}

static const char *stored_type(const field_model *field) {
    if (field->proto->type == FIELD_TYPE(BOOL)) {
        return "protobuf_c_boolean ";
    }
    return format(is_pointer(field) ? "%s *" : "%s ", field->c_type);
}

/* C has no cast to a struct, so bytes get none. */
static const char *cast_to(const field_model *field, const char *type) {
    return is_bytes(field) ? "" : format("(%.*s)", (int)(strlen(type) - !is_pointer(field)), type);
}

static void set_value_variables(printer *out, const field_model *value) {
    const char *readable = readable_type(value);
    const char *stored = stored_type(value);
    set(out, "Value", value->c_type);
    set(out, "child", is_message(value) ? prefix_of(value->proto->type_name) : "");
    set(out, "Out", readable);
    set(out, "Element", stored);
    set(out, "Mutable", is_message(value) ? stored : format("%s*", stored));
    set(out, "Many", format("%sconst *", is_string(value) ? readable : stored));
    set(out, "cast", cast_to(value, readable));
    set(out, "element_cast", cast_to(value, stored));
    set(out, "union_member", value->value_member);
    set(out, "in", is_bytes(value) ? "const void *data, size_t size" : format("%svalue", readable));
    set(out, "value",
        format("tfpb_%s_value(%s)", value->value_member, is_bytes(value) ? "data, size" : "value"));
    set(out, "store_arena", value->is_number ? "" : "tfpb_arena *arena, ");
    set(out, "arena", value->is_number ? "NULL" : "arena");
}

static void emit_singular(printer *out, const field_model *field) {
    set_value_variables(out, field);
    if (field->is_number && field->form == TFPB_IMPLICIT) {
        EMIT_WRAPPERS(out, plain_number);
    } else {
        emit_wrapper(out, &get);
        emit_wrapper(out, is_string(field) && !field->oneof ? &set_plain_string : &set_any);
    }
    if (field->form == TFPB_OPTIONAL || field->form == TFPB_ONEOF_MEMBER) {
        emit_wrapper(out, &has);
    }
    if (!field->is_number) {
        emit_wrapper(out, &take);
    }
    if (is_message(field)) {
        emit_wrapper(out, field->oneof ? &mut_member : &mut_plain);
        emit_wrapper(out, &merge);
    }
}

static void emit_list(printer *out, const field_model *field) {
    set_value_variables(out, field);
    emit_wrapper(out, is_pointer(field) ? &list_get_pointer : &list_get_element);
    if (is_message(field)) {
        EMIT_WRAPPERS(out, message_list);
    } else {
        const wrapper *add = is_string(field) ? &add_string : &add_bytes;
        emit_wrapper(out, field->is_number ? &add_number : add);
        emit_wrapper(out, &insert_value);
    }
    EMIT_WRAPPERS(out, any_list);
}

static void emit_map(printer *out, const field_model *field) {
    const field_model *key = &field->entry->fields[0];
    const field_model *value = &field->entry->fields[1];
    set_value_variables(out, value);
    set(out, "Entry", field->c_type);
    set(out, "key_in", format("%skey", readable_type(key)));
    set(out, "key", format("tfpb_%s_value(key)", key->value_member));
    emit_wrapper(out, is_pointer(value) ? &map_get_pointer : &map_get_element);
    EMIT_WRAPPERS(out, any_map);
}

static void emit_field(printer *out, const field_model *field, size_t position) {
    set(out, "x", lower_case(field->proto->name));
    set(out, "X", upper_case(field->proto->name));
    set(out, "member", field->member);
    set(out, "field", expand(out, format("&$prefix$__fields[%zu]", position)));
    set_number(out, "number", field->proto->number);
    print(out, "\n#define $PREFIX$__$X$__FIELD_NUMBER $number$\n");
    if (field->form == TFPB_MAP) {
        emit_map(out, field);
    } else if (field->form == TFPB_REPEATED) {
        emit_list(out, field);
    } else {
        emit_singular(out, field);
    }
    emit_wrapper(out, &clear);
}

void emit_accessors(printer *out, const message_model *message) {
    for (size_t i = 0; i < message->proto->n_field; i++) {
        emit_field(out, &message->fields[i], i);
    }
    for (size_t i = 0; i < message->proto->n_oneof_decl; i++) {
        const oneof_model *oneof = &message->oneofs[i];
        if (!oneof->is_synthetic) {
            set(out, "x", oneof->prefix);
            set(out, "Case",
                format("%sCase", type_name_of(format("%s.%s", message->name, oneof->name))));
            set(out, "oneof", expand(out, format("&$prefix$__oneofs[%zu]", i)));
            print(out, "\n");
            EMIT_WRAPPERS(out, oneof_functions);
        }
    }
}
