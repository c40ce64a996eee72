#include "cli/commands/scalars/csv.h"

#include <google/protobuf/wrappers.tfpb.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/job.h"

#define DIGITS "0123456789"

static bool is_formula(const char *text) {
    const char *first = text + strspn(text, " \t\r\n");
    return (*text && strchr("'\t\r\n", *text)) || (*first && strchr("=+-@", *first));
}

/* As 1e-3 and 007 would be, but not 7 or 0.5. */
static bool is_respelled_number(const char *text) {
    char *end;
    char shown[32];
    snprintf(shown, sizeof shown, "%.11G", strtod(text, &end));
    return end != text && *end == '\0' && text[strspn(text, DIGITS ".eE+-")] == '\0' &&
           strcmp(shown, text) != 0;
}

/* Two or three short numbers, as in 1/2, 2024-01-31 and 12:30. */
static bool is_date(const char *text) {
    for (int part = 1; part <= 3; part++) {
        size_t digits = strspn(text, DIGITS);
        if (digits == 0 || digits > 4) {
            return false;
        }
        if (!text[digits] || !strchr("-/:", text[digits])) {
            return !text[digits] && part > 1;
        }
        text += digits + 1;
    }
    return false;
}

const char *csv_text(tfpb_arena *arena, const char *text) {
    bool needs_guard = is_formula(text) || is_respelled_number(text) || is_date(text);
    /* Some spreadsheets split at semicolons or tabs too. */
    bool needs_quotes = strpbrk(text, ",;\"\t\r\n") != NULL;
    char *field = tfpb_arena_alloc_array(arena, strlen(text) + 2, 2);
    if (!field) {
        return "";
    }
    char *next = field + sprintf(field, "%s%s", needs_quotes ? "\"" : "", needs_guard ? "'" : "");
    for (; *text; text++) {
        *next++ = *text;
        if (*text == '"') {
            *next++ = '"';
        }
    }
    sprintf(next, "%s", needs_quotes ? "\"" : "");
    return field;
}

const char *csv_number(tfpb_arena *arena, double value) {
    if (!isfinite(value)) {
        const char *infinity = value > 0 ? "inf" : "-inf";
        return isnan(value) ? "nan" : infinity;
    }
    Google__Protobuf__DoubleValue wrapper = GOOGLE__PROTOBUF__DOUBLE_VALUE__INIT;
    wrapper.value = value;
    return or_empty(
        tfpb_to_json(arena, &google__protobuf__double_value__type, &wrapper, NULL, NULL));
}
