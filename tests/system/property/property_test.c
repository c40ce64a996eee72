/* Laws that hold for random messages of every type. PROPERTY_SEED and PROPERTY_ROUNDS vary them. */
#include <stdlib.h>

#include "support/exact.h"

#include "support/bytes.h"
#include "support/test.h"
#include "support/tested_types.h"

static const tfpb_type *type;
static generator dice;
static uint64_t seed;
static tfpb_error error;

/* Check's own assertions make a system call even when they pass, which is too slow here. */
#define EXPECT(condition) ((condition) ? (void)0 : report(#condition, __LINE__))

static void report(const char *condition, int line) {
    ck_abort_msg("line %d, %s, PROPERTY_SEED=%llu: %s is false; last error: %s", line, type->name,
                 (unsigned long long)seed, condition, error.message);
}

static void *any_message(void) {
    void *message = random_message(&dice, type);
    EXPECT(message);
    return message;
}

static bool equal(const void *a, const void *b) {
    EXPECT(a && b);
    bool is_equal = tfpb_equal(type, a, b, NULL, &error);
    EXPECT(error.code == TFPB_OK);
    return is_equal;
}

static uint64_t hash(const void *message) {
    return tfpb_hash(type, message, NULL, &error);
}

static void *clone_of(const void *message) {
    return tfpb_clone(arena, type, message, NULL, &error);
}

static ProtobufCBinaryData serialize(const void *message, bool canonical) {
    tfpb_serialize_options options = {.canonical = canonical};
    ProtobufCBinaryData bytes = tfpb_serialize(arena, type, message, &options, &error);
    EXPECT(bytes.data);
    return bytes;
}

static void *parse(ProtobufCBinaryData bytes) {
    return parse_exact(arena, type, BINARY_FORMAT, bytes.data, bytes.len, &error);
}

static bool same_bytes(ProtobufCBinaryData a, ProtobufCBinaryData b) {
    return a.len == b.len && (a.len == 0 || memcmp(a.data, b.data, a.len) == 0);
}

/* By bytes too, so that no law rests on tfpb_equal alone. */
static bool same(const void *a, const void *b) {
    return equal(a, b) && equal(b, a) && hash(a) == hash(b) &&
           same_bytes(serialize(a, true), serialize(b, true));
}

static void parse_undoes_serialize(void) {
    const void *message = any_message();
    ProtobufCBinaryData bytes = serialize(message, false);
    EXPECT(tfpb_size(type, message, NULL, &error) == bytes.len);
    EXPECT(same(parse(bytes), message));
    EXPECT(same(parse(serialize(message, true)), message));
    tfpb_parse_options aliasing = {.alias_bytes = true};
    EXPECT(same(tfpb_parse(arena, type, bytes.data, bytes.len, &aliasing, &error), message));
}

static void serialize_to_fits_or_says_how_much(void) {
    const void *message = any_message();
    tfpb_serialize_options options = {.canonical = random_one_in(&dice, 2)};
    ProtobufCBinaryData bytes = serialize(message, options.canonical);
    size_t capacities[] = {bytes.len, bytes.len + 1 + random_below(&dice, 80),
                           bytes.len - (bytes.len > 0), random_below(&dice, bytes.len + 1)};
    for (size_t i = 0; i < LENGTH_OF(capacities); i++) {
        uint8_t *buffer = capacities[i] > 0 ? malloc(capacities[i]) : NULL;
        size_t size = SIZE_MAX;
        bool fits =
            tfpb_serialize_to(NULL, type, message, buffer, capacities[i], &size, &options, &error);
        EXPECT(size == bytes.len && fits == (capacities[i] >= bytes.len));
        EXPECT(fits ? same_bytes((ProtobufCBinaryData){size, buffer}, bytes)
                    : error.code == TFPB_ERROR_SIZE);
        free(buffer);
    }
}

static void a_cut_off_message_is_refused_or_shorter(void) {
    const void *message = any_message();
    ProtobufCBinaryData bytes = serialize(message, false);
    bytes.len = random_below(&dice, bytes.len + 1);
    const void *start = parse(bytes);
    EXPECT(start ? same_bytes(serialize(start, false), bytes)
                 : error.code == TFPB_ERROR_TRUNCATED && error.offset <= bytes.len);
}

/* Overwrites what it frees, so that a dangling pointer shows without a sanitizer too. */
static void *allocate_with_size(void *context, size_t size) {
    max_align_t *block = malloc(sizeof *block + size);
    memcpy(block, &size, sizeof size);
    ++*(size_t *)context;
    return block + 1;
}

static void scrub_and_free(void *context, void *memory) {
    max_align_t *block = (max_align_t *)memory - 1;
    size_t size;
    memcpy(&size, block, sizeof size);
    static void *(*const volatile scrub)(void *, int, size_t) =
        memset; /* so that it is not dropped */
    scrub(memory, 0, size);
    --*(size_t *)context;
    free(block);
}

static void copies_outlive_their_source(void) {
    size_t live = 0;
    ProtobufCAllocator scrubbing = {allocate_with_size, scrub_and_free, &live};
    dice.arena = tfpb_arena_new_with(&(tfpb_arena_options){.allocator = &scrubbing});
    const void *source = any_message();
    ProtobufCBinaryData bytes = serialize(source, false);
    void *cloned = clone_of(source);
    void *merged = tfpb_new(arena, type);
    EXPECT(tfpb_merge(arena, type, merged, source, NULL, &error));
    void *on_heap = tfpb_heap_copy(&scrubbing, type, source, NULL, &error);
    EXPECT(same(cloned, source));
    tfpb_arena_free(dice.arena);

    const void *expected = parse(bytes);
    EXPECT(same(cloned, expected) && same(merged, expected) && same(on_heap, expected));
    EXPECT(protobuf_c_message_check(on_heap));
    protobuf_c_message_free_unpacked(on_heap, &scrubbing);
    EXPECT(live == 0);
}

static void merge_is_concatenation(void) {
    void *a = any_message();
    const void *b = random_one_in(&dice, 8) ? a : any_message();
    ProtobufCBinaryData first = serialize(a, false);
    ProtobufCBinaryData second = serialize(b, false);
    uint8_t *both = tfpb_arena_alloc(arena, first.len + second.len);
    memcpy(copy_bytes(both, first.data, first.len), second.data, second.len);
    const void *expected = parse((ProtobufCBinaryData){first.len + second.len, both});

    void *from_bytes = clone_of(a);
    EXPECT(tfpb_merge_from_bytes(arena, type, from_bytes, second.data, second.len, NULL, &error));
    EXPECT(same(from_bytes, expected));
    EXPECT(tfpb_merge(arena, type, a, b, NULL, &error));
    EXPECT(same(a, expected));
    EXPECT(a == b || same_bytes(serialize(b, false), second));
}

/* An edit only appends unknown fields, so their order cannot part equality from the bytes. */
static void equality_sees_every_edit(void) {
    const void *message = any_message();
    void *edited = clone_of(message);
    EXPECT(random_edit(&dice, type, edited));
    bool is_equal = same_bytes(serialize(message, true), serialize(edited, true));
    EXPECT(equal(message, edited) == is_equal && equal(edited, message) == is_equal);
    EXPECT((hash(message) == hash(edited)) == is_equal);
    const tfpb_differences *differences = tfpb_diff(arena, type, message, edited, NULL, &error);
    EXPECT(differences && (differences->count == 0) == is_equal);
    differences = tfpb_diff(arena, type, message, parse(serialize(message, true)), NULL, &error);
    EXPECT(differences && differences->count == 0);
}

static void clear_and_discard_leave_nothing(void) {
    void *message = any_message();
    size_t size = serialize(message, false).len;
    bool had_none = tfpb_unknown_check_none(type, message, NULL, &error);
    EXPECT(tfpb_unknown_discard(type, message, NULL, &error));
    EXPECT(tfpb_unknown_check_none(type, parse(serialize(message, false)), NULL, &error));
    EXPECT((serialize(message, false).len == size) == had_none);
    tfpb_clear(type, message);
    EXPECT(same(message, type->default_instance) && serialize(message, false).len == 0);
}

static void text_round_trips(void) {
    dice.is_printable = true;
    const void *message = any_message();
    uint64_t flags = random_bits(&dice);
    tfpb_text_write_options options = {.one_line = flags & 1, .expand_any = flags & 2};
    const char *text = tfpb_to_text(arena, type, message, &options, &error);
    EXPECT(text && !(options.one_line && strchr(text, '\n')));
    EXPECT(same(parse_exact(arena, type, TEXT_FORMAT, text, strlen(text), &error), message));
}

static void json_round_trips(void) {
    dice.is_printable = true;
    const void *message = any_message();
    uint64_t flags = random_bits(&dice);
    tfpb_json_write_options options = {.indent = (int)(flags & 2),
                                       .proto_field_names = flags & 1,
                                       .print_defaults = flags & 4,
                                       .enums_as_numbers = flags & 8};
    const char *json = tfpb_to_json(arena, type, message, &options, &error);
    EXPECT(json);
    EXPECT(same(parse_exact(arena, type, JSON_FORMAT, json, strlen(json), &error), message));
}

#define LAW(function)                                                                              \
    { #function, function }

static const struct {
    const char *name;
    void (*check)(void);
} laws[] = {
    LAW(parse_undoes_serialize),
    LAW(serialize_to_fits_or_says_how_much),
    LAW(a_cut_off_message_is_refused_or_shorter),
    LAW(copies_outlive_their_source),
    LAW(merge_is_concatenation),
    LAW(equality_sees_every_edit),
    LAW(clear_and_discard_leave_nothing),
    LAW(text_round_trips),
    LAW(json_round_trips),
};

static uint64_t setting(const char *name, uint64_t usual) {
    const char *text = getenv(name);
    return text ? strtoull(text, NULL, 10) : usual;
}

START_TEST(holds_for_every_type) {
    uint64_t first = setting("PROPERTY_SEED", 1);
    uint64_t rounds = setting("PROPERTY_ROUNDS", 20);
    for (seed = first; seed - first < rounds; seed++) {
        for (size_t i = 0; (type = tested_type(i)); i++) {
            dice = (generator){.state = seed << 16 | i, .arena = arena};
            laws[_i].check();
            tfpb_arena_reset(arena);
        }
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("property");
    for (int i = 0; i < (int)LENGTH_OF(laws); i++) {
        tcase_add_loop_test(add_case(suite, laws[i].name), holds_for_every_type, i, i + 1);
    }
    return suite;
}
