#include "support/random_message.h"
#include "system/fuzz/fuzz.h"

/* A copy, merged with itself, is what the written message gives twice over. */
static void require_merge(fuzz_case *input, const void *message) {
    tfpb_arena *arena = input->arena;
    const tfpb_type *type = input->type;
    ProtobufCBinaryData bytes = tfpb_serialize(arena, type, message, NULL, &input->error);
    void *merged = tfpb_clone(arena, type, message, NULL, &input->error);
    void *from_bytes = tfpb_clone(arena, type, message, NULL, &input->error);
    REQUIRE(input, tfpb_merge(arena, type, merged, merged, NULL, &input->error));
    REQUIRE(input, tfpb_merge_from_bytes(arena, type, from_bytes, bytes.data, bytes.len, NULL,
                                         &input->error));
    require_same(input, merged, from_bytes);

    const tfpb_differences *differences =
        tfpb_diff(arena, type, message, merged, NULL, &input->error);
    REQUIRE(input, differences &&
                       (differences->count == 0) == tfpb_equal(type, message, merged, NULL, NULL));
}

static void require_heap_copy(fuzz_case *input, const void *message) {
    void *copy = tfpb_heap_copy(NULL, input->type, message, NULL, &input->error);
    require_same(input, message, copy);
    protobuf_c_message_free_unpacked(copy, NULL);
}

/* Bad input leaves a merge's destination as it was, and the first field alone is a part of it. */
static void require_merge_and_selection(fuzz_case *input, const void *message) {
    const tfpb_type *type = input->type;
    generator random = {.state = input->flags, .arena = input->arena};
    void *destination = random_message(&random, type);
    const void *before = tfpb_clone(input->arena, type, destination, NULL, NULL);
    REQUIRE(input, tfpb_merge_from_bytes(input->arena, type, destination, input->data, input->size,
                                         NULL, NULL) == (message != NULL));
    if (!message) {
        require_same(input, before, destination);
    } else if (type->field_count > 0) {
        tfpb_parse_options options = {.fields = &type->fields[0].name, .field_count = 1};
        const void *part =
            tfpb_parse(input->arena, type, input->data, input->size, &options, &input->error);
        REQUIRE(input, part && tfpb_has(part, type->fields) == tfpb_has(message, type->fields));
    }
}

static void run(fuzz_case *input) {
    static void (*const checks[])(fuzz_case *, const void *) = {
        require_merge, require_heap_copy, require_text_round_trip, require_json_round_trip};
    const void *message = parse_input(input);
    if (input->flags & 32) {
        require_merge_and_selection(input, message);
    }
    if (message) {
        require_binary_round_trip(input, message);
        checks[input->flags >> 6](input, message);
    }
}

const fuzz_target target = {any_type, ONE_MESSAGE, run};
