/* The fields of CSV, as in RFC 4180. */
#ifndef CLI_COMMANDS_SCALARS_CSV_H
#define CLI_COMMANDS_SCALARS_CSV_H

#include <tfpb/arena.h>

/* Both give a string that is static or in the arena, or "" if that ran out. */

/* Where a spreadsheet would take the text for a formula, or change it into a number or a date, it
 * has an apostrophe before it. So has text that starts with one. */
const char *csv_text(tfpb_arena *arena, const char *text);

/* Digits that read back as exactly the value, or nan, inf or -inf. */
const char *csv_number(tfpb_arena *arena, double value);

#endif
