/* The steps of a type without generated functions, which go through its table. */
#include <tfpb/internal/measure.h>

#include "core/addresses.h"
#include "message/failure.h"
#include "wire/parser.h"
#include "wire/writer.h"

/* Runs STEP(field), with the kind and form as constants where they are common ones. The compiler
 * then leaves of the step only what generated code would have. */
#define SHAPE(kind, form) ((form) * (PROTOBUF_C_TYPE_MESSAGE + 1) + (kind))
#define SHAPE_CASE(STEP, field, KIND, FORM)                                                        \
    case SHAPE(PROTOBUF_C_TYPE_##KIND, FORM): {                                                    \
        tfpb_field shaped = *(field);                                                              \
        shaped.kind = PROTOBUF_C_TYPE_##KIND;                                                      \
        shaped.form = FORM;                                                                        \
        STEP(&shaped);                                                                             \
        break;                                                                                     \
    }
#define FORM_CASES(STEP, field, KIND)                                                              \
    SHAPE_CASE(STEP, field, KIND, TFPB_IMPLICIT)                                                   \
    SHAPE_CASE(STEP, field, KIND, TFPB_OPTIONAL)                                                   \
    SHAPE_CASE(STEP, field, KIND, TFPB_ONEOF_MEMBER)                                               \
    SHAPE_CASE(STEP, field, KIND, TFPB_REPEATED)
#define BY_SHAPE(STEP, field)                                                                      \
    switch (SHAPE((field)->kind, (field)->form)) {                                                 \
        FORM_CASES(STEP, field, INT32)                                                             \
        FORM_CASES(STEP, field, INT64)                                                             \
        FORM_CASES(STEP, field, UINT64)                                                            \
        FORM_CASES(STEP, field, ENUM)                                                              \
        FORM_CASES(STEP, field, BOOL)                                                              \
        FORM_CASES(STEP, field, FLOAT)                                                             \
        FORM_CASES(STEP, field, STRING)                                                            \
        FORM_CASES(STEP, field, BYTES)                                                             \
        FORM_CASES(STEP, field, MESSAGE)                                                           \
        SHAPE_CASE(STEP, field, STRING, TFPB_ENTRY_PART)                                           \
        SHAPE_CASE(STEP, field, MESSAGE, TFPB_ENTRY_PART)                                          \
        SHAPE_CASE(STEP, field, MESSAGE, TFPB_MAP)                                                 \
    default:                                                                                       \
        STEP(field);                                                                               \
    }

/* A later piece of the same message may yet bring what is missing. */
static const uint8_t *note_required(tfpb_parser *parser, const void *message, bool is_new,
                                    tfpb_incomplete piece, const uint8_t *next) {
    tfpb_address *record = tfpb_addresses_find(parser->incomplete, message);
    if (record) {
        ((tfpb_incomplete *)record->data)->missing_bits &= piece.missing_bits;
    } else if (is_new && piece.missing_bits) {
        tfpb_arena *scratch = tfpb_walk_scratch(&parser->walk);
        void *kept = tfpb_allocate_copy(scratch, &piece, sizeof piece);
        if (!kept || !(record = tfpb_addresses_add(scratch, &parser->incomplete, message))) {
            return tfpb_step_fail_parse(parser, next, TFPB_ERROR_MEMORY);
        }
        record->data = kept;
    }
    return next;
}

static const uint8_t *parse_loop(tfpb_parser *parser, void **message, const uint8_t *next,
                                 const uint8_t *end, int depth, const tfpb_type *type) {
    bool is_new = !tfpb_load_pointer(message);
    uint64_t missing_bits = type->required_bits;
    tfpb_cursor at = {.parser = parser, .next = next, .end = end, .depth = depth};
    bool goes_on = tfpb_parse_begin(&at, type, message);
    while (goes_on) {
        uint32_t number = at.tag < 0 ? 0 : (uint32_t)(at.tag >> 3);
        /* Most messages number their fields from 1 without gaps. */
        const tfpb_field *field =
            number - 1 < type->field_count && type->fields[number - 1].number == number
                ? &type->fields[number - 1]
                : tfpb_find_field_by_number(type, number);
        if (TFPB_LIKELY(field)) {
#define PARSE(field)                                                                               \
    goes_on =                                                                                      \
        TFPB_STEP_FOR(field, tfpb_parse_number(&at, field), tfpb_parse_delimited(&at, field),      \
                      tfpb_parse_number_list(&at, field), tfpb_parse_delimited_list(&at, field))
            BY_SHAPE(PARSE, field)
            missing_bits &=
                goes_on && at.next == at.round_start ? UINT64_MAX : ~field->required_bit;
        }
        goes_on = goes_on && tfpb_parse_other(&at);
    }
    if (TFPB_UNLIKELY(type->required_bits) && !parser->walk.failure) {
        at.next = note_required(parser, at.message, is_new,
                                (tfpb_incomplete){type, next, missing_bits}, at.next);
    }
    return tfpb_parse_end(&at, type);
}

static uint8_t *write_loop(tfpb_writer *writer, uint8_t *front, const void *message, int depth,
                           const tfpb_type *type) {
    if (TFPB_UNLIKELY(type->required_bits) && !tfpb_check_parts(type, message, NULL)) {
        return tfpb_writer_fail(writer, TFPB_ERROR_ARGUMENT);
    }
    front = tfpb_write_extras(writer, front, message, type);
    for (uint32_t i = type->field_count; i-- > 0;) {
        const tfpb_field *field = &type->fields[i];
        if (field->form == TFPB_ONEOF_MEMBER
                ? !tfpb_is_flagged(message, field)
                : tfpb_is_list_or_map(field) && *tfpb_length(message, field) == 0) {
            continue;
        }
#define WRITE(field)                                                                               \
    front = TFPB_STEP_FOR(field, tfpb_write_number(writer, front, message, field),                 \
                          tfpb_write_delimited_field(writer, front, message, field, depth),        \
                          tfpb_write_number_list(writer, front, message, field),                   \
                          tfpb_write_delimited_list(writer, front, message, field, depth))
        BY_SHAPE(WRITE, field)
    }
    return front;
}

static uint64_t measure_loop(tfpb_walk *walk, const void *message, int depth,
                             const tfpb_type *type) {
    uint64_t size = tfpb_measure_unknown(message, type);
    for (uint32_t i = 0; i < type->field_count; i++) {
        const tfpb_field *field = &type->fields[i];
        size += TFPB_STEP_FOR(field, tfpb_measure_number(message, field),
                              tfpb_measure_delimited(walk, message, field, depth),
                              tfpb_measure_number_list(message, field),
                              tfpb_measure_delimited_list(walk, message, field, depth));
    }
    return size;
}

const tfpb_type_steps tfpb_step_loops = {parse_loop,      write_loop,       measure_loop,
                                         tfpb_clone_loop, tfpb_absorb_loop, tfpb_equal_loop};
