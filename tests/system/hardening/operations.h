/* Every operation that allocates, in a form that allocation_test.c can run over and over. */
#ifndef TESTS_SYSTEM_HARDENING_OPERATIONS_H
#define TESTS_SYSTEM_HARDENING_OPERATIONS_H

#include <string.h>
#include <tfpb/tfpb.h>

#include "support/memory_stream.h"

/* A message, in each form that something reads. */
typedef struct subject {
    const tfpb_type *type;
    const void *message;
    const void *reordered; /* equal to it, with its maps in another order */
    const void *printable; /* one that text and JSON can hold */
    ProtobufCBinaryData bytes;
    ProtobufCBinaryData delimited;
    ProtobufCBinaryData compressed; /* a file of one record */
    const char *text;
    const char *json;
} subject;

typedef struct trial {
    const subject *given;
    tfpb_arena *home; /* the one that runs out; NULL if it could not even be made */
    ProtobufCAllocator *heap;
    void *destination; /* a copy of the subject's message, in another arena */
    /* The code is TFPB_ERROR_MEMORY at first, for the calls that take no error. */
    tfpb_error error;
    /* What a success gave, besides any change to the destination. */
    const void *result; /* of the subject's type */
    memory_sink output;
} trial;

typedef struct operation {
    const char *name;
    bool (*run)(trial *attempt);
    const tfpb_type *type; /* of its subject, or NULL where any will do */
} operation;

#define OPERATION(function, type)                                                                  \
    { #function, function, type }

/* Each list ends with a NULL name. */
extern const operation message_operations[];
extern const operation tensorflow_operations[];

static inline bool give_message(trial *attempt, const void *message) {
    attempt->result = message;
    return message != NULL;
}

static inline bool give_bytes(trial *attempt, const void *data, size_t size) {
    return data && tfpb_output_write(memory_sink_output(&attempt->output), data, size, NULL);
}

static inline bool give_string(trial *attempt, const char *string) {
    return string && give_bytes(attempt, string, strlen(string));
}

#endif
