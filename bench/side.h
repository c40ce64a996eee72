/* One protobuf implementation, behind the interface through which all are timed. */
#ifndef BENCH_SIDE_H
#define BENCH_SIDE_H

#include "timer.h"
#include "workload.h"

#define MAX_TARGETS 4096

/* Each first empties the session's warm arena, but for merge and equal, and for the cold
 * ones, which free the last step's arena and make a new one. */
typedef enum operation {
    OP_PARSE,     /* input to message */
    OP_SERIALIZE, /* source to output */
    OP_CLONE,     /* source to message */
    OP_MERGE,     /* source into the next target, which becomes message */
    OP_EQUAL,     /* source and twin; it fails where they differ */
    OP_TEXT_IN,
    OP_TEXT_OUT,
    OP_JSON_IN,
    OP_JSON_OUT,
    OP_COLD_PARSE,
    OP_COLD_SERIALIZE,
    OP_ALIAS_PARSE,
    OP_GENERIC_PARSE,
    OP_GENERIC_SERIALIZE,
    OP_COUNT,
} operation;

/* What a session's members of these names are for one message of a stream. */
typedef struct stream_item {
    span wire;
    span input;
    void *source;
    void *twin;
} stream_item;

/* A side's state for one workload, and the context of its steps. */
typedef struct session {
    const struct side *side;
    type_id type;
    span wire;
    span input; /* the same message, in the format that the operation reads */
    void *source;
    void *twin;
    void *message;
    span output;
    char *block; /* memory for a warm arena or for output */
    size_t block_size;
    void *home;  /* the arena of source and twin */
    void *arena; /* the arena of the steps */
    void *extra; /* whatever else the side needs */
    struct stream_item *stream;
    size_t stream_length;
    step_function *stream_step;
    size_t next_target;
    void *targets[MAX_TARGETS];
} session;

typedef struct side {
    const char *name;
    void (*open)(session *state);
    void (*close)(session *state);
    void (*empty_arena)(session *state);
    /* A message in `arena`, one of the session's two, or NULL for bad input. */
    void *(*load)(session *state, void *arena, span wire);
    /* The bytes of `state->message`, to release with span_free. */
    span (*save)(session *state);
    /* NULL for an operation that the side does not have. */
    step_function *(*step)(type_id type, operation op);
    /* Bytes taken from the steps' arena since it was emptied. Only tfpb and upb have it. */
    size_t (*arena_used)(session *state);
} side;

extern const side tfpb_side, loaded_side, upb_side, cpp_side, stock_side;

/* With the workload parsed twice, as source and twin. The workload must outlive the session. */
session *open_session(const side *owner, const workload *work);
void close_session(session *state);

/* Runs `stream_step` on each message of the stream. */
bool run_stream(void *context);

/* Before `count` merges: parses as many targets into the emptied arena. */
void prepare_targets(void *context, size_t count);

#endif
