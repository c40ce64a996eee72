#include <tfpb/detect.h>

#include "system/fuzz/fuzz.h"

static void run(fuzz_case *input) {
    static const char *const paths[] = {NULL, "a.pbtxt", "a.json", "saved_model.pb"};
    tfpb_detect_options options = {.type = input->flags & 4 ? input->type : NULL};
    tfpb_detection found;
    if (tfpb_detect(input->arena, paths[input->flags & 3], input->data, input->size, &options,
                    &found, &input->error)) {
        REQUIRE(input, found.type && found.format && found.format <= TFPB_FORMAT_JSON);
    } else {
        require_clean_error(input);
        REQUIRE(input, !found.type);
    }
}

const fuzz_target target = {any_type, ONE_MESSAGE, run};
