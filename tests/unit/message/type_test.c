/* The tables, against protoc-c's descriptors, and look-ups in them. */
#include <kinds/kinds.tfpb.h>
#include <tensorflow/core/framework/attr_value.tfpb.h>

#include "support/test.h"

static void check_type(const tfpb_type *type) {
    const ProtobufCMessageDescriptor *stock = type->descriptor;
    ck_assert_str_eq(type->name, stock->name);
    ck_assert_ptr_eq(tfpb_find_type(&tfpb_schema, type->name, NULL), type);
    ck_assert_ptr_eq(tfpb_type_of(&tfpb_schema, type->default_instance), type);
    ck_assert_uint_eq(type->field_count, stock->n_fields);
    for (unsigned i = 0; i < stock->n_fields; i++) {
        const ProtobufCFieldDescriptor *expected = &stock->fields[i];
        const tfpb_field *field = &type->fields[i];
        ck_assert_msg(tfpb_find_field(type, expected->name) == field &&
                          tfpb_find_field_by_number(type, expected->id) == field &&
                          field->kind == expected->type && field->offset == expected->offset &&
                          field->state_offset == expected->quantifier_offset,
                      "%s.%s", type->name, expected->name);
    }
}

START_TEST(every_table_agrees_with_protoc_c) {
    size_t type_count = 0;
    size_t entry_count = 0;
    for (size_t i = 0; i < tfpb_schema.file_count; i++) {
        const tfpb_file *file = tfpb_schema.files[i];
        ck_assert_ptr_eq(tfpb_find_file(&tfpb_schema, file->name), file);
        for (size_t j = 0; j < file->type_count; j++) {
            check_type(file->types[j]);
            type_count++;
            entry_count += file->types[j]->is_map_entry;
        }
    }
    /* Counted in the descriptor set of TensorFlow and TensorFlow Serving 2.19.1. */
    ck_assert_uint_eq(tfpb_schema.file_count, 129);
    ck_assert_uint_eq(type_count, 568);
    ck_assert_uint_eq(entry_count, 73);
}
END_TEST

START_TEST(short_names_must_be_unambiguous) {
    tfpb_error error;
    ck_assert_ptr_eq(tfpb_find_type(&tfpb_schema, "AttrValue", &error),
                     &tensorflow__attr_value__type);
    ck_assert_ptr_eq(tfpb_find_type(&tfpb_schema, "AttrValue.ListValue", &error),
                     &tensorflow__attr_value__list_value__type);
    ck_assert_str_eq(tfpb_find_type(&tfpb_schema, "Event", &error)->name, "tensorflow.Event");
    ck_assert_ptr_null(tfpb_find_type(&tfpb_schema, "Value", &error));
    ck_assert_str_eq(error.message, "the type \"Value\" is ambiguous: it could be "
                                    "tensorflow.Summary.Value or google.protobuf.Value");
    ck_assert_ptr_null(tfpb_find_type(&tfpb_schema, "tf.graphdef", &error));
    ck_assert_str_eq(error.message,
                     "no message type \"tf.graphdef\"; did you mean tensorflow.GraphDef?");
    ck_assert_ptr_null(tfpb_find_type(NULL, NULL, &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_NOT_FOUND);
}
END_TEST

START_TEST(missing_names_give_null) {
    const tfpb_type *type = &tensorflow__attr_value__type;
    ck_assert_ptr_null(tfpb_find_field(type, "value"));
    ck_assert_ptr_null(tfpb_find_field_by_number(type, 11));
    ck_assert_ptr_eq(tfpb_find_oneof(type, "value"), type->fields[0].oneof);
    ck_assert_ptr_null(tfpb_find_oneof(type, "i"));
    ck_assert_ptr_null(tfpb_find_file(&tfpb_schema, "kinds.proto"));
    ck_assert_ptr_null(tfpb_find_enum(&tfpb_schema, "kinds.Color"));
    ck_assert_ptr_null(tfpb_type_of(&tfpb_schema, kinds__lists__default()));
    ck_assert_ptr_null(tfpb_enum_name(NULL, 0));
    ck_assert_str_eq(tfpb_kind_name(type->fields[2].kind), "int64");
}
END_TEST

START_TEST(enum_names_go_both_ways) {
    ck_assert_ptr_eq(tfpb_find_enum(&tfpb_schema, "tensorflow.DataType"),
                     &tensorflow__data_type__enum);
    ck_assert_str_eq(tensorflow__data_type__name(TENSORFLOW__DATA_TYPE__DT_HALF), "DT_HALF");
    ck_assert_str_eq(kinds__color__name(KINDS__COLOR__CRIMSON), "RED");
    ck_assert_str_eq(kinds__color__name(KINDS__COLOR__DARK), "DARK");
    ck_assert_ptr_null(kinds__color__name((Kinds__Color)3));
    Kinds__Color color = KINDS__COLOR__NONE;
    ck_assert(!kinds__color__from_name("RE", &color));
    ck_assert(kinds__color__from_name("CRIMSON", &color));
    ck_assert_int_eq(color, 1);
}
END_TEST

START_TEST(a_file_has_its_descriptor) {
    const tfpb_file *file = tensorflow__attr_value__type.file;
    const uint8_t *next = file->descriptor;
    tfpb_unknown_field name;
    ck_assert(tfpb_unknown_next(&next, next + file->descriptor_size, &name));
    ck_assert_uint_eq(name.number, 1);
    ck_assert_str_eq(tfpb_arena_copy(arena, name.data, name.size),
                     "tensorflow/core/framework/attr_value.proto");
    ck_assert_ptr_nonnull(tfpb_find_type(&file->visible, "ResourceHandleProto", NULL));
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("message/type");
    TCase *tests = add_case(suite, "types");
    tcase_add_test(tests, every_table_agrees_with_protoc_c);
    tcase_add_test(tests, short_names_must_be_unambiguous);
    tcase_add_test(tests, missing_names_give_null);
    tcase_add_test(tests, enum_names_go_both_ways);
    tcase_add_test(tests, a_file_has_its_descriptor);
    return suite;
}
