#include "plugin/printer.h"

#include <string.h>

#include "plugin/names.h"
#include "plugin/pool.h"

static size_t find(const printer *out, const char *name, size_t length) {
    size_t i = 0;
    while (i < out->variable_count &&
           (strncmp(out->variables[i].name, name, length) != 0 || out->variables[i].name[length])) {
        i++;
    }
    return i;
}

void set(printer *out, const char *name, const char *value) {
    size_t i = find(out, name, strlen(name));
    if (i == sizeof out->variables / sizeof out->variables[0]) {
        die("too many template variables");
    }
    out->variables[i] = (variable){name, value};
    out->variable_count += i == out->variable_count;
}

void set_number(printer *out, const char *name, long long value) {
    set(out, name, format("%lld", value));
}

void set_subject(printer *out, const char *full_name) {
    set(out, "name", full_name);
    set(out, "Type", type_name_of(full_name));
    set(out, "prefix", prefix_of(full_name));
    set(out, "PREFIX", upper_case(prefix_of(full_name)));
}

static void fill_in(const printer *out, buffer *to, const char *pattern) {
    for (const char *start; (start = strchr(pattern, '$'));) {
        size_t length = strcspn(start + 1, "$");
        size_t i = find(out, start + 1, length);
        if (i == out->variable_count) {
            die(format("no template variable at %s", start));
        }
        append(to, pattern, (size_t)(start - pattern));
        append(to, out->variables[i].value, strlen(out->variables[i].value));
        pattern = start + length + 2;
    }
    append(to, pattern, strlen(pattern));
}

char *expand(const printer *out, const char *pattern) {
    buffer result = {0};
    fill_in(out, &result, pattern);
    return result.data;
}

void print(printer *out, const char *pattern) {
    fill_in(out, &out->text, pattern);
}

void put(printer *out, const char *text) {
    append(&out->text, text, strlen(text));
}
