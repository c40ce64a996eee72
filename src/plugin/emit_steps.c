/* The functions that hand a message's fields to the steps in tfpb/internal/. */
#include "plugin/emit.h"
#include "plugin/pool.h"

/* One operation's function. A line that is NULL means that such fields need no step. */
typedef struct operation {
    const char *head;
    const char *oneof;
    const char *number;
    const char *delimited;
    const char *number_list;
    const char *delimited_list;
    const char *tail;
    bool goes_backwards;
} operation;

static const operation operations[] = {
    {.head =
         "static inline const uint8_t *$prefix$__step_parse(tfpb_parser *parser, void **message,\n"
         "        const uint8_t *next, const uint8_t *end, int depth) {\n"
         "    tfpb_cursor at = {.parser = parser, .next = next, .end = end, .depth = depth};\n"
         "    bool goes_on = tfpb_parse_begin(&at, $type$, message);\n"
         "    while (goes_on) {\n"
         "        goes_on =\n",
     .number = "            tfpb_parse_number(&at, $field$) &&\n",
     .delimited = "            tfpb_parse_delimited(&at, $field$) &&\n",
     .number_list = "            tfpb_parse_number_list(&at, $field$) &&\n",
     .delimited_list = "            tfpb_parse_delimited_list(&at, $field$) &&\n",
     .tail = "            tfpb_parse_other(&at);\n"
             "    }\n"
             "    return tfpb_parse_end(&at, $type$);\n"},
    {.head = "static inline uint8_t *$prefix$__step_write(tfpb_writer *writer, uint8_t *front,\n"
             "        const void *message, int depth) {\n"
             "    front = tfpb_write_unknown(writer, front, message, $type$);\n",
     .number = "    front = tfpb_write_number(writer, front, message, $field$);\n",
     .delimited =
         "    front = tfpb_write_delimited_field(writer, front, message, $field$, depth);\n",
     .number_list = "    front = tfpb_write_number_list(writer, front, message, $field$);\n",
     .delimited_list =
         "    front = tfpb_write_delimited_list(writer, front, message, $field$, depth);\n",
     .tail = "    return front;\n",
     .goes_backwards = true},
    {.head = "static inline uint64_t $prefix$__step_measure(tfpb_walk *walk, const void *message,\n"
             "        int depth) {\n"
             "    uint64_t size = tfpb_measure_unknown(message, $type$);\n",
     .number = "    size += tfpb_measure_number(message, $field$);\n",
     .delimited = "    size += tfpb_measure_delimited(walk, message, $field$, depth);\n",
     .number_list = "    size += tfpb_measure_number_list(message, $field$);\n",
     .delimited_list = "    size += tfpb_measure_delimited_list(walk, message, $field$, depth);\n",
     .tail = "    return size;\n"},
    {.head = "static inline tfpb_cloned $prefix$__step_clone(tfpb_walk *walk, char *next,\n"
             "        const void *message, int depth) {\n"
             "    tfpb_cloned clone = tfpb_clone_begin(walk, next, message, $type$);\n"
             "    if (clone.copy) {\n",
     .delimited = "        tfpb_clone_delimited(walk, &clone, message, $field$, depth);\n",
     .number_list = "        tfpb_clone_number_list(walk, &clone, message, $field$);\n",
     .delimited_list =
         "        tfpb_clone_delimited_list(walk, &clone, message, $field$, depth);\n",
     .tail = "    }\n"
             "    return clone;\n"},
    {.head = "static inline bool $prefix$__step_absorb(tfpb_arena *arena, void *message,\n"
             "        const void *source) {\n"
             "    return\n",
     .number = "        tfpb_absorb_number(message, source, $field$) &&\n",
     .delimited = "        tfpb_absorb_delimited(arena, message, source, $field$) &&\n",
     .number_list = "        tfpb_absorb_list(arena, message, source, $field$) &&\n",
     .delimited_list = "        tfpb_absorb_list(arena, message, source, $field$) &&\n",
     .tail = "        tfpb_absorb_unknown(arena, message, source);\n"},
    {.head = "static inline bool $prefix$__step_equal(tfpb_walk *walk, const void *left,\n"
             "        const void *right, int depth) {\n"
             "    return\n",
     .oneof = "        tfpb_equal_case(left, right, $oneof$) &&\n",
     .number = "        tfpb_equal_number(left, right, $field$) &&\n",
     .delimited = "        tfpb_equal_delimited(walk, left, right, $field$, depth) &&\n",
     .number_list = "        tfpb_equal_number_list(left, right, $field$) &&\n",
     .delimited_list = "        tfpb_equal_delimited_list(walk, left, right, $field$, depth) &&\n",
     .tail = "        tfpb_equal_unknown(walk, left, right, $type$);\n"},
    {.head = "static inline uint64_t $prefix$__step_hash(tfpb_walk *walk, const void *message,\n"
             "        int depth) {\n"
             "    uint64_t hash = 0;\n",
     .number = "    hash = tfpb_hash_number(hash, message, $field$);\n",
     .delimited = "    hash = tfpb_hash_delimited(walk, hash, message, $field$, depth);\n",
     .number_list = "    hash = tfpb_hash_number_list(hash, message, $field$);\n",
     .delimited_list =
         "    hash = tfpb_hash_delimited_list(walk, hash, message, $field$, depth);\n",
     .tail = "    return tfpb_hash_unknown(walk, hash, message, $type$);\n"},
};

static const char *line_for(const operation *steps, const field_model *field) {
    if (field->form == TFPB_REPEATED || field->form == TFPB_MAP) {
        return field->is_number ? steps->number_list : steps->delimited_list;
    }
    return field->is_number ? steps->number : steps->delimited;
}

static void emit_operation(printer *out, const operation *steps, const message_model *message) {
    print(out, steps->head);
    for (size_t i = 0; steps->oneof && i < message->proto->n_oneof_decl; i++) {
        set(out, "oneof", expand(out, format("&$prefix$__oneofs[%zu]", i)));
        print(out, steps->oneof);
    }
    size_t count = message->proto->n_field;
    for (size_t i = 0; i < count; i++) {
        size_t position = steps->goes_backwards ? count - 1 - i : i;
        const char *line = line_for(steps, &message->fields[position]);
        if (line) {
            set(out, "field", expand(out, format("&$prefix$__fields[%zu]", position)));
            print(out, line);
        }
    }
    print(out, steps->tail);
    print(out, "}\n\n");
}

void emit_steps(printer *out, const message_model *message) {
    set(out, "type", expand(out, "&$prefix$__type"));
    for (size_t i = 0; i < sizeof operations / sizeof operations[0]; i++) {
        emit_operation(out, &operations[i], message);
    }
}
