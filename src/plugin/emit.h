/* The parts of the generated files. */
#ifndef TFPB_PLUGIN_EMIT_H
#define TFPB_PLUGIN_EMIT_H

#include "plugin/printer.h"

/* The contents of a .tfpb.h and of a .tfpb.c, in the pool. */
char *emit_header(const file_model *file);
char *emit_source(const file_model *file);

/* A source file that defines a tfpb_registry of these files. */
char *emit_registry(const char *symbol, const char *const *paths, size_t count);

/* These expect set_subject to have been called for the message. */
void emit_accessors(printer *out, const message_model *message);
void emit_steps(printer *out, const message_model *message);

/* A typed function, each part of which is a template. */
typedef struct wrapper {
    const char *result;
    const char *name; /* after the prefix */
    const char *parameters;
    const char *body;
} wrapper;

void emit_wrapper(printer *out, const wrapper *function);

#define EMIT_WRAPPERS(out, functions)                                                              \
    for (size_t index = 0; index < sizeof(functions) / sizeof(wrapper); index++)                   \
    emit_wrapper(out, &(functions)[index])

#endif
