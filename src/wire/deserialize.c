/* Running the parser over a whole input. */
#include <tfpb/wire.h>

#include "core/addresses.h"
#include "core/budget.h"
#include "core/map.h"
#include "core/mark.h"
#include "message/failure.h"
#include "message/walk.h"
#include "wire/parser.h"

/* Of the messages that never got a required field, the error names the first in the input. */
static void check_required(tfpb_parser *parser) {
    const tfpb_incomplete *first = NULL;
    for (tfpb_address *each = NULL; (each = tfpb_addresses_next(parser->incomplete, each));) {
        const tfpb_incomplete *message = each->data;
        if (message->missing_bits && (!first || message->start < first->start)) {
            first = message;
        }
    }
    if (first) {
        const char *name = tfpb_first_required(first->type, first->missing_bits)->name;
        tfpb_parser_fail(parser, first->start, TFPB_ERROR_MALFORMED,
                         tfpb_arena_printf(tfpb_walk_scratch(&parser->walk), TFPB_MISSING_REASON,
                                           first->type->name, name));
    }
}

/* What is left to do after a parse that has failed or needed scratch memory. */
static TFPB_NOINLINE void finish(tfpb_parser *parser, const tfpb_type *type, const uint8_t *data,
                                 int depth, tfpb_error *error) {
    tfpb_walk *walk = &parser->walk;
    if (!walk->failure) {
        check_required(parser);
    }
    for (tfpb_address *each = NULL;
         walk->failure && (each = tfpb_addresses_next(parser->originals, each));) {
        if (each->data) {
            memcpy((void *)each->key, each->data, (size_t)each->size);
        }
    }
    for (tfpb_address *each = NULL;
         !walk->failure && (each = tfpb_addresses_next(parser->open_maps, each));) {
        const tfpb_field *map = each->data;
        /* A merge cannot be undone from here, and a map with repeated keys is still a valid one. */
        tfpb_shortage before = walk->arena->shortage;
        if (!tfpb_map_settle(walk->arena, (char *)each->key - map->offset, map) &&
            !parser->is_merge) {
            tfpb_parser_fail(parser, data, TFPB_ERROR_MEMORY, NULL);
        } else {
            walk->arena->shortage = before;
        }
    }
    if (walk->failure) {
        tfpb_parser_explain(parser, type, data, depth, error);
    }
    if (walk->has_scratch) {
        tfpb_scratch_end(&walk->scratch->arena, walk->arena);
    }
}

/* Makes the message if it is NULL. */
TFPB_INLINE void *parse_into(tfpb_arena *arena, const tfpb_type *type, void *message,
                             const uint8_t *data, size_t size, const tfpb_parse_options *options,
                             tfpb_error *error) {
    static const tfpb_parse_options defaults;
    options = options ? options : &defaults;
    data = data ? data : (const uint8_t *)"";
    tfpb_scratch scratch;
    tfpb_parser parser = {.walk = {.arena = arena, .scratch = &scratch},
                          .input_end = data + size,
                          .chunks_end = size < TFPB_CHUNK ? data : data + size - TFPB_CHUNK,
                          .is_merge = message != NULL,
                          .alias_bytes = options->alias_bytes};
    const tfpb_type *read_as = type;
    if (TFPB_UNLIKELY(options->field_count > 0) &&
        !(read_as = tfpb_select_fields(tfpb_walk_scratch(&parser.walk), type, options, error))) {
        tfpb_scratch_end(&scratch.arena, arena);
        return NULL;
    }
    int depth = tfpb_depth_limit(options->max_depth);
    tfpb_budget budget = tfpb_budget_begin(arena, size, options->max_memory);
    read_as->steps->parse(&parser, &message, data, data + size, depth, read_as);
    if (TFPB_UNLIKELY(parser.walk.failure || parser.walk.has_scratch)) {
        finish(&parser, type, data, depth, error);
    }
    return tfpb_budget_end(arena, budget, error) && !parser.walk.failure && tfpb_error_clear(error)
               ? message
               : NULL;
}

void *tfpb_parse(tfpb_arena *arena, const tfpb_type *type, const void *data, size_t size,
                 const tfpb_parse_options *options, tfpb_error *error) {
    return tfpb_check_input(arena, type, data, size, error)
               ? parse_into(arena, type, NULL, data, size, options, error)
               : NULL;
}

bool tfpb_merge_from_bytes(tfpb_arena *arena, const tfpb_type *type, void *message,
                           const void *data, size_t size, const tfpb_parse_options *options,
                           tfpb_error *error) {
    if (!tfpb_check_message(type, message, error)) {
        return false;
    }
    if (options && options->field_count > 0) {
        return tfpb_error_set(error, TFPB_ERROR_ARGUMENT, "a merge cannot keep only some fields");
    }
    bool is_merged = tfpb_check_input(arena, type, data, size, error) &&
                     parse_into(arena, type, message, data, size, options, error);
    return is_merged || (!tfpb_arena_ok(arena) && tfpb_mark(message, NULL, TFPB_ERROR_MEMORY));
}
