/* What the walks over a message share: each type's steps, a depth limit and a way to fail. */
#ifndef TFPB_INTERNAL_WALK_H
#define TFPB_INTERNAL_WALK_H

#include <tfpb/internal/storage.h>

typedef struct tfpb_walk {
    tfpb_arena *arena; /* the caller's, or NULL */
    tfpb_code failure; /* TFPB_ERROR_ARGUMENT for a message that is not fit for the walk */
    bool has_scratch;  /* few walks need it, so it starts on first use */
    union {
        struct tfpb_scratch *scratch;
        const void *const *merging; /* a clone has instead its merge's source and target, or NULL */
    };
} tfpb_walk;

struct tfpb_cloned;
struct tfpb_parser;
struct tfpb_writer;

/* A type's generated functions, which ignore `type`, or else the loops over its table. */
typedef struct tfpb_type_steps {
    const uint8_t *(*parse)(struct tfpb_parser *parser, void **message, const uint8_t *next,
                            const uint8_t *end, int depth, const tfpb_type *type);
    uint8_t *(*write)(struct tfpb_writer *writer, uint8_t *front, const void *message, int depth,
                      const tfpb_type *type);
    uint64_t (*measure)(tfpb_walk *walk, const void *message, int depth, const tfpb_type *type);
    struct tfpb_cloned (*clone)(tfpb_walk *walk, char *next, const void *message, int depth,
                                const tfpb_type *type);
    bool (*absorb)(tfpb_walk *walk, void *message, const void *source, const tfpb_type *type);
    bool (*equal)(tfpb_walk *walk, const void *left, const void *right, int depth,
                  const tfpb_type *type);
} tfpb_type_steps;

TFPB_STEP extern const tfpb_type_steps tfpb_step_loops;

/* Why a walk with `depth` levels left may not enter a message in `field`, or TFPB_OK. */
TFPB_STEP TFPB_COLD tfpb_code tfpb_step_refuse_entry(const tfpb_field *field, const void *message,
                                                     int depth);

TFPB_INLINE tfpb_code tfpb_refuse_entry(const tfpb_field *field, const void *message, int depth) {
    return TFPB_LIKELY(depth > 0) && tfpb_is_checked(field->message_type, message)
               ? TFPB_OK
               : tfpb_step_refuse_entry(tfpb_table_entry(field), message, depth);
}

/* A walk stops going down once it has failed. */
TFPB_INLINE bool tfpb_walk_enter(tfpb_walk *walk, const tfpb_field *field, const void *message,
                                 int depth) {
    if (TFPB_UNLIKELY(walk->failure)) {
        return false;
    }
    tfpb_code refusal = tfpb_refuse_entry(field, message, depth);
    if (TFPB_UNLIKELY(refusal)) {
        walk->failure = refusal;
    }
    return !refusal;
}

#endif
