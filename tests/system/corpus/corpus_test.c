/* Real TensorFlow output: each file that index.tsv lists, in CORPUS_DIR or else in tests/data. */
#include <stdlib.h>

#include "support/exact.h"
#include "support/sha256.h"
#include "support/test.h"

typedef struct sample {
    char file[128];
    char type[128];
    char sha256[65];
} sample;

static sample samples[64];
static const char *directory;

static const tfpb_type *type;
static ProtobufCBinaryData original;

static void *load(const sample *chosen) {
    tfpb_error error;
    type = tfpb_find_type(&tfpb_schema, chosen->type, &error);
    ck_assert_msg(type, "%s", error.message);
    original = read_test_file(tfpb_arena_printf(arena, "%s/%s", directory, chosen->file));
    void *message = parse_exact(arena, type, BINARY_FORMAT, original.data, original.len, &error);
    ck_assert_msg(message, "%s", error.message);
    return message;
}

static void check_hash(const sample *chosen, const void *message) {
    tfpb_error error;
    ProtobufCBinaryData bytes = tfpb_serialize_canonical(arena, type, message, &error);
    ck_assert_msg(bytes.data, "%s", error.message);
    uint8_t digest[32];
    sha256(bytes.data, bytes.len, digest);
    ck_assert_str_eq(to_hex((ProtobufCBinaryData){sizeof digest, digest}), chosen->sha256);
}

static void *stock_unpack(ProtobufCBinaryData bytes) {
    void *message = protobuf_c_message_unpack(type->descriptor, NULL, bytes.len, bytes.data);
    ck_assert_ptr_nonnull(message);
    return message;
}

START_TEST(gives_its_canonical_hash) {
    const void *message = load(&samples[_i]);
    check_hash(&samples[_i], message);
    check_hash(&samples[_i], tfpb_clone(arena, type, message, NULL, NULL));
}
END_TEST

/* Stock code cuts a string at a NUL, so what it reads is held against its reading of the file. */
START_TEST(stock_code_reads_what_we_write) {
    const void *message = load(&samples[_i]);
    void *from_us = stock_unpack(tfpb_serialize(arena, type, message, NULL, NULL));
    void *from_file = stock_unpack(original);
    ck_assert(tfpb_equal(type, from_us, from_file, NULL, NULL));
    ck_assert_uint_eq(protobuf_c_message_get_packed_size(from_us),
                      protobuf_c_message_get_packed_size(from_file));
    protobuf_c_message_free_unpacked(from_us, NULL);
    protobuf_c_message_free_unpacked(from_file, NULL);
}
END_TEST

START_TEST(survives_text_and_json) {
    const void *message = load(&samples[_i]);
    tfpb_error error;
    const char *text = tfpb_to_text(arena, type, message, NULL, &error);
    ck_assert_msg(text, "%s", error.message);
    check_hash(&samples[_i], parse_exact(arena, type, TEXT_FORMAT, text, strlen(text), NULL));
    const char *json = tfpb_to_json(arena, type, message, NULL, &error);
    ck_assert_msg(json, "%s", error.message);
    check_hash(&samples[_i], parse_exact(arena, type, JSON_FORMAT, json, strlen(json), NULL));
}
END_TEST

/* The number of samples, or 0 unless all of the index was read. */
static int read_index(void) {
    char path[4096];
    snprintf(path, sizeof path, "%s/index.tsv", directory);
    FILE *index = fopen(path, "r");
    if (!index) {
        return 0;
    }
    size_t count = 0;
    char header[64];
    bool has_header = fgets(header, sizeof header, index) &&
                      strcmp(header, "file\ttype\tcanonical_sha256\n") == 0;
    while (count < LENGTH_OF(samples) &&
           fscanf(index, "%127s %127s %64[0-9a-f] ", samples[count].file, samples[count].type,
                  samples[count].sha256) == 3) {
        count++;
    }
    bool is_whole = has_header && feof(index);
    fclose(index);
    return is_whole ? (int)count : 0;
}

Suite *test_suite(void) {
    directory = getenv("CORPUS_DIR") ? getenv("CORPUS_DIR") : "tests/data";
    int count = read_index();
    if (count == 0) {
        fprintf(stderr, "cannot read %s/index.tsv\n", directory);
        exit(EXIT_FAILURE);
    }
    Suite *suite = suite_create("corpus");
    for (int i = 0; i < count; i++) {
        TCase *tests = add_case(suite, samples[i].file);
        tcase_add_loop_test(tests, gives_its_canonical_hash, i, i + 1);
        tcase_add_loop_test(tests, stock_code_reads_what_we_write, i, i + 1);
        tcase_add_loop_test(tests, survives_text_and_json, i, i + 1);
    }
    return suite;
}
