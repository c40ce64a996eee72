#include <tensorflow/core/grappler/costs/op_performance_data.tfpb.h>
#include <tfpb/node.h>

#include "unit/tensorflow/expect.h"

#define NODE (&tensorflow__node_def__type)

static tfpb_error error;

static const char scalars[] =
    "attr { key: 'i' value { i: -5000000000 } } attr { key: 'f' value { f: 0.5 } }"
    "attr { key: 'b' value { b: false } } attr { key: 'type' value { type: DT_HALF } }"
    "attr { key: 's' value { s: 'SAME' } } attr { key: 'bytes' value { s: 'a\\0b' } }"
    "attr { key: 'shape' value { shape { dim { size: -1 } } } }"
    "attr { key: 'tensor' value { tensor { dtype: DT_BOOL } } }"
    "attr { key: 'func' value { func { name: 'body' } } }";

static const char lists[] =
    "attr { key: 'i' value { list { i: [1, 2] } } } attr { key: 'f' value { list { f: [3, 4] } } }"
    "attr { key: 'b' value { list { b: [false, true] } } }"
    "attr { key: 'type' value { list { type: [DT_HALF, DT_BOOL] } } }"
    "attr { key: 's' value { list { s: ['', 'b'] } } }"
    "attr { key: 'bytes' value { list { s: ['', 'a\\0'] } } }"
    "attr { key: 'shape' value { list { shape {} shape { unknown_rank: true } } } }"
    "attr { key: 'tensor' value { list { tensor { dtype: DT_BOOL } } } }"
    "attr { key: 'func' value { list { func { name: 'body' } } } }"
    "attr { key: 'empty' value { list {} } }";

static const tfpb_type *const owners[] = {
    NODE,
    &tensorflow__op_info__type,
    &tensorflow__name_attr_list__type,
    &tensorflow__function_def__type,
    &tensorflow__function_def__arg_attrs__type,
};

static const Tensorflow__TensorProto *a_tensor(void) {
    return parse_text(&tensorflow__tensor_proto__type, "dtype: DT_BOOL");
}

static const Tensorflow__NameAttrList *a_func(void) {
    return parse_text(&tensorflow__name_attr_list__type, "name: 'body'");
}

static bool set_scalars(tfpb_arena *home, void *owner, tfpb_error *result) {
    return tfpb_attr_set_string(home, owner, "i", "replaced", result) &&
           tfpb_attr_set_int64(home, owner, "i", -5000000000, result) &&
           tfpb_attr_set_float(home, owner, "f", 0.5F, result) &&
           tfpb_attr_set_bool(home, owner, "b", false, result) &&
           tfpb_attr_set_type(home, owner, "type", TFPB_DT(HALF), result) &&
           tfpb_attr_set_string(home, owner, "s", "SAME", result) &&
           tfpb_attr_set_bytes(home, owner, "bytes", "a\0b", 3, result) &&
           tfpb_attr_set_shape(home, owner, "shape", TFPB_SHAPE(-1), result) &&
           tfpb_attr_set_tensor(home, owner, "tensor", a_tensor(), result) &&
           tfpb_attr_set_func(home, owner, "func", a_func(), result);
}

static bool set_lists(tfpb_arena *home, void *owner, tfpb_error *result) {
    const tfpb_dtype types[] = {TFPB_DT(HALF), TFPB_DT(BOOL)};
    const tfpb_shape shapes[] = {TFPB_SCALAR, TFPB_UNKNOWN_SHAPE};
    const ProtobufCBinaryData bytes[] = {{0, NULL}, {2, (uint8_t *)"a"}};
    const Tensorflow__TensorProto *tensor = a_tensor();
    const Tensorflow__NameAttrList *func = a_func();
    return tfpb_attr_set_int64_list(home, owner, "i", (int64_t[]){1, 2}, 2, result) &&
           tfpb_attr_set_float_list(home, owner, "f", (float[]){3, 4}, 2, result) &&
           tfpb_attr_set_bool_list(home, owner, "b", (bool[]){false, true}, 2, result) &&
           tfpb_attr_set_type_list(home, owner, "type", types, 2, result) &&
           tfpb_attr_set_string_list(home, owner, "s", (const char *[]){"", "b"}, 2, result) &&
           tfpb_attr_set_bytes_list(home, owner, "bytes", bytes, 2, result) &&
           tfpb_attr_set_shape_list(home, owner, "shape", shapes, 2, result) &&
           tfpb_attr_set_tensor_list(home, owner, "tensor", &tensor, 1, result) &&
           tfpb_attr_set_func_list(home, owner, "func", &func, 1, result) &&
           tfpb_attr_set_string_list(home, owner, "empty", NULL, 0, result);
}

START_TEST(setters_work_on_every_owner) {
    void *owner = tfpb_new(arena, owners[_i]);
    ck_assert(set_scalars(arena, owner, &error));
    expect_message(owners[_i], owner, scalars);
    ck_assert(set_lists(arena, owner, &error));
    expect_message(owners[_i], owner, lists);
}
END_TEST

START_TEST(scalars_are_read_from_every_owner) {
    const void *owner = parse_text(owners[_i], scalars);
    int64_t number = 0;
    ck_assert(tfpb_attr_get_int64(owner, "i", &number, NULL) && number == -5000000000);
    float real = 0;
    ck_assert(tfpb_attr_get_float(owner, "f", &real, NULL) && real == 0.5F);
    bool flag = true;
    ck_assert(tfpb_attr_get_bool(owner, "b", &flag, NULL) && !flag);
    tfpb_dtype dtype;
    ck_assert(tfpb_attr_get_type(owner, "type", &dtype, NULL) && dtype == TFPB_DT(HALF));
    const char *string = NULL;
    ck_assert(tfpb_attr_get_string(arena, owner, "s", &string, NULL));
    ck_assert_str_eq(string, "SAME");
    ProtobufCBinaryData bytes;
    ck_assert(tfpb_attr_get_bytes(owner, "bytes", &bytes, NULL) && bytes.len == 3);
    tfpb_shape shape;
    ck_assert(tfpb_attr_get_shape(arena, owner, "shape", &shape, NULL));
    ck_assert_str_eq(tfpb_shape_text(arena, shape), "[-1]");
    const Tensorflow__TensorProto *tensor = NULL;
    ck_assert(tfpb_attr_get_tensor(owner, "tensor", &tensor, NULL));
    ck_assert_int_eq(tensor->dtype, TFPB_DT(BOOL));
    const Tensorflow__NameAttrList *func = NULL;
    ck_assert(tfpb_attr_get_func(owner, "func", &func, NULL));
    ck_assert_str_eq(func->name, "body");
    expect_failure(tfpb_attr_get_int64(owner, "f", &number, &error), error, TFPB_ERROR_TYPE,
                   "expected int, found float");
}
END_TEST

START_TEST(lists_are_read) {
    const void *node = parse_text(NODE, lists);
    size_t n = 0;
    const int64_t *ints = NULL;
    ck_assert(tfpb_attr_get_int64_list(node, "i", &ints, &n, NULL) && n == 2 && ints[1] == 2);
    const float *reals = NULL;
    ck_assert(tfpb_attr_get_float_list(node, "f", &reals, &n, NULL) && n == 2 && reals[1] == 4);
    const bool *flags = NULL;
    ck_assert(tfpb_attr_get_bool_list(arena, node, "b", &flags, &n, NULL));
    ck_assert(n == 2 && !flags[0] && flags[1]);
    const tfpb_dtype *types = NULL;
    ck_assert(tfpb_attr_get_type_list(node, "type", &types, &n, NULL));
    ck_assert(n == 2 && types[1] == TFPB_DT(BOOL));
    const char *const *strings = NULL;
    ck_assert(tfpb_attr_get_string_list(arena, node, "s", &strings, &n, NULL));
    ck_assert(n == 2 && strcmp(strings[0], "") == 0 && strcmp(strings[1], "b") == 0);
    const ProtobufCBinaryData *bytes = NULL;
    ck_assert(tfpb_attr_get_bytes_list(node, "bytes", &bytes, &n, NULL));
    ck_assert(n == 2 && bytes[1].len == 2);
    const tfpb_shape *shapes = NULL;
    ck_assert(tfpb_attr_get_shape_list(arena, node, "shape", &shapes, &n, NULL));
    ck_assert(n == 2 && shapes[0].rank == 0 && shapes[1].rank == TFPB_UNKNOWN);
    const Tensorflow__TensorProto *const *tensors = NULL;
    ck_assert(tfpb_attr_get_tensor_list(node, "tensor", &tensors, &n, NULL));
    ck_assert(n == 1 && tensors[0]->dtype == TFPB_DT(BOOL));
    const Tensorflow__NameAttrList *const *funcs = NULL;
    ck_assert(tfpb_attr_get_func_list(node, "func", &funcs, &n, NULL));
    ck_assert(n == 1 && strcmp(funcs[0]->name, "body") == 0);
    expect_failure(tfpb_attr_get_string_list(arena, node, "bytes", &strings, &n, &error), error,
                   TFPB_ERROR_LOSSY, "NUL");
}
END_TEST

START_TEST(an_empty_list_has_every_list_type) {
    const void *node = parse_text(NODE, "attr { key: 'a' value { list {} } } attr { key: 'b' }");
    const int64_t *ints = NULL;
    const tfpb_shape *shapes = NULL;
    size_t count = 1;
    ck_assert(tfpb_attr_get_int64_list(node, "a", &ints, &count, NULL) && count == 0);
    count = 1;
    ck_assert(tfpb_attr_get_shape_list(arena, node, "b", &shapes, &count, NULL) && count == 0);
    int64_t number = 0;
    expect_failure(tfpb_attr_get_int64(node, "a", &number, &error), error, TFPB_ERROR_TYPE,
                   "found empty list");
    expect_failure(tfpb_attr_get_int64(node, "b", &number, &error), error, TFPB_ERROR_TYPE,
                   "found unset");
}
END_TEST

START_TEST(errors_say_what_was_found) {
    const void *node = parse_text(NODE, "name: 'conv' attr { key: 'T' value { placeholder: 'U' } }"
                                        "attr { key: 'k' value { list { i: 1 f: 1 } } }"
                                        "attr { key: 's\\033' value { s: '\\0' } }");
    int64_t number = 7;
    ck_assert(!tfpb_attr_get_int64(node, "T", &number, &error));
    ck_assert_str_eq(error.message, "attr \"T\" of node \"conv\": expected int, found placeholder");
    expect_failure(tfpb_attr_get_int64(node, "N", &number, &error), error, TFPB_ERROR_NOT_FOUND,
                   "attr \"N\" of node \"conv\": not found; it has \"T\", \"k\", \"s\\033\"");
    ck_assert_int_eq(number, 7);
    const int64_t *ints = NULL;
    size_t count = 0;
    expect_failure(tfpb_attr_get_int64_list(node, "k", &ints, &count, &error), error,
                   TFPB_ERROR_TYPE, "expected list(int), found mixed list");
    const char *string = NULL;
    expect_failure(tfpb_attr_get_string(arena, node, "s\033", &string, &error), error,
                   TFPB_ERROR_LOSSY, "NUL");
}
END_TEST

START_TEST(a_long_list_of_names_is_cut) {
    Tensorflow__NodeDef *node = tensorflow__node_def__new(arena);
    expect_failure(tfpb_attr_find(node, "x", &error), error, TFPB_ERROR_NOT_FOUND, "it has none");
    for (int i = 0; i < 200; i++) {
        ck_assert(tfpb_attr_set_int64(arena, node, tfpb_arena_printf(arena, "n%d", i), i, NULL));
    }
    expect_failure(tfpb_attr_find(node, "x", &error), error, TFPB_ERROR_NOT_FOUND, "...");
}
END_TEST

START_TEST(bad_arguments_change_nothing) {
    Tensorflow__NodeDef *node = parse_text(NODE, scalars);
    void *graph = tensorflow__graph_def__new(arena);
    const char *no_string = NULL;
    const Tensorflow__TensorProto *no_tensor = NULL;
    const ProtobufCBinaryData no_bytes = {1, NULL};
    const tfpb_shape bad_shape = TFPB_SHAPE(-3);
#define WHERE "attr \"i\" of node \"\": "
#define expect_refusal(call, words) expect_failure(call, error, TFPB_ERROR_ARGUMENT, words)
    expect_refusal(tfpb_attr_set_int64(arena, graph, "i", 1, &error), "GraphDef has no attrs");
    expect_refusal(tfpb_attr_set_int64(arena, NULL, "i", 1, &error), "owner is NULL");
    expect_refusal(tfpb_attr_set_int64(arena, node, NULL, 1, &error), "name is NULL");
    expect_refusal(tfpb_attr_set_string(arena, node, "i", NULL, &error), "value is NULL");
    expect_refusal(tfpb_attr_set_bytes(arena, node, "i", NULL, 1, &error), "value is NULL");
    expect_refusal(tfpb_attr_set_tensor(arena, node, "i", NULL, &error), "value is NULL");
    expect_refusal(tfpb_attr_set_int64_list(arena, node, "i", NULL, 1, &error),
                   WHERE "the array is NULL");
    expect_refusal(tfpb_attr_set_bool_list(arena, node, "i", NULL, 1, &error),
                   WHERE "the array is NULL");
    expect_refusal(tfpb_attr_set_string_list(arena, node, "i", &no_string, 1, &error),
                   WHERE "element 0");
    expect_refusal(tfpb_attr_set_tensor_list(arena, node, "i", &no_tensor, 1, &error),
                   WHERE "element 0");
    expect_refusal(tfpb_attr_set_bytes_list(arena, node, "i", &no_bytes, 1, &error),
                   WHERE "element 0");
    expect_refusal(tfpb_attr_set_shape(arena, node, "i", bad_shape, &error),
                   WHERE "dimension 0 is -3");
    expect_refusal(tfpb_attr_set_shape_list(arena, node, "i", &bad_shape, 1, &error),
                   WHERE "shape 0");
    expect_mark(NODE, node, "name is NULL");
    expect_message(NODE, node, scalars);
}
END_TEST

START_TEST(a_function_may_take_a_copy_of_itself_but_not_a_cycle) {
    Tensorflow__NameAttrList *func = parse_text(&tensorflow__name_attr_list__type, "name: 'f'");
    ck_assert(tfpb_attr_set_func(arena, func, "self", func, NULL));
    expect_message(&tensorflow__name_attr_list__type, func,
                   "name: 'f' attr { key: 'self' value { func { name: 'f' } } }");
    func->attr[0]->value->func = func;
    expect_failure(tfpb_attr_set_func(arena, tensorflow__node_def__new(arena), "f", func, &error),
                   error, TFPB_ERROR_DEPTH, "attr \"f\"");
}
END_TEST

static bool set_and_get(tfpb_arena *small, tfpb_error *result) {
    Tensorflow__NodeDef node = TENSORFLOW__NODE_DEF__INIT;
    const char *const *strings = NULL;
    const tfpb_shape *shapes = NULL;
    const bool *flags = NULL;
    size_t count = 0;
    return set_scalars(small, &node, result) && set_lists(small, &node, result) &&
           tfpb_attr_get_string_list(small, &node, "s", &strings, &count, result) &&
           tfpb_attr_get_shape_list(small, &node, "shape", &shapes, &count, result) &&
           tfpb_attr_get_bool_list(small, &node, "b", &flags, &count, result);
}

START_TEST(every_allocation_may_fail) {
    expect_clean_exhaustion(set_and_get);
}
END_TEST

START_TEST(results_may_be_null_and_int_is_int64) {
    Tensorflow__NodeDef *node = tensorflow__node_def__new(arena);
    ck_assert(tfpb_attr_set_int(arena, node, "i", 7, NULL));
    ck_assert(tfpb_attr_set_int_list(arena, node, "is", (int64_t[]){1, 2}, 2, NULL));
    ck_assert(tfpb_attr_set_shape(arena, node, "shape", TFPB_SHAPE(2), NULL));
    size_t count = 0;
    ck_assert(tfpb_attr_get_int(node, "i", NULL, NULL));
    ck_assert(tfpb_attr_get_int_list(node, "is", NULL, &count, NULL) && count == 2);
    ck_assert(tfpb_attr_get_shape(arena, node, "shape", NULL, NULL));
    expect_failure(tfpb_attr_get_bool(node, "i", NULL, &error), error, TFPB_ERROR_TYPE,
                   "found int");
}
END_TEST

START_TEST(a_failed_setter_marks_its_owner) {
    Tensorflow__NodeDef *node = made_elsewhere(tensorflow__node_def__new(arena));
    ck_assert(tfpb_attr_set_int64(arena, node, "i", 1, NULL) && tfpb_attr_find(node, "i", NULL));
    tfpb_attr_set_tensor(arena, node, "t", NULL, NULL);
    expect_mark(NODE, node, "attr \"t\" of node \"\": the value is NULL");
    tfpb_attr_set_shape(arena, node, "s", TFPB_SHAPE(-3), NULL);
    expect_mark(NODE, node, "dimension 0 is -3");
    tfpb_attr_set_bool(arena, node, NULL, true, NULL);
    expect_mark(NODE, node, "name is NULL");

    Tensorflow__TensorProto *tensor =
        parse_text(&tensorflow__tensor_proto__type, "dtype: DT_FLOAT");
    tensorflow__tensor_proto__add_many_float_val(arena, tensor, NULL, 1);
    expect_failure(tfpb_attr_set_tensor(arena, node, "t", tensor, &error), error,
                   TFPB_ERROR_ARGUMENT, "float_val");
    expect_mark(NODE, node, "float_val");
    expect_failure(tfpb_tensor_to_floats(arena, tensor, NULL, &error), error, TFPB_ERROR_ARGUMENT,
                   "float_val");
}
END_TEST

START_TEST(an_owner_of_another_layout_is_refused) {
    Tensorflow__NodeDef *node = made_elsewhere(tensorflow__node_def__new(arena));
    ((ProtobufCMessageDescriptor *)node->base.descriptor)->n_fields--;
    expect_failure(tfpb_attr_find(node, "i", &error), error, TFPB_ERROR_ARGUMENT, "another schema");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("attr");
    TCase *tests = add_case(suite, "attr");
    tcase_add_loop_test(tests, setters_work_on_every_owner, 0, LENGTH_OF(owners));
    tcase_add_loop_test(tests, scalars_are_read_from_every_owner, 0, LENGTH_OF(owners));
    tcase_add_test(tests, lists_are_read);
    tcase_add_test(tests, an_empty_list_has_every_list_type);
    tcase_add_test(tests, errors_say_what_was_found);
    tcase_add_test(tests, a_long_list_of_names_is_cut);
    tcase_add_test(tests, bad_arguments_change_nothing);
    tcase_add_test(tests, a_function_may_take_a_copy_of_itself_but_not_a_cycle);
    tcase_add_test(tests, every_allocation_may_fail);
    tcase_add_test(tests, results_may_be_null_and_int_is_int64);
    tcase_add_test(tests, a_failed_setter_marks_its_owner);
    tcase_add_test(tests, an_owner_of_another_layout_is_refused);
    return suite;
}
