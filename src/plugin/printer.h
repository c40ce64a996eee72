/* Writes text from templates, in which $name$ stands for a variable. */
#ifndef TFPB_PLUGIN_PRINTER_H
#define TFPB_PLUGIN_PRINTER_H

#include "plugin/pool.h"

typedef struct variable {
    const char *name;
    const char *value;
} variable;

/* It starts as all zero. */
typedef struct printer {
    buffer text;
    variable variables[48];
    size_t variable_count;
    const char **functions; /* those declared so far for the current message */
    size_t function_count;
    bool is_fast;    /* whether the current message gets generated steps */
    buffer builders; /* for the source file: the functions that a header only declares */
} printer;

void set(printer *out, const char *name, const char *value);
void set_number(printer *out, const char *name, long long value);

/* Sets $name$, $Type$, $prefix$ and $PREFIX$ for a message or an enum. */
void set_subject(printer *out, const char *full_name);

char *expand(const printer *out, const char *pattern);
void print(printer *out, const char *pattern);

/* Text that is no template. */
void put(printer *out, const char *text);

#endif
