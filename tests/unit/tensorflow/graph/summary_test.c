#include <tensorflow/core/example/example.tfpb.h>
#include <tfpb/summary.h>

#include "unit/tensorflow/expect.h"

#define GRAPH (&tensorflow__graph_def__type)

static tfpb_error error;

static const char sample[] =
    "node { name: 'x' op: 'Placeholder' attr { key: 'dtype' value { type: DT_HALF } }"
    "  attr { key: 'shape' value { shape { dim { size: -1 } } } } }"
    "node { name: 'w' op: 'Const' attr { key: 'value' value {"
    "  tensor { dtype: DT_FLOAT tensor_shape { dim { size: 2 } dim { size: 3 } } } } } }"
    "node { name: 'w/read' op: 'Identity' input: 'w' }"
    "node { name: 'v' op: 'VarHandleOp' attr { key: 'dtype' value { type: DT_DOUBLE } }"
    "  attr { key: 'shape' value { shape { dim { size: 5 } } } } }"
    "node { name: 'early' op: 'Mul' input: ['x', 'w'] }"
    "node { name: 'best' op: 'ArgMax' input: ['x:0', '^early']"
    "  attr { key: 'T' value { type: DT_HALF } } }"
    "node { name: 'y' op: 'Identity' input: 'x' attr { key: 'T' value { type: DT_HALF } }"
    "  attr { key: '_output_shapes' value { list { shape { dim { size: 4 } } } } } }"
    "node { name: 'init' op: 'NoOp' }"
    "library { function { signature { name: 'empty' } } function { signature { name: 'f' }"
    "  node_def { op: 'Const' attr { key: 'value' value { tensor { dtype: DT_INT8 } } } } } }";

static const tfpb_graph_summary *summary_of(const char *text) {
    const tfpb_graph_summary *summary =
        tfpb_graph_summarize(arena, parse_text(GRAPH, text), &error);
    ck_assert_msg(summary, "%s", error.message);
    return summary;
}

static const char *end_text(const tfpb_graph_end *end) {
    return tfpb_arena_printf(arena, "%s %s %s %s", end->name, end->op, tfpb_dtype_name(end->dtype),
                             tfpb_shape_text(arena, end->shape));
}

START_TEST(a_graph_is_summed_up) {
    const tfpb_graph_summary *summary = summary_of(sample);
    ck_assert(summary->node_count == 8 && summary->op_count == 7);
    ck_assert(strcmp(summary->ops[0].name, "Identity") == 0 && summary->ops[0].count == 2);
    ck_assert_str_eq(summary->ops[1].name, "ArgMax");
    ck_assert(summary->input_count == 1 && summary->output_count == 2);
    ck_assert_str_eq(end_text(&summary->inputs[0]), "x Placeholder float16 [-1]");
    ck_assert_str_eq(end_text(&summary->outputs[0]), "best ArgMax invalid unknown");
    ck_assert_str_eq(end_text(&summary->outputs[1]), "y Identity float16 [4]");
    ck_assert(summary->function_count == 2 && summary->function_node_count == 1);
    ck_assert_str_eq(summary->functions[0].name, "f");
    ck_assert(summary->function_op_count == 1 && summary->function_ops[0].count == 1);
    ck_assert(summary->constants.tensors == 2 && summary->constants.elements == 7);
    ck_assert(summary->constants.bytes == 25 && summary->variables.bytes == 40);
    ck_assert(!summary->duplicate_name && !summary->missing_input);
}
END_TEST

START_TEST(an_empty_shape_was_once_unknown) {
#define SCALAR "node { op: 'Placeholder' attr { key: 'shape' value { shape {} } } }"
    ck_assert_int_eq(summary_of("versions { producer: 21 }" SCALAR)->inputs->shape.rank,
                     TFPB_UNKNOWN);
    ck_assert_int_eq(summary_of("versions { producer: 22 }" SCALAR)->inputs->shape.rank, 0);
}
END_TEST

START_TEST(a_faulty_graph_has_a_summary_too) {
    const tfpb_graph_summary *summary = summary_of(
        "node { name: 'a' input: 'gone:1' }"
        "node { name: 'a' op: 'Const' attr { key: 'value' value { tensor { dtype: DT_DOUBLE"
        "  tensor_shape { dim { size: 9223372036854775807 } } } } } }"
        "node { name: 'b' op: 'Const' attr { key: 'value' value { tensor { dtype: DT_DOUBLE"
        "  tensor_shape { dim {} unknown_rank: true } } } } }");
    ck_assert_pstr_eq(summary->duplicate_name, "a");
    ck_assert_pstr_eq(summary->missing_input, "gone:1");
    ck_assert(summary->constants.elements == INT64_MAX && summary->constants.bytes == UINT64_MAX);
    expect_failure(tfpb_graph_summarize(arena, NULL, &error), error, TFPB_ERROR_ARGUMENT, "NULL");
}
END_TEST

static const char example[] =
    "features { feature { key: 'a' value { int64_list { value: [1, 1, 2, 3, 4, 5, 6] } } }"
    "  feature { key: 'bc' value { bytes_list { value: ['xyz', 'xyz'] } } } }";

START_TEST(an_outline_adds_up_each_path) {
    const tfpb_type *type = &tensorflow__example__type;
    const tfpb_outline *top = tfpb_outline_of(arena, type, parse_text(type, example), 5, NULL);
    const tfpb_outline *entries = top->inner->inner;
    ck_assert(top->size == 40 && entries->count == 2 && entries->size == 34 && !entries->next);
    const tfpb_outline *keys = entries->inner;
    ck_assert(keys->size == 3 && keys->sample_count == 2 && !keys->has_other_values);
    ck_assert_str_eq(keys->samples[1].string, "bc");
    const tfpb_outline *strings = keys->next->inner->inner;
    ck_assert(strings->count == 2 && strings->size == 6 && strings->sample_count == 1);
    const tfpb_outline *numbers = keys->next->inner->next->inner;
    ck_assert(numbers->count == 7 && numbers->samples[3].int64 == 4 && numbers->has_other_values);

    ck_assert(!tfpb_outline_of(arena, type, parse_text(type, example), 1, NULL)->inner->inner);
    expect_failure(tfpb_outline_of(arena, type, NULL, 1, &error), error, TFPB_ERROR_ARGUMENT,
                   "NULL");
    expect_failure(tfpb_outline_of(arena, type, type->default_instance, 0, &error), error,
                   TFPB_ERROR_ARGUMENT, "levels");
}
END_TEST

static bool summarize(tfpb_arena *small, tfpb_error *result) {
    const Tensorflow__GraphDef *graph = parse_text(GRAPH, sample);
    return tfpb_graph_summarize(small, graph, result) &&
           tfpb_outline_of(small, GRAPH, graph, 6, result);
}

START_TEST(every_allocation_may_fail) {
    expect_clean_exhaustion(summarize);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("summary");
    TCase *tests = add_case(suite, "summary");
    tcase_add_test(tests, a_graph_is_summed_up);
    tcase_add_test(tests, an_empty_shape_was_once_unknown);
    tcase_add_test(tests, a_faulty_graph_has_a_summary_too);
    tcase_add_test(tests, an_outline_adds_up_each_path);
    tcase_add_test(tests, every_allocation_may_fail);
    return suite;
}
