/* What the tests of text format, JSON and diff share. */
#ifndef TESTS_UNIT_FORMAT_FORMATS_H
#define TESTS_UNIT_FORMAT_FORMATS_H

#include <kinds/defaults.tfpb.h>
#include <kinds/kinds.tfpb.h>

#include "support/exact.h"
#include "support/test.h"

extern const tfpb_type formats__known__type; /* of known.proto */

#define DEFAULTS (&kinds__defaults__type)
#define KNOWN (&formats__known__type)
#define LISTS (&kinds__lists__type)
#define MAPS (&kinds__maps__type)
#define SCALARS (&kinds__scalars__type)

/* A message as text or JSON, and its canonical bytes. */
typedef struct spelling {
    const tfpb_type *type;
    const char *text;
    const char *hex;
} spelling;

typedef struct fault {
    const tfpb_type *type;
    const char *text;
    tfpb_code code;
    const char *message;
} fault;

static inline void *read_as(format syntax, const tfpb_type *type, const char *text) {
    tfpb_error error;
    void *message = parse_exact(arena, type, syntax, text, strlen(text), &error);
    ck_assert_msg(message, "%.200s: %s", text, error.message);
    return message;
}

/* Every shorter start of the text is tried too: it is refused with a position, or it is read. */
static inline void expect_spelling(format syntax, const spelling *row) {
    ck_assert_str_eq(canonical_hex(row->type, read_as(syntax, row->type, row->text)), row->hex);
    for (size_t size = 0; size < strlen(row->text); size++) {
        tfpb_error error;
        bool is_read = parse_exact(arena, row->type, syntax, row->text, size, &error);
        ck_assert(is_read ? error.code == TFPB_OK : error.line > 0 && error.offset <= size);
    }
}

static inline void expect_fault(format syntax, const fault *row) {
    tfpb_error error;
    ck_assert_ptr_null(parse_exact(arena, row->type, syntax, row->text, strlen(row->text), &error));
    ck_assert_str_eq(error.message, row->message);
    ck_assert_int_eq(error.code, row->code);
    ck_assert_ptr_null(parse_exact(arena, row->type, syntax, row->text, strlen(row->text), NULL));
}

#endif
