/* Writes text from templates, in which $name$ stands for a variable. */
#ifndef TFPB_PLUGIN_PRINTER_H
#define TFPB_PLUGIN_PRINTER_H

#include <stdio.h>

#include "plugin/model.h"

typedef struct variable {
    const char *name;
    const char *value;
} variable;

typedef struct printer {
    FILE *stream;
    char *text;
    size_t size;
    variable variables[48];
    size_t variable_count;
    const char **functions; /* those declared so far for the current message */
    size_t function_count;
} printer;

void printer_begin(printer *out);

/* The text, in the pool. */
char *printer_end(printer *out);

void set(printer *out, const char *name, const char *value);
void set_number(printer *out, const char *name, long long value);

/* Sets $name$, $Type$, $prefix$ and $PREFIX$ for a message or an enum. */
void set_subject(printer *out, const char *full_name);

char *expand(const printer *out, const char *pattern);
void print(printer *out, const char *pattern);

#endif
