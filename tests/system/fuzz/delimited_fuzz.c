#include "system/fuzz/fuzz.h"

/* The record that took the bytes from `start` to `end` is the message after its length. */
static void require_record(fuzz_case *input, const void *message, const uint8_t *start,
                           const uint8_t *end) {
    tfpb_arena *arena = input->arena;
    while (*start++ >= 0x80) {
    }
    require_same(input, message,
                 tfpb_parse(arena, input->type, start, (size_t)(end - start), NULL, &input->error));

    memory_sink sink = fresh_sink();
    REQUIRE(input, tfpb_write_delimited(arena, input->type, message, memory_sink_output(&sink),
                                        NULL, &input->error));
    memory_source written = {sink.data, sink.size, 0};
    require_same(input, message,
                 tfpb_read_delimited(arena, input->type, memory_source_input(&written), NULL,
                                     &input->error));
    REQUIRE(input, written.left == 0);
}

static void run(fuzz_case *input) {
    memory_source source = {input->data, input->size, input->flags};
    for (;;) {
        memory_source before = source;
        const void *message = tfpb_read_delimited(
            input->arena, input->type, memory_source_input(&source), NULL, &input->error);
        REQUIRE(input, (input->error.code == TFPB_END) == (before.left == 0));
        if (!message) {
            break;
        }
        require_record(input, message, before.next, source.next);
    }
    if (input->error.code != TFPB_END) {
        require_clean_error(input);
    }
}

const fuzz_target target = {any_type, DELIMITED_MESSAGES, run};
