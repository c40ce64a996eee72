#include "system/fuzz/fuzz.h"

#include <stdlib.h>

#include "support/tested_types.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

const tfpb_type *any_type(size_t index) {
    static const tfpb_type *types[1024];
    if (!types[0]) {
        size_t count = 0;
        while ((types[count] = tested_type(count))) {
            count++;
        }
        types[count] = &formats__known__type;
    }
    return types[index];
}

void fuzz_fail(const fuzz_case *input, const char *condition, const char *file, int line) {
    fprintf(stderr, "%s:%d: %s is false for %s with flags %#x; last error: %s\n", file, line,
            condition, input->type->name, input->flags, input->error.message);
    abort();
}

void require_clean_error(const fuzz_case *input) {
    const tfpb_error *error = &input->error;
    REQUIRE(input, error->code > TFPB_ERROR_MEMORY && error->message[0] != '\0');
    for (const char *next = error->message; *next; next++) {
        REQUIRE(input, (uint8_t)*next >= ' ' && *next != '\x7f');
    }
}

void *parse_input(fuzz_case *input) {
    void *message =
        tfpb_parse(input->arena, input->type, input->data, input->size, NULL, &input->error);
    if (!message) {
        require_clean_error(input);
        REQUIRE(input, input->error.offset <= input->size);
    }
    return message;
}

bool same_bytes(ProtobufCBinaryData a, ProtobufCBinaryData b) {
    return a.len == b.len && (a.len == 0 || memcmp(a.data, b.data, a.len) == 0);
}

static ProtobufCBinaryData canonical(fuzz_case *input, const void *message) {
    ProtobufCBinaryData bytes =
        tfpb_serialize_canonical(input->arena, input->type, message, &input->error);
    REQUIRE(input, bytes.data);
    return bytes;
}

void require_same(fuzz_case *input, const void *a, const void *b) {
    const tfpb_type *type = input->type;
    REQUIRE(input, a && b);
    REQUIRE(input, tfpb_equal(type, a, b, NULL, &input->error));
    REQUIRE(input, tfpb_hash(type, a, NULL, NULL) == tfpb_hash(type, b, NULL, NULL));
    REQUIRE(input, same_bytes(canonical(input, a), canonical(input, b)));
}

void require_binary_round_trip(fuzz_case *input, const void *message) {
    const tfpb_type *type = input->type;
    ProtobufCBinaryData bytes = tfpb_serialize(input->arena, type, message, NULL, &input->error);
    REQUIRE(input, bytes.data && bytes.len == tfpb_size(type, message, NULL, &input->error));
    require_same(input, message,
                 tfpb_parse(input->arena, type, bytes.data, bytes.len, NULL, &input->error));
}

void require_text_round_trip(fuzz_case *input, const void *message) {
    tfpb_arena *arena = input->arena;
    const tfpb_type *type = input->type;
    tfpb_text_write_options options = {.one_line = input->flags & 1,
                                       .expand_any = input->flags & 2};
    const char *text = tfpb_to_text(arena, type, message, &options, &input->error);
    REQUIRE(input, text);
    /* Unknown fields are printed by number, which no reader takes; an Any may hold some too. */
    bool has_payload = options.expand_any && strchr(text, '[');
    if (!tfpb_unknown_check_none(type, message, NULL, NULL)) {
        return;
    }
    const void *again = tfpb_from_text(arena, type, text, strlen(text), NULL, &input->error);
    REQUIRE(input, again || has_payload);
    if (again) {
        const char *second = tfpb_to_text(arena, type, again, &options, &input->error);
        REQUIRE(input, second && strcmp(text, second) == 0);
    }
    if (!has_payload && !strstr(text, "nan")) {
        require_same(input, message, again);
    }
}

void require_json_round_trip(fuzz_case *input, const void *message) {
    tfpb_arena *arena = input->arena;
    const tfpb_type *type = input->type;
    tfpb_json_write_options options = {.indent = (int)(input->flags & 2),
                                       .proto_field_names = input->flags & 1,
                                       .print_defaults = input->flags & 4,
                                       .enums_as_numbers = input->flags & 8};
    const char *json = tfpb_to_json(arena, type, message, &options, &input->error);
    if (!json) {
        require_clean_error(input);
        return;
    }
    const void *again = tfpb_from_json(arena, type, json, strlen(json), NULL, &input->error);
    const char *second = again ? tfpb_to_json(arena, type, again, &options, &input->error) : NULL;
    REQUIRE(input, second && strcmp(json, second) == 0);
    if (!strstr(json, "\"@type\"") && !strstr(json, "\"NaN\"")) {
        require_same(input, message, again);
    }
}

memory_sink fresh_sink(void) {
    static uint8_t space[8 << 20];
    return (memory_sink){space, sizeof space, 0};
}

static fuzz_case open_case(const uint8_t *data, size_t size) {
    static size_t type_count = 1;
    while (target.type_at(type_count)) {
        type_count++;
    }
    return (fuzz_case){.arena = tfpb_arena_new(),
                       .type = target.type_at((data[0] | (size_t)data[1] << 8) % type_count),
                       .flags = data[2],
                       .data = data + HEADER_SIZE,
                       .size = size - HEADER_SIZE};
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size >= HEADER_SIZE) {
        fuzz_case input = open_case(data, size);
        target.run(&input);
        tfpb_arena_free(input.arena);
    }
    return 0;
}

/* A change to bytes seldom leaves the lengths around it right, so some changes are to fields. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    if (target.form != ONE_MESSAGE || size < HEADER_SIZE || seed % 3 != 0) {
        return LLVMFuzzerMutate(data, size, capacity);
    }
    fuzz_case input = open_case(data, size);
    generator random = {.state = seed, .arena = input.arena};
    void *message = tfpb_parse(input.arena, input.type, input.data, input.size, NULL, NULL);
    ProtobufCBinaryData bytes = {0, NULL};
    if (message && random_edit(&random, input.type, message)) {
        bytes = tfpb_serialize(input.arena, input.type, message, NULL, NULL);
    }
    if (bytes.data && HEADER_SIZE + bytes.len <= capacity) {
        memcpy(data + HEADER_SIZE, bytes.data, bytes.len);
        size = HEADER_SIZE + bytes.len;
    } else {
        size = LLVMFuzzerMutate(data, size, capacity);
    }
    tfpb_arena_free(input.arena);
    return size;
}
