/* The most memory that a byte of input can take. A message costs its struct however little it
 * holds, so the worst inputs are the shortest spellings of empty messages, over and over. This
 * tries them for every field of the schema. RATIO_VERBOSE=1 prints the worst of each format. */
#include <stdlib.h>

#include "support/random_message.h"
#include "system/hardening/capped.h"

enum {
    /* Just past a power of two, where an array that doubles has wasted the most. */
    REPEATS = 1024 + 33
};

/* Arena bytes for each byte of input, by format, as the manual states them. */
static const double promised[] = {380, 250, 250};

static struct {
    double ratio;
    const char *name;
} worst;

static void measure(const tfpb_type *type, const char *name, format syntax,
                    ProtobufCBinaryData input) {
    tfpb_arena *home = tfpb_arena_new();
    tfpb_error error;
    ck_assert_msg(parse_exact(home, type, syntax, input.data, input.len, &error), "%s: %s",
                  type->name, error.message);
    double ratio = (double)tfpb_arena_used(home) / (double)input.len;
    if (ratio > worst.ratio) {
        worst.ratio = ratio;
        worst.name = tfpb_arena_printf(arena, "%s.%s", type->name, name);
    }
    tfpb_arena_free(home);
}

/* The field with no content, and then `after`. */
static ProtobufCBinaryData empty_field(uint32_t number, ProtobufCBinaryData after) {
    const tfpb_type *type = schema_type(0);
    void *holder = tfpb_new(arena, type);
    tfpb_unknown_add(arena, holder, &(tfpb_unknown_field){number, TFPB_WIRE_BYTES, 0, NULL, 0});
    return repeat(tfpb_serialize(arena, type, holder, NULL, NULL), after, 1, BYTES(""));
}

/* A member of a oneof is made afresh each time that another has come between. */
static void measure_binary(const tfpb_field *field) {
    const tfpb_type *type = field->owner;
    for (const tfpb_field *other = type->fields; other < type->fields + type->field_count;
         other++) {
        if (other == field || (field->oneof && other->oneof == field->oneof)) {
            ProtobufCBinaryData unit =
                empty_field(field->number, empty_field(other->number, BYTES("")));
            measure(type, field->name, BINARY_FORMAT, repeat(BYTES(""), unit, REPEATS, BYTES("")));
        }
    }
}

static void measure_list(const tfpb_field *field, format syntax) {
    const char *head = syntax == TEXT_FORMAT
                           ? tfpb_arena_printf(arena, "%s:[", field->name)
                           : tfpb_arena_printf(arena, "{\"%s\":[", field->json_name);
    ProtobufCBinaryData tail = bytes_of(syntax == TEXT_FORMAT ? "{}]" : "{}]}");
    measure(field->owner, field->name, syntax, repeat(bytes_of(head), BYTES("{},"), REPEATS, tail));
}

static void measure_field(const tfpb_field *field, format syntax) {
    if (syntax == BINARY_FORMAT) {
        measure_binary(field);
    } else if (field->form == TFPB_REPEATED || (field->form == TFPB_MAP && syntax == TEXT_FORMAT)) {
        measure_list(field, syntax);
    }
}

/* A singular message cannot come over and over by itself, but it can in each element of a list. */
static void bound_singular(const tfpb_field *field, format syntax) {
    size_t shortest[] = {field->number < 16 ? 2 : 3, field->name_length + strlen("{}"),
                         field->json_name_length + strlen("\"\":{}")};
    ck_assert_msg(field->message_type->size <= promised[syntax] * (double)shortest[syntax], "%s.%s",
                  field->owner->name, field->name);
}

START_TEST(memory_is_within_the_promised_ratio) {
    format syntax = (format)_i;
    worst.ratio = 0;
    const tfpb_type *type;
    for (size_t i = 0; (type = schema_type(i)); i++) {
        for (size_t j = 0; j < type->field_count; j++) {
            const tfpb_type *child = type->fields[j].message_type;
            if (child && !type->well_known && !child->well_known) {
                measure_field(&type->fields[j], syntax);
                bound_singular(&type->fields[j], syntax);
            }
        }
    }
    if (getenv("RATIO_VERBOSE")) {
        printf("%s: %.1f for %s\n", (const char *[]){"binary", "text", "JSON"}[syntax], worst.ratio,
               worst.name);
    }
    ck_assert_msg(worst.ratio > 1 && worst.ratio <= promised[syntax], "%.1f for %s", worst.ratio,
                  worst.name);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("ratio");
    tcase_add_loop_test(add_case(suite, "ratio"), memory_is_within_the_promised_ratio,
                        BINARY_FORMAT, JSON_FORMAT + 1);
    return suite;
}
