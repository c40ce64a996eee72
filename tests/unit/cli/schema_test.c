/* --schema. Expected values are from protoc. */
#include "unit/cli/shell.h"

/* It imports a file by its path from a folder above, and two that exist only in the command. */
#define SHOP                                                                                       \
    "mkdir -p 'a b/shop'\n"                                                                        \
    "echo 'syntax = \"proto2\"; package shop; message Item { required string name = 1; }' \\\n"    \
    "  >'a b/shop/item.proto'\n"                                                                   \
    "cat >'a b/shop/order.proto' <<END\n"                                                          \
    "syntax = 'proto3'; package shop;\n"                                                           \
    "import 'shop/item.proto'; import 'google/protobuf/any.proto';\n"                              \
    "import 'tensorflow/core/framework/tensor_shape.proto';\n"                                     \
    "message Order { repeated Item item = 21; tensorflow.TensorShapeProto shape = 22;\n"           \
    "  google.protobuf.Any note = 23; }\n"                                                         \
    "END\n"                                                                                        \
    "order='a b/shop/order.proto'\n"                                                               \
    "echo 'item { name: \"a\" } item { name: \"b\" } shape { dim { size: 2 } }' >a.pbtxt\n"        \
    "with_shop() { protoc -I'a b' -I\"$root/proto\" \"$@\" shop/order.proto; }\n"                  \
    "with_shop --encode=shop.Order <a.pbtxt >a.pb\n"

static const script_case successes[] = {
    {SHOP "mkdir t; export TMPDIR=$PWD/t; tfpb convert --schema \"$order\" a.pb >ours; rmdir t\n"
          "with_shop --decode=shop.Order <a.pb | cmp - ours",
     ""},
    {SHOP
     "with_shop --include_imports -o set.binpb\n"
     "tfpb convert --schema set.binpb -t Order --to binary a.pbtxt | cmp - a.pb\n"
     "tfpb set --schema set.binpb a.pb 'item[b].name=c' | tfpb diff --schema set.binpb a.pb -\n"
     "tfpb get --schema set.binpb a.pb 'item[-1].name'",
     "item[\"b\"].name: \"b\" != \"c\"\n"
     "\"b\"\n"},
    {SHOP "echo 'any_list { value { [a/shop.Item] { name: \"a\" } } }' >b.pbtxt\n"
          "tfpb convert --schema \"$order\" -t CollectionDef --json --one-line b.pbtxt |\n"
          "  tfpb convert --schema \"$order\" -t CollectionDef --expand-any --one-line -",
     "any_list { value { [a/shop.Item] { name: \"a\" } } }\n"},
    {SHOP "echo 'syntax = \"proto3\"; package more; message Extra {}' >./-x.proto\n"
          "tfpb types --schema \"$order\" --schema -x.proto | grep -e ^shop -e ^more\n"
          "tfpb types --schema \"$order\" shop.Item | grep =",
     "more.Extra\n"
     "shop.Item\n"
     "shop.Order\n"
     "  required string name = 1;\n"},
};

START_TEST(prints_what_is_expected) {
    expect_output(successes[_i]);
}
END_TEST

static const script_case refusals[] = {
    {SHOP "tfpb convert a.pb", "it fits no known type*--schema"},
    {"tfpb types --schema a.proto", "a.proto: No such file"},
    {"tfpb types --schema a.binpb", "a.binpb: No such file"},
    {"echo 'message A { optional B b = 1; }' >a.proto; tfpb types --schema a.proto",
     "protoc: *a.proto:1:22: \"B\" is not defined"},
    {"echo 'message A {}' >a.txt; tfpb types --schema a.txt", "a.txt: *takes a .proto file"},
    {"posix_only; : >a.proto; test -z \"$RUN\" || RUN=$(command -v ${RUN%% *})${RUN#${RUN%% *}}\n"
     "(PATH=$PWD; tfpb types --schema a.proto)",
     "needs protoc, which is not on the PATH"},
};

START_TEST(refuses_with_the_cause) {
    expect_refusal(refusals[_i]);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("cli schema");
    TCase *tests = add_case(suite, "schema");
    tcase_add_loop_test(tests, prints_what_is_expected, 0, LENGTH_OF(successes));
    tcase_add_loop_test(tests, refuses_with_the_cause, 0, LENGTH_OF(refusals));
    return suite;
}
