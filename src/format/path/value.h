/* Reading one value in text format, apart from any message. */
#ifndef TFPB_FORMAT_PATH_VALUE_H
#define TFPB_FORMAT_PATH_VALUE_H

#include <tfpb/text.h>
#include <tfpb/unknown.h>

/* A message that has `text` in this field, and nothing else. The quotes of a string and the braces
 * of a message may be left out. NULL on failure. `options` may be NULL. */
void *tfpb_read_lone_field(tfpb_arena *scratch, const tfpb_field *field, const char *text,
                           const tfpb_text_read_options *options, tfpb_error *error);

/* A string field's value, which need not be UTF-8. NULL on failure. */
const char *tfpb_read_lone_string(tfpb_arena *scratch, const char *text, tfpb_error *error);

/* Fills in all but the number, from a number or a string as the writer spells them. */
bool tfpb_read_lone_unknown(tfpb_arena *scratch, const char *text, tfpb_unknown_field *field,
                            tfpb_error *error);

#endif
