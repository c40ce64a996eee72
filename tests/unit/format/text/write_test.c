#include "unit/format/formats.h"

/* The text is that of protoc 3.21's --decode. */
static const spelling spellings[] = {
    {SCALARS,
     "i32: -1\ns32: -2\nsf32: -3\ni64: -9223372036854775808\ns64: 100000000\nsf64: 1000000"
     "0000000000\nu32: 4294967295\nf32: 10\nu64: 18446744073709551615\nf64: 99999999\nflag"
     ": true\ncolor: RED\nchild {\n  child {\n  }\n}\nmaybe: 0\n",
     "08ffffffffffffffffff0110031dfdffffff2080808080808080808001288084af5f310000c16ff28623"
     "0038ffffffff0f450a00000048ffffffffffffffffff0151ffe0f5050000000068017001828001048280"
     "0100f8ffffff0f00"},
    {SCALARS,
     "float: 1.40129846e-45\ndouble: -0\ncolor: 9\ntext: \"\\000\\303\\251\\'\\\"\\\\\\n\\"
     "r\\t\\177?\"\ndata: \"\\300\\200 ~\"\n",
     "5d0100000061000000000000008070097a0b00c3a927225c0a0d097f3f820104c080207e"},
    {LISTS,
     "double: inf\ndouble: -inf\ndouble: nan\ndouble: 0.1\ndouble: 1e+15\ndouble: 10000000"
     "0000000\ndouble: 1e-05\ndouble: 0.30000000000000004\nflag: false\ntext: \"\"\ndata: "
     "\"\"\nchild {\n  float: 0.1\n}\nchild {\n  float: 16777216\n}\n",
     "6240000000000000f07f000000000000f0ff000000000000f87f9a9999999999b93f00003426f56b0c43"
     "0000901ec4bcd642f168e388b5f8e43e343333333333d33f6a01007a008201008a01055dcdcccc3d8a01"
     "055d0000804b"},
    {MAPS,
     "by_text {\n  key: \"\"\n  value: 1\n}\nby_text {\n  key: \"b\"\n  value: 0\n}\nby_s3"
     "2 {\n  key: -1\n  value: \"\"\n}\nby_s32 {\n  key: 1\n  value: \"\"\n}\nby_flag {\n "
     " key: false\n  value: NONE\n}\nby_flag {\n  key: true\n  value: NONE\n}\nby_i64 {\n "
     " key: 1\n  value {\n  }\n}\n",
     "0a050a016210000a040a0010011204080212001204080112002204080110002204080010002a04080112"
     "00"},
    {DEFAULTS, "count: 0\nblob: \"\"\nplain: \"\\377\"\nother_level: LOW\n", "08001a002a01ff4802"},
    {SCALARS,
     "i32: 1\n100: 1\n101: 0x04030201\n102: 0x0807060504030201\n100: \"\"\n100 {\n  13: 10"
     "5\n}\n100: \"abc\"\n100 {\n  1 {\n    1: 1\n  }\n}\n1: 0x00000001\n",
     "a00601ad0601020304b10601020304050607080801a20600a206026869a20603616263a3060b08010ca4"
     "060d01000000"},
    {SCALARS,
     "100 {\n  1: 1\n}\n100: \"\\013\\024\"\n100: \"\\014\"\n100: \"\\000\\001\"\n100: \"\\"
     "017\"\n100 {\n  1 {\n  }\n}\n",
     "a2060788808080800001a206020b14a206010ca206020001a206010fa206020b0c"},
    {KNOWN, "any {\n  type_url: \"type.googleapis.com/formats.Known\"\n  value: \"J\\001r\"\n}\n",
     "0a280a21747970652e676f6f676c65617069732e636f6d2f666f726d6174732e4b6e6f776e12034a0172"},
    {SCALARS,
     "1 {\n  1 {\n    1 {\n      1 {\n        1 {\n          1 {\n            1 {\n       "
     "       1 {\n                1 {\n                  1 {\n                    1: \"\\0"
     "10\\001\"\n                  }\n                }\n              }\n            }\n "
     "         }\n        }\n      }\n    }\n  }\n}\n",
     "0a160a140a120a100a0e0a0c0a0a0a080a060a040a020801"},
};

/* Whether an Any is expanded, each written as it reads. */
static const char *const payloads[] = {
    "any { [type.googleapis.com/formats.Known] { any { [a/b/tensorflow.VersionDef] { } } } }",
    "any { type_url: \"a/no.Such\" value: \"\\010\\001\" }",
    "any { type_url: \"a/formats.Known\" value: \"\\010\" }",
    "any { type_url: \"a]\\033/formats.Known\" }",
    "any { }",
};

START_TEST(prints_what_protoc_prints) {
    const spelling *row = &spellings[_i];
    ck_assert_pstr_eq(tfpb_to_text(arena, row->type, parse_hex(row->type, row->hex), NULL, NULL),
                      row->text);
}
END_TEST

START_TEST(expands_only_an_any_that_reads_back) {
    tfpb_text_write_options options = {.one_line = true, .expand_any = true};
    void *message = read_as(TEXT_FORMAT, KNOWN, payloads[_i]);
    ck_assert_pstr_eq(tfpb_to_text(arena, KNOWN, message, &options, NULL), payloads[_i]);
}
END_TEST

START_TEST(prints_nothing_for_an_empty_message) {
    tfpb_text_write_options options = {.one_line = _i};
    ck_assert_pstr_eq(tfpb_to_text(arena, SCALARS, SCALARS->default_instance, &options, NULL), "");
}
END_TEST

START_TEST(takes_null_for_empty_and_the_last_of_a_key) {
    Kinds__Maps__ByTextEntry old = KINDS__MAPS__BY_TEXT_ENTRY__INIT;
    Kinds__Maps__ByTextEntry new = old;
    old.key = new.key = "k";
    new.value = 2;
    Kinds__Maps__ByTextEntry *entries[] = {&old, NULL, &new};
    Kinds__Maps maps = KINDS__MAPS__INIT;
    maps.by_text = entries;
    maps.n_by_text = LENGTH_OF(entries);
    tfpb_text_write_options options = {.one_line = true};
    ck_assert_pstr_eq(tfpb_to_text(arena, MAPS, &maps, &options, NULL),
                      "by_text { key: \"\" value: 0 } by_text { key: \"k\" value: 2 }");
    ck_assert_pstr_eq(tfpb_to_json(arena, MAPS, &maps, NULL, NULL),
                      "{\"byText\":{\"\":0,\"k\":2}}");

    Kinds__Lists lists = KINDS__LISTS__INIT;
    lists.text = (char *[]){NULL};
    lists.data = (ProtobufCBinaryData[]){{0, NULL}};
    lists.child = (Kinds__Scalars *[]){NULL};
    lists.n_text = lists.n_data = lists.n_child = 1;
    ck_assert_pstr_eq(tfpb_to_text(arena, LISTS, &lists, &options, NULL),
                      "text: \"\" data: \"\" child { }");
    ck_assert_pstr_eq(tfpb_to_json(arena, LISTS, &lists, NULL, NULL),
                      "{\"text\":[\"\"],\"data\":[\"\"],\"child\":[{}]}");
}
END_TEST

START_TEST(names_a_string_that_is_not_utf8) {
    Kinds__Lists *lists = read_as(TEXT_FORMAT, LISTS, "child {} child { child {} }");
    lists->child[1]->child->text = "\xff";
    tfpb_error error;
    ck_assert_ptr_null(_i ? tfpb_to_json(arena, LISTS, lists, NULL, &error)
                          : tfpb_to_text(arena, LISTS, lists, NULL, &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_UTF8);
    ck_assert_str_eq(error.path, "child[1].child.text");
}
END_TEST

START_TEST(refuses_a_malformed_unknown_field) {
    ProtobufCMessageUnknownField cut_off = {99, PROTOBUF_C_WIRE_TYPE_VARINT, 1, (uint8_t[]){0x80}};
    Kinds__Scalars message = KINDS__SCALARS__INIT;
    message.base.unknown_fields = &cut_off;
    message.base.n_unknown_fields = 1;
    tfpb_error error;
    ck_assert_ptr_null(tfpb_to_text(arena, SCALARS, &message, NULL, &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_MALFORMED);
}
END_TEST

/* The scans take 16 bytes at a time, and treat shorter strings by their length. */
START_TEST(escapes_a_character_at_any_place) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    for (int after = 0; after < 40; after++) {
        Kinds__Scalars message = KINDS__SCALARS__INIT;
        message.text = tfpb_arena_printf(arena, "%.*s\"%.*s", _i, letters, after, letters);
        const char *quoted =
            tfpb_arena_printf(arena, "\"%.*s\\\"%.*s\"", _i, letters, after, letters);
        const char *text = tfpb_arena_printf(arena, "text: %s\n", quoted);
        const char *json = tfpb_arena_printf(arena, "{\"text\":%s}", quoted);
        ck_assert_pstr_eq(tfpb_to_text(arena, SCALARS, &message, NULL, NULL), text);
        ck_assert_pstr_eq(tfpb_to_json(arena, SCALARS, &message, NULL, NULL), json);
        ck_assert(kinds__scalars__equal(read_as(TEXT_FORMAT, SCALARS, text), &message));
        ck_assert(kinds__scalars__equal(read_as(JSON_FORMAT, SCALARS, json), &message));
    }
}
END_TEST

/* Each is written with `utf8`, and values of up to 8 bytes and lists of up to 2 elements. */
static const char *const for_people[][2] = {
    {"text: 'é\\'\\0日' data: 'é\\n'", "text: \"é\\'\\000日\" data: \"é\\n\""},
    /* A terminal acts on escape, on C1 controls and on the marks that reorder text. */
    {"text: '\\033\\u009b\\u202e'", "text: \"\\033\\302\\233\\342\\200\\256\""},
    {"data: 'é' data: 'é\\377'", "data: \"é\" data: \"\\303\\251\"... (3 bytes)"},
    {"text: '12345678' text: '1234567é\\0'", "text: \"12345678\" text: \"1234567é\"... (10 bytes)"},
    {"i32: [1, 2] s32: [1, 2, 3, 4, 5]", "i32: 1 i32: 2 s32: 1 s32: 2 ... (3 more)"},
    {"child: [{}, {}, {}]", "child { } child { } child { }"},
};

START_TEST(writes_for_people) {
    const void *message = read_as(TEXT_FORMAT, LISTS, for_people[_i][0]);
    tfpb_text_write_options options = {
        .one_line = true, .utf8 = true, .max_value_size = 8, .max_list_size = 2};
    const char *text = tfpb_to_text(arena, LISTS, message, &options, NULL);
    ck_assert_pstr_eq(text, for_people[_i][1]);
    /* It reads back as the same message or not at all. */
    const void *read = tfpb_from_text(arena, LISTS, text, strlen(text), NULL, NULL);
    ck_assert(read ? tfpb_equal(LISTS, read, message, NULL, NULL) : strstr(text, "...") != NULL);
    text = tfpb_to_text(arena, LISTS, message, &(tfpb_text_write_options){.utf8 = true}, NULL);
    ck_assert(tfpb_equal(LISTS, read_as(TEXT_FORMAT, LISTS, text), message, NULL, NULL));
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("text_write");
    TCase *tests = add_case(suite, "text_write");
    tcase_add_loop_test(tests, prints_what_protoc_prints, 0, LENGTH_OF(spellings));
    tcase_add_loop_test(tests, expands_only_an_any_that_reads_back, 0, LENGTH_OF(payloads));
    tcase_add_loop_test(tests, prints_nothing_for_an_empty_message, 0, 2);
    tcase_add_test(tests, takes_null_for_empty_and_the_last_of_a_key);
    tcase_add_loop_test(tests, names_a_string_that_is_not_utf8, 0, 2);
    tcase_add_test(tests, refuses_a_malformed_unknown_field);
    tcase_add_loop_test(tests, escapes_a_character_at_any_place, 0, 35);
    tcase_add_loop_test(tests, writes_for_people, 0, LENGTH_OF(for_people));
    return suite;
}
