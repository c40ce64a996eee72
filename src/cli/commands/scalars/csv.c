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

/* As 1e-3, 007 and 50% would be, but not 7 or 0.5. */
static bool is_respelled_number(const char *text) {
    char *end;
    char shown[32];
    snprintf(shown, sizeof shown, "%.11G", strtod(text, &end));
    return end != text && end <= text + strspn(text, DIGITS ".eE+-") &&
           (strcmp(end, "%") == 0 || (!*end && strcmp(shown, text) != 0));
}

static bool is_truth(const char *text) {
    return strcasecmp(text, "true") == 0 || strcasecmp(text, "false") == 0;
}

static bool starts_with_month(const char *text) {
    for (const char *month = "janfebmaraprmayjunjulaugsepoctnovdec"; *month; month += 3) {
        if (strncasecmp(text, month, 3) == 0) {
            return true;
        }
    }
    return false;
}

/* The length of a short number or of a month, as in Mar, or else 0. */
static size_t date_part(const char *text) {
    size_t digits = strspn(text, DIGITS);
    return digits <= 4 ? digits + (starts_with_month(text) ? 3 : 0) : 0;
}

/* Two or three such parts, as in 1/2, 2024-01-31, Mar-1 and 12:30. */
static bool is_date(const char *text) {
    for (int part = 1; part <= 3; part++) {
        size_t length = date_part(text);
        if (length == 0) {
            return false;
        }
        if (!text[length] || !strchr("-/:", text[length])) {
            return !text[length] && part > 1;
        }
        text += length + 1;
    }
    return false;
}

const char *csv_text(tfpb_arena *arena, const char *text) {
    bool needs_guard =
        is_formula(text) || is_respelled_number(text) || is_date(text) || is_truth(text);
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
