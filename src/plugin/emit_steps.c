/* The functions that hand a message's fields to the steps in tfpb/internal/. */
#include <tfpb/internal/storage.h>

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
         "        const uint8_t *next, const uint8_t *end, int depth, const tfpb_type *type) {\n"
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
             "        const void *message, int depth, const tfpb_type *type) {\n"
             "    front = tfpb_write_extras(writer, front, message, $type$);\n",
     .number = "    front = tfpb_write_number(writer, front, message, $field$);\n",
     .delimited =
         "    front = tfpb_write_delimited_field(writer, front, message, $field$, depth);\n",
     .number_list = "    front = tfpb_write_number_list(writer, front, message, $field$);\n",
     .delimited_list =
         "    front = tfpb_write_delimited_list(writer, front, message, $field$, depth);\n",
     .tail = "    return front;\n",
     .goes_backwards = true},
    {.head = "static inline uint64_t $prefix$__step_measure(tfpb_walk *walk, const void *message,\n"
             "        int depth, const tfpb_type *type) {\n"
             "    uint64_t size = tfpb_measure_unknown(message, $type$);\n",
     .number = "    size += tfpb_measure_number(message, $field$);\n",
     .delimited = "    size += tfpb_measure_delimited(walk, message, $field$, depth);\n",
     .number_list = "    size += tfpb_measure_number_list(message, $field$);\n",
     .delimited_list = "    size += tfpb_measure_delimited_list(walk, message, $field$, depth);\n",
     .tail = "    return size;\n"},
    {.head = "static inline tfpb_cloned $prefix$__step_clone(tfpb_walk *walk, char *next,\n"
             "        const void *message, int depth, const tfpb_type *type) {\n"
             "    tfpb_cloned clone = tfpb_clone_begin(walk, next, message, $type$);\n"
             "    if (clone.copy) {\n",
     .delimited = "        tfpb_clone_delimited(walk, &clone, message, $field$, depth);\n",
     .number_list = "        tfpb_clone_list(walk, &clone, message, $field$, depth);\n",
     .delimited_list = "        tfpb_clone_list(walk, &clone, message, $field$, depth);\n",
     .tail = "    }\n"
             "    return clone;\n"},
    {.head = "static inline bool $prefix$__step_absorb(tfpb_walk *walk, void *message,\n"
             "        const void *source, const tfpb_type *type) {\n"
             "    return\n",
     .number = "        tfpb_absorb_number(message, source, $field$) &&\n",
     .delimited = "        tfpb_absorb_delimited(walk, message, source, $field$) &&\n",
     .number_list = "        tfpb_absorb_list(walk, message, source, $field$) &&\n",
     .delimited_list = "        tfpb_absorb_list(walk, message, source, $field$) &&\n",
     .tail = "        tfpb_absorb_unknown(walk, message, source);\n"},
    {.head = "static inline bool $prefix$__step_equal(tfpb_walk *walk, const void *left,\n"
             "        const void *right, int depth, const tfpb_type *type) {\n"
             "    return\n",
     .oneof = "        tfpb_equal_case(left, right, $oneof$) &&\n",
     .number = "        tfpb_equal_number(left, right, $field$) &&\n",
     .delimited = "        tfpb_equal_delimited(walk, left, right, $field$, depth) &&\n",
     .number_list = "        tfpb_equal_number_list(left, right, $field$) &&\n",
     .delimited_list = "        tfpb_equal_delimited_list(walk, left, right, $field$, depth) &&\n",
     .tail = "        tfpb_equal_unknown(walk, left, right, $type$);\n"},
};

static void emit_operation(printer *out, const operation *steps, const tfpb_type *type) {
    print(out, steps->head);
    for (size_t i = 0; steps->oneof && i < type->oneof_count; i++) {
        set(out, "oneof", expand(out, format("&$prefix$__oneofs[%zu]", i)));
        print(out, steps->oneof);
    }
    size_t count = type->field_count;
    for (size_t i = 0; i < count; i++) {
        size_t position = steps->goes_backwards ? count - 1 - i : i;
        const char *line = TFPB_STEP_FOR(&type->fields[position], steps->number, steps->delimited,
                                         steps->number_list, steps->delimited_list);
        if (line) {
            set(out, "field", expand(out, format("&$prefix$__fields[%zu]", position)));
            print(out, line);
        }
    }
    print(out, steps->tail);
    print(out, "}\n\n");
}

void emit_steps(printer *out, const tfpb_type *type) {
    set(out, "type", expand(out, "&$prefix$__type"));
    for (size_t i = 0; i < sizeof operations / sizeof operations[0]; i++) {
        emit_operation(out, &operations[i], type);
    }
    print(out, "static const tfpb_type_steps $prefix$__steps = {\n"
               "    $prefix$__step_parse, $prefix$__step_write, $prefix$__step_measure,\n"
               "    $prefix$__step_clone, $prefix$__step_absorb, $prefix$__step_equal};\n\n");
}
