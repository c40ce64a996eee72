/* Indexes whose checksums are right, and whose content is not. */
#include <tensorflow/core/protobuf/tensor_bundle.tfpb.h>
#include <tfpb/checkpoint.h>

#include "unit/tensorflow/expect.h"
#include "unit/tensorflow/model/model_files.h"

#define PREFIX BUILD_DIR "/checkpoint_index_test"

static tfpb_error error;

/* Opens an index beside the data file "\2\2\2\2", and reads all that it lists. */
static bool read_all(ProtobufCBinaryData block, uint8_t compression) {
    ck_assert(write_file(PREFIX ".index", index_around(arena, block, compression)) &&
              write_file(PREFIX ".data-00000-of-00001", from_hex("02020202")));
    const tfpb_checkpoint *checkpoint = tfpb_checkpoint_open(arena, PREFIX, &error);
    bool is_read = checkpoint != NULL;
    for (size_t i = 0; is_read && i < checkpoint->variable_count; i++) {
        const tfpb_variable *variable = &checkpoint->variables[i];
        is_read =
            tfpb_checkpoint_read(arena, checkpoint, variable->key, variable->dtype, NULL, &error);
    }
    return is_read;
}

typedef struct row {
    const char *key; /* in hex */
    const char *text;
} row;

static ProtobufCBinaryData block_of(const char *header, const row *rows, size_t count) {
    ProtobufCBinaryData block = {0, tfpb_arena_alloc(arena, 4096)};
    const tfpb_type *type = &tensorflow__bundle_header_proto__type;
    put_row(&block, 0, from_hex(""),
            tfpb_serialize(arena, type, parse_text(type, header), NULL, NULL));
    for (size_t i = 0; i < count && rows[i].key; i++) {
        Tensorflow__BundleEntryProto *entry =
            parse_text(&tensorflow__bundle_entry_proto__type, rows[i].text);
        entry->crc32c = masked_checksum(from_hex("02020202").data, (size_t)entry->size % 5);
        put_row(&block, 0, from_hex(rows[i].key),
                tensorflow__bundle_entry_proto__serialize(arena, entry, NULL));
    }
    put_no_restarts(&block);
    return block;
}

/* The keys of "v", and of its slices from 0 for 1, from 0 for 2, and from 1 for 1. */
#define V "76"
#define V_0_1 "0076000101018081"
#define V_0_2 "0076000101018082"
#define V_1_1 "0076000101018181"
#define ONE "dtype: DT_INT8 shape { dim { size: 1 } } size: 1 "
#define TWO "dtype: DT_INT8 shape { dim { size: 2 } } "
#define FIRST "slices { extent { length: 1 } }"
#define SECOND "slices { extent { start: 1 length: 1 } }"

static const struct {
    tfpb_code code;
    const char *words;
    row rows[3];
} cases[] = {
    {TFPB_OK, "", {{V_0_1, ONE}, {V_1_1, ONE "offset: 1"}, {V, TWO FIRST SECOND}}},
    {TFPB_ERROR_MALFORMED, "leave a part", {{V_0_1, ONE}, {V, TWO FIRST}}},
    {TFPB_ERROR_MALFORMED, "a slice twice", {{V_0_1, ONE}, {V, TWO FIRST FIRST}}},
    {TFPB_ERROR_MALFORMED, "has no entry", {{V_0_1, ONE}, {V, TWO FIRST SECOND}}},
    {TFPB_ERROR_MALFORMED, "another rank", {{V, TWO "slices {}"}}},
    {TFPB_ERROR_MALFORMED, "outside", {{V, TWO "slices { extent { start: 1 } }"}}},
    {TFPB_ERROR_MALFORMED, "another dtype or shape", {{V_0_1, TWO "size: 2"}, {V, TWO FIRST}}},
    {TFPB_ERROR_MALFORMED,
     "slices overlap",
     {{V_0_2, TWO "size: 2"},
      {V_1_1, ONE "offset: 2"},
      {V, "dtype: DT_INT8 shape { dim { size: 3 } } slices { extent { length: 2 } }" SECOND}}},
    {TFPB_ERROR_MALFORMED, "share byte 1", {{"61", TWO "size: 2"}, {"62", ONE "offset: 1"}}},
    {TFPB_ERROR_MALFORMED, "out of order", {{"62", ONE}, {"61", ONE}}},
    {TFPB_ERROR_MALFORMED, "holds NUL", {{"610062", ONE}}},
    {TFPB_ERROR_MALFORMED, "in shard 1 of 1", {{V, ONE "shard_id: 1"}}},
    {TFPB_ERROR_MALFORMED, "out of range", {{V, ONE "offset: 9223372036854775807"}}},
    {TFPB_ERROR_MALFORMED, "3 bytes for 2 of int8", {{V, TWO "size: 3"}}},
    {TFPB_ERROR_MALFORMED, "unknown", {{V, "dtype: DT_INT8 shape { dim { size: -1 } }"}}},
    {TFPB_ERROR_MALFORMED, "neither 0 nor 1", {{V, "dtype: DT_BOOL size: 1"}}},
    {TFPB_ERROR_MALFORMED,
     "4 bytes for 5",
     {{V, "dtype: DT_STRING shape { dim { size: 5 } } size: 4"}}},
    {TFPB_ERROR_CHECKSUM, "checksum", {{V, "dtype: DT_STRING size: 4"}}},
    {TFPB_ERROR_CHECKSUM, "checksum", {{V, "dtype: DT_VARIANT size: 2"}}},
    {TFPB_ERROR_CHECKSUM, "checksum", {{V, "dtype: DT_VARIANT size: 4"}}},
    {TFPB_ERROR_TYPE, "has no values", {{V, "dtype: 77"}}},
    {TFPB_ERROR_TRUNCATED,
     "cut off",
     {{V, "dtype: DT_INT8 shape { dim { size: 1000000000000000 } } size: 1000000000000000"}}},
};

START_TEST(bad_entries_are_refused) {
    bool is_read = read_all(block_of("num_shards: 1", cases[_i].rows, 3), 0);
    ck_assert(is_read == (cases[_i].code == TFPB_OK));
    expect_failure(false, error, cases[_i].code, cases[_i].words);
}
END_TEST

#define expect_malformed(block, compression, words)                                                \
    expect_failure(read_all(block, compression), error, TFPB_ERROR_MALFORMED, words)

START_TEST(bad_headers_and_blocks_are_refused) {
    expect_malformed(block_of("version { min_consumer: 2 }", NULL, 0), 0, "later version");
    expect_malformed(block_of("version { bad_consumers: 1 }", NULL, 0), 0, "later version");
    expect_malformed(block_of("num_shards: -1", NULL, 0), 0, "negative");
    expect_malformed(from_hex("00000000"), 0, "no header");
    expect_malformed(from_hex("000002070000000000"), 0, "its header");
    expect_malformed(from_hex("01000000"), 0, "too short");
    expect_malformed(from_hex("01000000000000"), 0, "does not fit");
    expect_malformed(from_hex("00000000"), 2, "cannot be decompressed");
}
END_TEST

/* Each stands for, or fails to, an empty header and no restarts: seven zeros. */
START_TEST(snappy_has_every_kind_of_run) {
    static const char *const good[] = {"0700000901", "070000160100", "0700001701000000",
                                       "07f4060000000000000000"};
    for (size_t i = 0; i < LENGTH_OF(good); i++) {
        ck_assert_msg(read_all(from_hex(good[i]), 1), "%s: %s", good[i], error.message);
    }
    static const char *const bad[] = {"0700000902", "0700000900", "0700000d01", "0700000501",
                                      "07000009",   "010400",     "0708",       "ffffffff070000"};
    for (size_t i = 0; i < LENGTH_OF(bad); i++) {
        expect_malformed(from_hex(bad[i]), 1, "cannot be decompressed");
    }
}
END_TEST

START_TEST(keys_that_grow_without_end_are_refused) {
    ProtobufCBinaryData block = {0, tfpb_arena_alloc(arena, 1 << 20)};
    for (size_t i = 0; i < 100000; i++) {
        put_row(&block, i, (ProtobufCBinaryData){1, (uint8_t *)"a"},
                (ProtobufCBinaryData){0, block.data});
    }
    put_no_restarts(&block);
    expect_failure(read_all(block, 0), error, TFPB_ERROR_SIZE, "its keys take over");
}
END_TEST

START_TEST(copies_may_share_a_name) {
    /* The second key is "v/.ATTRIBUTES/VARIABLE_VALUE". */
    const row rows[] = {{V, ONE},
                        {"762f2e415454524942555445532f5641524941424c455f56414c5545",
                         _i ? TWO "size: 2 offset: 1" : ONE "offset: 1"}};
    ck_assert(read_all(block_of("num_shards: 1", rows, 2), 0));
    const tfpb_checkpoint *checkpoint = tfpb_checkpoint_open(arena, PREFIX, NULL);
    ck_assert_ptr_eq(tfpb_checkpoint_find(checkpoint, "v:0", NULL),
                     _i ? NULL : checkpoint->variables);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("checkpoint index");
    TCase *tests = add_case(suite, "index");
    tcase_add_loop_test(tests, bad_entries_are_refused, 0, LENGTH_OF(cases));
    tcase_add_test(tests, bad_headers_and_blocks_are_refused);
    tcase_add_test(tests, snappy_has_every_kind_of_run);
    tcase_add_test(tests, keys_that_grow_without_end_are_refused);
    tcase_add_loop_test(tests, copies_may_share_a_name, 0, 2);
    return suite;
}
