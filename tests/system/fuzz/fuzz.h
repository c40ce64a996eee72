/* What the fuzz targets share. */
#ifndef TESTS_SYSTEM_FUZZ_FUZZ_H
#define TESTS_SYSTEM_FUZZ_FUZZ_H

#include <string.h>
#include <tfpb/tfpb.h>

#include "support/memory_stream.h"

/* An input starts with two bytes that choose a type, low byte first, and one of flags. */
enum {
    HEADER_SIZE = 3
};

typedef struct fuzz_case {
    tfpb_arena *arena;
    const tfpb_type *type;
    unsigned flags;
    const uint8_t *data;
    size_t size;
    tfpb_error error;
} fuzz_case;

typedef enum input_form {
    ONE_MESSAGE, /* which is mutated field by field too */
    DELIMITED_MESSAGES,
    TEXT,
    JSON,
    RECORDS,
    DESCRIPTOR_SET,
} input_form;

typedef struct fuzz_target {
    const tfpb_type *(*type_at)(size_t index); /* NULL after the last */
    input_form form;
    void (*run)(fuzz_case *input);
} fuzz_target;

/* Each target defines it. */
extern const fuzz_target target;

/* From tests/data/schemas/known.proto: it holds each well-known type. */
extern const tfpb_type formats__known__type;

/* The types of support/tested_types.h, and then that one. */
const tfpb_type *any_type(size_t index);

#define REQUIRE(input, condition)                                                                  \
    ((condition) ? (void)0 : fuzz_fail(input, #condition, __FILE__, __LINE__))

_Noreturn void fuzz_fail(const fuzz_case *input, const char *condition, const char *file, int line);

/* A refusal has a code and one printable line. */
void require_clean_error(const fuzz_case *input);

/* The input as a binary message, or NULL after a clean error. */
void *parse_input(fuzz_case *input);

bool same_bytes(ProtobufCBinaryData a, ProtobufCBinaryData b);
void require_same(fuzz_case *input, const void *a, const void *b);

void require_binary_round_trip(fuzz_case *input, const void *message);

/* The flags choose the writer's options. What it writes must read back, and then give the same
 * text and, unless the format has lost something that it cannot hold, the same message. */
void require_text_round_trip(fuzz_case *input, const void *message);
void require_json_round_trip(fuzz_case *input, const void *message);

/* A sink of a few megabytes, empty at each call. */
memory_sink fresh_sink(void);

#endif
