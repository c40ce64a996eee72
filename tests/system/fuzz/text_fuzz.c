#include "system/fuzz/fuzz.h"

static void run(fuzz_case *input) {
    const void *message = tfpb_from_text(input->arena, input->type, (const char *)input->data,
                                         input->size, NULL, &input->error);
    if (message) {
        require_binary_round_trip(input, message);
        require_text_round_trip(input, message);
    } else {
        require_clean_error(input);
        REQUIRE(input, input->error.line > 0 && input->error.offset <= input->size);
    }
}

const fuzz_target target = {any_type, TEXT, run};
