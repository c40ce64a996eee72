/* The parts of the generated files. */
#ifndef TFPB_PLUGIN_EMIT_H
#define TFPB_PLUGIN_EMIT_H

#include "plugin/printer.h"
#include "plugin/request.h"

/* The contents of a .tfpb.h and of a .tfpb.c, in the pool. The first stores the functions that it
 * leaves for the second to define. */
char *emit_header(const request *asked, const tfpb_file *file, const char **builders);
char *emit_source(const request *asked, const tfpb_file *file, const char *builders);

/* A source file that defines a tfpb_registry of these files. */
char *emit_registry(const char *symbol, file_list files);

/* These expect set_subject to have been called for the message. */
void emit_accessors(printer *out, const tfpb_type *type);
void emit_steps(printer *out, const tfpb_type *type);

/* A typed function, each part of which is a template. */
typedef struct wrapper {
    const char *result;
    const char *name; /* after the prefix */
    const char *parameters;
    const char *body;
} wrapper;

void emit_wrapper(printer *out, const wrapper *function);

/* The same, but a fast message's is defined in the source file, and tries a step of building
 * before its body. */
void emit_builder(printer *out, const wrapper *function, const char *step);

#define EMIT_WRAPPERS(out, functions)                                                              \
    for (size_t index = 0; index < sizeof(functions) / sizeof(wrapper); index++)                   \
    emit_wrapper(out, &(functions)[index])

#endif
