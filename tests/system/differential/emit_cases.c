/* Usage: emit_cases SEED COUNT
 * Writes random pairs of inputs, and what tfpb makes of them, for Judge.java to read. */
#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>

#include "support/tested_types.h"
#include "system/differential/mutate.h"

/* A big-endian length, which is all ones for a missing value, and then the bytes. */
static void emit(ProtobufCBinaryData bytes) {
    uint32_t length = htonl(bytes.data ? (uint32_t)bytes.len : UINT32_MAX);
    fwrite(&length, sizeof length, 1, stdout);
    if (bytes.data) {
        fwrite(bytes.data, 1, bytes.len, stdout);
    }
}

static void emit_string(const char *string) {
    emit((ProtobufCBinaryData){strlen(string), (uint8_t *)string});
}

static ProtobufCBinaryData bytes_of(generator *random, const tfpb_type *type, const void *message) {
    tfpb_error error;
    ProtobufCBinaryData bytes = tfpb_serialize(random->arena, type, message, NULL, &error);
    if (!bytes.data) {
        fprintf(stderr, "emit_cases: %s: %s\n", type->name, error.message);
        exit(EXIT_FAILURE);
    }
    return bytes;
}

static ProtobufCBinaryData vary(generator *random, const tfpb_type *type, const void *message) {
    ProtobufCBinaryData bytes = bytes_of(random, type, message);
    if (random_one_in(random, 6)) {
        ProtobufCBinaryData more = bytes_of(random, type, random_message(random, type));
        bytes = concatenate(random->arena, bytes, more);
    }
    if (random_one_in(random, 200)) {
        return concatenate(random->arena, bytes, nest_deeply(random, type));
    }
    return random_one_in(random, 2) ? mutate(random, type, bytes) : bytes;
}

static void *emit_parse(tfpb_arena *arena, const tfpb_type *type, ProtobufCBinaryData input) {
    tfpb_error error;
    void *message = tfpb_parse(arena, type, input.data, input.len, NULL, &error);
    emit(input);
    emit(tfpb_serialize_canonical(arena, type, message, message ? &error : NULL));
    emit_string(error.message);
    return message;
}

/* The second input is often close to the first, or equality would always say no. */
static void emit_case(generator *random, const tfpb_type *type) {
    tfpb_arena *arena = random->arena;
    void *message = random_message(random, type);
    ProtobufCBinaryData first = vary(random, type, message);
    if (random_one_in(random, 3)) {
        message = random_message(random, type);
    } else if (random_one_in(random, 3) && !random_edit(random, type, message)) {
        message = NULL;
    }
    ProtobufCBinaryData second = vary(random, type, message);

    emit_string(type->name);
    void *a = emit_parse(arena, type, first);
    void *b = emit_parse(arena, type, second);
    putchar(tfpb_equal(type, a, b, NULL, NULL));
    putchar(tfpb_hash(type, a, NULL, NULL) == tfpb_hash(type, b, NULL, NULL));
    void *merged = tfpb_clone(arena, type, a, NULL, NULL);
    merged = tfpb_merge(arena, type, merged, b, NULL, NULL) ? merged : NULL;
    emit(tfpb_serialize_canonical(arena, type, merged, NULL));
    a = tfpb_merge_from_bytes(arena, type, a, second.data, second.len, NULL, NULL) ? a : NULL;
    emit(tfpb_serialize_canonical(arena, type, a, NULL));
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: emit_cases SEED COUNT\n", stderr);
        return EXIT_FAILURE;
    }
    generator random = {.state = strtoull(argv[1], NULL, 10), .arena = tfpb_arena_new()};
    size_t next_type = 0;
    for (uint64_t left = strtoull(argv[2], NULL, 10); left > 0; left--) {
        next_type = tested_type(next_type) ? next_type : 0;
        emit_case(&random, tested_type(next_type++));
        tfpb_arena_reset(random.arena);
    }
    tfpb_arena_free(random.arena);
    return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : EXIT_FAILURE;
}
