/* Parsing only some fields, through copies of the types that skip the others. */
#include "core/checks.h"
#include "core/mark.h"
#include "wire/parser.h"

/* A copy of a type. A field that is kept in part has such a copy as its message type. */
typedef struct selection {
    tfpb_type type;
    tfpb_field *fields;
    bool is_kept[];
} selection;

/* Hands each run of kept fields to the ordinary parser. */
static const uint8_t *parse_kept(tfpb_parser *parser, void **message, const uint8_t *next,
                                 const uint8_t *end, int depth, const tfpb_type *type) {
    tfpb_reader reader = {.next = next, .end = end};
    const uint8_t *run = next;
    for (; !parser->walk.failure && next < end; next = reader.next) {
        tfpb_unknown_field encoded;
        if (!tfpb_read_field(&reader, depth, &encoded)) {
            break;
        }
        const tfpb_field *field = tfpb_find_field_by_number(type, encoded.number);
        if (field && ((const selection *)type)->is_kept[field->index]) {
            continue;
        }
        tfpb_step_loops.parse(parser, message, run, next, depth, type);
        run = reader.next;
        /* A member that is skipped still replaces the one before it. */
        if (field && field->oneof && !parser->walk.failure &&
            encoded.wire_type == tfpb_wire_type_of(field->kind)) {
            *tfpb_state(tfpb_load_pointer(message), field) = 0;
        }
    }
    return parser->walk.failure ? parser->input_end
                                : tfpb_step_loops.parse(parser, message, run, end, depth, type);
}

static const tfpb_type_steps selecting_steps = {.parse = parse_kept};

static selection *new_selection(tfpb_arena *arena, const tfpb_type *type) {
    selection *made = tfpb_allocate(arena, sizeof *made + type->field_count);
    tfpb_field *fields = tfpb_arena_copy(arena, type->fields, type->field_count * sizeof *fields);
    void *empty = tfpb_allocate_message(arena, type);
    if (!made || !fields || !empty) {
        return NULL;
    }
    tfpb_mark(empty, NULL, TFPB_PARTLY_PARSED);
    *made = (selection){*type, fields};
    made->type.fields = fields;
    made->type.default_instance = empty;
    made->type.required_bits = 0;
    made->type.steps = &selecting_steps;
    memset(made->is_kept, type->is_map_entry, type->field_count);
    return made;
}

/* Keeps a part of the field's messages, and gives their selection. NULL if the arena ran out. */
static selection *enter(tfpb_arena *arena, selection *outer, uint32_t index) {
    tfpb_field *field = &outer->fields[index];
    if (field->message_type->steps == &selecting_steps) {
        return (selection *)field->message_type;
    }
    selection *inner = new_selection(arena, field->message_type);
    /* Where the whole is kept already, the new selection is only for checking the path. */
    if (inner && (!outer->is_kept[index] || outer->type.is_map_entry)) {
        field->message_type = &inner->type;
        outer->is_kept[index] = true;
    }
    return inner;
}

static bool keep_path(tfpb_arena *arena, selection *at, const char *path, tfpb_error *error) {
    for (const char *name = path; at;) {
        size_t length = strcspn(name, ".");
        const tfpb_field *field = tfpb_find_field(&at->type, tfpb_arena_copy(arena, name, length));
        const tfpb_field *value =
            field && field->form == TFPB_MAP ? tfpb_value_field(field) : field;
        if (!field || (name[length] && !value->message_type)) {
            return tfpb_error_set(error, TFPB_ERROR_NOT_FOUND,
                                  "in the path \"%s\", %s has no %sfield \"%.*s\"", path,
                                  at->type.name, field ? "message " : "", (int)length, name);
        }
        if (!name[length]) {
            at->fields[field->index] = *tfpb_table_entry(field);
            at->is_kept[field->index] = true;
            return true;
        }
        at = enter(arena, at, field->index);
        at = at && value != field ? enter(arena, at, value->index) : at;
        name += length + 1;
    }
    return false;
}

const tfpb_type *tfpb_select_fields(tfpb_arena *arena, const tfpb_type *type,
                                    const tfpb_parse_options *options, tfpb_error *error) {
    selection *top = new_selection(arena, type);
    bool is_made = top != NULL;
    for (size_t i = 0; is_made && i < options->field_count; i++) {
        is_made = keep_path(arena, top,
                            options->fields && options->fields[i] ? options->fields[i] : "", error);
    }
    if (!tfpb_arena_ok(arena)) {
        is_made = tfpb_fail(error, TFPB_ERROR_MEMORY);
    }
    return is_made ? &top->type : NULL;
}
