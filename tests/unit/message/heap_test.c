/* Changing messages that protobuf-c owns. A counting allocator shows each leak and double free. */
#include <kinds/kinds.tfpb.h>
#include <stdlib.h>
#include <tensorflow/core/framework/node_def.tfpb.h>

#include "support/test.h"
#include "support/tested_types.h"

static struct {
    size_t live;
    size_t requests;
    size_t failing; /* from this request on; 0 for never */
} heap;

static void *allocate(void *context, size_t size) {
    (void)context;
    heap.requests++;
    if (heap.failing && heap.requests >= heap.failing) {
        return NULL;
    }
    heap.live++;
    return malloc(size);
}

static void release(void *context, void *memory) {
    (void)context;
    heap.live--;
    free(memory);
}

static ProtobufCAllocator counting = {allocate, release, NULL};

#define NODE (&tensorflow__node_def__type)
#define BEFORE                                                                                     \
    "name: 'n' op: 'Old' input: ['a', 'b'] attr { key: 'T' value { s: 'x' } } attr { key: 'U' "    \
    "value { list { i: [1, 2] } } }"
#define AFTER                                                                                      \
    "op: 'New' input: ['b', 'x', 'b'] device: 'literal' attr { key: 'T' value { shape { dim {} } " \
    "} } "                                                                                         \
    "attr { key: 'U' value { list { i: [7, 2] } } } experimental_type {}"

static Tensorflow__NodeDef *unpacked(const char *text) {
    ProtobufCBinaryData bytes = tfpb_serialize(arena, NODE, parse_text(NODE, text), NULL, NULL);
    return tensorflow__node_def__unpack(&counting, bytes.len, bytes.data);
}

static void expect_and_free(Tensorflow__NodeDef *node, const char *text) {
    ck_assert_str_eq(canonical_hex(NODE, node), canonical_hex(NODE, parse_text(NODE, text)));
    protobuf_c_message_free_unpacked(&node->base, &counting);
    ck_assert_uint_eq(heap.live, 0);
}

static void change(tfpb_arena *edit, Tensorflow__NodeDef *node) {
    tensorflow__node_def__clear_name(node);
    tensorflow__node_def__set_op(edit, node, "New");
    tensorflow__node_def__remove_input(node, 0);
    tensorflow__node_def__add_input(edit, node, "x");
    if (tensorflow__node_def__add_input(edit, node, "")) {
        node->input[node->n_input - 1] = node->input[0];
    }
    node->device = "literal";
    Tensorflow__AttrValue *value = tensorflow__node_def__mut_attr(edit, node, "T");
    tensorflow__tensor_shape_proto__add_dim(edit, tensorflow__attr_value__mut_shape(edit, value));
    tensorflow__attr_value__list_value__set_i(node->attr[1]->value->list, 0, 7);
    node->experimental_type = tensorflow__full_type_def__new(edit);
}

START_TEST(an_edit_works_in_place) {
    Tensorflow__NodeDef *node = unpacked(BEFORE);
    const Tensorflow__AttrValue *kept = node->attr[0]->value;
    tfpb_arena *edit = tfpb_edit_begin(node, &counting);
    change(edit, node);
    tfpb_arena_reset(edit);
    tfpb_error error;
    ck_assert_msg(tfpb_edit_end(edit, &error), "%s", error.message);
    ck_assert_ptr_eq(node->attr[0]->value, kept);
    expect_and_free(node, AFTER);
}
END_TEST

START_TEST(without_memory_the_message_is_as_it_was) {
    bool is_kept = false;
    size_t failing = 0;
    while (!is_kept) {
        heap.failing = 0;
        Tensorflow__NodeDef *node = unpacked(BEFORE);
        heap.failing = heap.requests + ++failing;
        tfpb_arena *edit = tfpb_edit_begin(node, &counting);
        if (edit) {
            change(edit, node);
        }
        tfpb_error error;
        is_kept = tfpb_edit_end(edit, &error);
        ck_assert_int_eq(error.code, is_kept ? TFPB_OK : TFPB_ERROR_MEMORY);
        expect_and_free(node, is_kept ? AFTER : BEFORE);
    }
    heap.failing = 0;
    ck_assert_uint_gt(failing, 8);
}
END_TEST

START_TEST(an_edit_that_never_began_is_safe_too) {
    Tensorflow__NodeDef *node = unpacked(BEFORE);
    ck_assert(!tensorflow__node_def__add_input(NULL, node, "x") && !tfpb_edit_end(NULL, NULL));
    tensorflow__node_def__free_unpacked(node, &counting);
    ck_assert_uint_eq(heap.live, 0);
    ck_assert_ptr_null(tfpb_edit_begin(NULL, NULL));
    ck_assert(!tfpb_edit_end(arena, NULL));
}
END_TEST

START_TEST(a_failed_call_a_cycle_or_a_free_cancels) {
    Tensorflow__NodeDef *node = unpacked(BEFORE);
    tfpb_arena *edit = tfpb_edit_begin(node, &counting);
    change(edit, node);
    tfpb_error error;
    if (_i == 0) {
        tensorflow__node_def__set_input(edit, node, 9, "x");
        ck_assert(!tfpb_edit_end(edit, &error));
        ck_assert_str_eq(
            error.message,
            "input: a call failed to build this: the index is past the end of the list");
    } else if (_i == 1) {
        node->experimental_type->args =
            (Tensorflow__FullTypeDef *[]){node->experimental_type, node->experimental_type};
        node->experimental_type->n_args = 2;
        ck_assert(!tfpb_edit_end(edit, &error) && error.code == TFPB_ERROR_DEPTH);
    } else {
        tfpb_arena_free(edit);
    }
    expect_and_free(node, BEFORE);
}
END_TEST

START_TEST(heap_merge_follows_merge) {
    Tensorflow__NodeDef *node = unpacked(BEFORE);
    ck_assert(!tensorflow__node_def__heap_merge(&counting, node, NULL));
    ck_assert(tensorflow__node_def__heap_merge(
        &counting, node, parse_text(NODE, "op: 'New' attr { key: 'U' value { b: true } }")));
    ck_assert(tensorflow__node_def__heap_merge(&counting, node, node));
    expect_and_free(node, "name: 'n' op: 'New' input: ['a', 'b', 'a', 'b'] attr { key: 'T' value { "
                          "s: 'x' } } attr { key: 'U' value { b: true } }");
}
END_TEST

START_TEST(any_message_changes_as_in_an_arena) {
    const tfpb_type *type;
    for (size_t i = 0; (type = tested_type(i)); i++) {
        generator dice = {.state = i, .arena = arena};
        void *expected = random_message(&dice, type);
        const void *source = random_message(&dice, type);
        void *owned = tfpb_heap_copy(&counting, type, expected, NULL, NULL);
        generator twin = {.state = dice.state, .arena = tfpb_edit_begin(owned, &counting)};
        for (int edits = 0; edits < 8; edits++) {
            random_edit(&dice, type, expected);
            random_edit(&twin, type, owned);
        }
        bool agrees = tfpb_edit_end(twin.arena, NULL) &&
                      tfpb_merge(arena, type, expected, source, NULL, NULL) &&
                      tfpb_heap_merge(&counting, type, owned, source, NULL, NULL) &&
                      tfpb_equal(type, owned, expected, NULL, NULL);
        protobuf_c_message_free_unpacked(owned, &counting);
        ck_assert_msg(agrees && heap.live == 0, "%s", type->name);
        tfpb_arena_reset(arena);
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("message/heap");
    TCase *tests = add_case(suite, "heap");
    tcase_add_test(tests, an_edit_works_in_place);
    tcase_add_test(tests, without_memory_the_message_is_as_it_was);
    tcase_add_test(tests, an_edit_that_never_began_is_safe_too);
    tcase_add_test(tests, heap_merge_follows_merge);
    tcase_add_test(tests, any_message_changes_as_in_an_arena);
    tcase_add_loop_test(tests, a_failed_call_a_cycle_or_a_free_cancels, 0, 3);
    return suite;
}
