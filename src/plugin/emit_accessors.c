/* The typed functions of fields and oneofs. */
#include <string.h>
#include <tfpb/internal/storage.h>

#include "plugin/emit.h"
#include "plugin/names.h"
#include "plugin/pool.h"

#define READ "const $Type$ *message"
#define CHANGE "$Type$ *message"
#define BUILD "tfpb_arena *arena, $Type$ *message"
#define STORE "$store_arena$$Type$ *message"
#define FIELD "message, $field$"
#define FITS "TFPB_FITS_($prefix$, message)"

static const wrapper has = {"bool ", "has_$x$", READ, "return tfpb_has(" FIELD ");"};
static const wrapper clear = {"void ", "clear_$x$", CHANGE, "tfpb_clear_field(" FIELD ");"};

/* A number without presence is only its member, so the call would cost more than the work. */
static const wrapper plain_number[] = {
    {"$Out$", "get_$x$", READ, "return " FITS " ? ($Value$)message->$member$ : ($Value$)0;"},
    {"bool ", "set_$x$", CHANGE ", $in$", "return " FITS " && (message->$member$ = value, true);"},
};

static const wrapper get = {"$Out$", "get_$x$", READ,
                            "return $cast$tfpb_get(" FIELD ").$union_member$;"};
static const wrapper set_any = {"bool ", "set_$x$", STORE ", $in$",
                                "return tfpb_set($arena$, " FIELD ", $value$);"};

static const wrapper take = {"$Element$", "take_$x$", CHANGE,
                             "return $element_cast$tfpb_take(" FIELD ").$taken_member$;"};

static const wrapper mut = {"$Value$ *", "mut_$x$", BUILD,
                            "return ($Value$ *)tfpb_mut(arena, " FIELD ");"};
static const wrapper merge = {"bool ", "merge_$x$", BUILD ", $in$",
                              "return tfpb_merge_field(arena, " FIELD ", value);"};

static const wrapper count = {"size_t ", "count_$x$", READ,
                              "return " FITS " ? message->n_$member$ : 0;"};

static const wrapper any_list[] = {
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

static const wrapper add_value = {"bool ", "add_$x$", BUILD ", $in$",
                                  "return tfpb_list_add(arena, " FIELD ", $value$);"};
static const wrapper insert_value = {"bool ", "insert_$x$", BUILD ", size_t index, $in$",
                                     "return tfpb_list_insert(arena, " FIELD ", index, $value$);"};

static const wrapper add_new = {"$Value$ *", "add_$x$", BUILD,
                                "return ($Value$ *)tfpb_list_add_new(arena, " FIELD ");"};
static const wrapper message_list[] = {
    {"$Value$ *", "mut_$x$", BUILD ", size_t index",
     "return ($Value$ *)tfpb_list_mut(arena, " FIELD ", index);"},
    {"bool ", "add_copy_$x$", BUILD ", $in$", "return tfpb_list_add(arena, " FIELD ", $value$);"},
    {"$Value$ *", "insert_$x$", BUILD ", size_t index",
     "return ($Value$ *)tfpb_list_insert_new(arena, " FIELD ", index);"},
};

static const wrapper map_mut = {"$Mutable$", "mut_$x$", BUILD ", $key_in$",
                                "return ($Mutable$)tfpb_map_mut(arena, " FIELD ", $key$);"};
static const wrapper any_map[] = {
    {"bool ", "contains_$x$", READ ", $key_in$", "return tfpb_map_get(" FIELD ", $key$, NULL);"},
    {"bool ", "put_$x$", BUILD ", $key_in$, $in$",
     "return tfpb_map_put(arena, " FIELD ", $key$, $value$);"},
    {"bool ", "put_all_$x$", BUILD ", const $Type$ *source",
     "return tfpb_map_put_all(arena, " FIELD ", source);"},
    {"bool ", "remove_$x$", BUILD ", $key_in$", "return tfpb_map_remove(arena, " FIELD ", $key$);"},
    {"TFPB_MUST_USE tfpb_map_index *", "index_$x$", "tfpb_arena *arena, " READ,
     "return tfpb_map_index_new(arena, " FIELD ");"},
    {"const $Entry$ *", "lookup_$x$", "const tfpb_map_index *index, $key_in$",
     "return (const $Entry$ *)tfpb_map_index_find(index, $field$, $key$);"},
    {"bool ", "indexed_put_$x$", BUILD ", tfpb_map_index *index, $key_in$, $in$",
     "return tfpb_map_index_put(arena, " FIELD ", index, $key$, $value$);"},
    {"$Mutable$", "indexed_mut_$x$", BUILD ", tfpb_map_index *index, $key_in$",
     "return ($Mutable$)tfpb_map_index_mut(arena, " FIELD ", index, $key$);"},
    {"bool ", "indexed_remove_$x$", CHANGE ", tfpb_map_index *index, $key_in$",
     "return tfpb_map_index_remove(" FIELD ", index, $key$);"},
};

static const wrapper map_get_pointer = {"$Out$", "get_$x$", READ ", $key_in$",
                                        "return $cast$tfpb_map_get_pointer(" FIELD ", $key$);"};
static const wrapper map_get_element = {"bool ", "get_$x$", READ ", $key_in$, $Element$*value",
                                        "return tfpb_map_get_element(" FIELD ", $key$, value);"};

static const wrapper oneof_functions[] = {
    {"$Case$ ", "which_$x$", READ, "return " FITS " ? message->$x$_case : ($Case$)0;"},
    {"const char *", "$x$_case_name", READ, "return tfpb_oneof_case_name(message, $oneof$);"},
    {"void ", "clear_$x$", CHANGE, "tfpb_clear_oneof(message, $oneof$);"},
};

static bool is_pointer(const tfpb_field *field) {
    return field->message_type || field->kind == PROTOBUF_C_TYPE_STRING;
}

/* Types end in a space or a star, ready for a name to follow. */
static const char *readable_type(const tfpb_field *field) {
    return format(is_pointer(field) ? "const %s *" : "%s ", c_type_of(field));
}

static const char *stored_type(const tfpb_field *field) {
    if (field->kind == PROTOBUF_C_TYPE_BOOL) {
        return "protobuf_c_boolean ";
    }
    return format(is_pointer(field) ? "%s *" : "%s ", c_type_of(field));
}

/* C has no cast to a struct, so bytes get none. */
static const char *cast_to(const tfpb_field *field, const char *type) {
    return field->kind == PROTOBUF_C_TYPE_BYTES
               ? ""
               : format("(%.*s)", (int)(strlen(type) - !is_pointer(field)), type);
}

static void set_value_variables(printer *out, const tfpb_field *value) {
    const char *readable = readable_type(value);
    const char *stored = stored_type(value);
    set(out, "Value", c_type_of(value));
    set(out, "taken_member", is_pointer(value) ? "pointer" : value_member_of(value));
    set(out, "Out", readable);
    set(out, "Element", stored);
    set(out, "Mutable", value->message_type ? stored : format("%s*", stored));
    set(out, "Many",
        format("%sconst *", value->kind == PROTOBUF_C_TYPE_STRING ? readable : stored));
    set(out, "cast", cast_to(value, readable));
    set(out, "element_cast", cast_to(value, stored));
    set(out, "union_member", value_member_of(value));
    set(out, "in",
        value->kind == PROTOBUF_C_TYPE_BYTES ? "const void *data, size_t size"
                                             : format("%svalue", readable));
    set(out, "value",
        format("tfpb_%s_value(%s)", value_member_of(value),
               value->kind == PROTOBUF_C_TYPE_BYTES ? "data, size" : "value"));
    set(out, "store_arena", tfpb_kind_is_number(value->kind) ? "" : "tfpb_arena *arena, ");
    set(out, "arena", tfpb_kind_is_number(value->kind) ? "NULL" : "arena");
}

static void emit_singular(printer *out, const tfpb_field *field) {
    set_value_variables(out, field);
    if (tfpb_kind_is_number(field->kind) && field->form == TFPB_IMPLICIT) {
        EMIT_WRAPPERS(out, plain_number);
    } else if (field->message_type) {
        emit_wrapper(out, &get);
        emit_wrapper(out, &set_any);
    } else {
        emit_wrapper(out, &get);
        emit_builder(out, &set_any, "tfpb_build_set($arena$, " FIELD ", $value$)");
    }
    if (field->form != TFPB_IMPLICIT && field->form != TFPB_ENTRY_PART) {
        emit_wrapper(out, &has);
    }
    if (!tfpb_kind_is_number(field->kind)) {
        emit_wrapper(out, &take);
    }
    if (field->message_type) {
        emit_builder(out, &mut, "tfpb_build_mut(arena, " FIELD ", sizeof *built)");
        emit_wrapper(out, &merge);
    }
}

static void emit_list(printer *out, const tfpb_field *field) {
    set_value_variables(out, field);
    emit_wrapper(out, is_pointer(field) ? &list_get_pointer : &list_get_element);
    if (field->message_type) {
        set(out, "child", prefix_of(field->message_type->name));
        emit_builder(out, &add_new,
                     "tfpb_build_append(arena, " FIELD ",\n"
                     "            tfpb_build_new(arena, &$child$__type, sizeof *built))");
        EMIT_WRAPPERS(out, message_list);
    } else {
        emit_builder(out, &add_value, "tfpb_build_add(arena, " FIELD ", $value$)");
        emit_wrapper(out, &insert_value);
    }
    emit_wrapper(out, &count);
    EMIT_WRAPPERS(out, any_list);
}

static void emit_map(printer *out, const tfpb_field *field) {
    const tfpb_field *key = &field->message_type->fields[0];
    const tfpb_field *value = &field->message_type->fields[1];
    set_value_variables(out, value);
    set(out, "Entry", c_type_of(field));
    set(out, "key_in", format("%skey", readable_type(key)));
    set(out, "key", format("tfpb_%s_value(key)", value_member_of(key)));
    emit_wrapper(out, is_pointer(value) ? &map_get_pointer : &map_get_element);
    emit_wrapper(out, &count);
    if (key->kind == PROTOBUF_C_TYPE_STRING && value->message_type) {
        emit_builder(out, &map_mut, "tfpb_build_entry(arena, " FIELD ", key, sizeof *built)");
    } else {
        emit_wrapper(out, &map_mut);
    }
    EMIT_WRAPPERS(out, any_map);
}

static void emit_field(printer *out, const tfpb_field *field) {
    set(out, "x", lower_case(field->name));
    set(out, "X", upper_case(field->name));
    set(out, "member", member_of(field));
    set(out, "field", expand(out, format("&$prefix$__fields[%zu]", (size_t)field->index)));
    set_number(out, "number", field->number);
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

void emit_accessors(printer *out, const tfpb_type *type) {
    for (size_t i = 0; i < type->field_count; i++) {
        emit_field(out, &type->fields[i]);
    }
    for (size_t i = 0; i < type->oneof_count; i++) {
        const tfpb_oneof *oneof = &type->oneofs[i];
        if (!oneof->is_synthetic) {
            set(out, "x", prefix_of(oneof->name));
            set(out, "Case",
                format("%sCase", type_name_of(format("%s.%s", type->name, oneof->name))));
            set(out, "oneof", expand(out, format("&$prefix$__oneofs[%zu]", i)));
            print(out, "\n");
            EMIT_WRAPPERS(out, oneof_functions);
        }
    }
}
