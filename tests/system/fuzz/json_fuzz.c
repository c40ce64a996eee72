#include <jansson.h>

#include "system/fuzz/fuzz.h"

/* Whatever tfpb takes has to be JSON. jansson is stricter only in what it can store. */
static void require_json_syntax(fuzz_case *input) {
    size_t mark = input->size >= 3 && memcmp(input->data, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    json_error_t error;
    json_t *value = json_loadb((const char *)input->data + mark, input->size - mark,
                               JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &error);
    REQUIRE(input, value || json_error_code(&error) == json_error_null_byte_in_key ||
                       json_error_code(&error) == json_error_numeric_overflow);
    json_decref(value);
}

static void run(fuzz_case *input) {
    tfpb_json_read_options options = {.ignore_unknown_fields = input->flags & 16};
    const void *message = tfpb_from_json(input->arena, input->type, (const char *)input->data,
                                         input->size, &options, &input->error);
    if (message) {
        require_json_syntax(input);
        require_binary_round_trip(input, message);
        require_json_round_trip(input, message);
    } else {
        require_clean_error(input);
        REQUIRE(input, input->error.line > 0 && input->error.offset <= input->size);
    }
}

const fuzz_target target = {any_type, JSON, run};
