/* What the JSON reader shares with the part that reads the well-known types. `depth` is the number
 * of levels that `message` has left. */
#ifndef TFPB_FORMAT_JSON_READ_H
#define TFPB_FORMAT_JSON_READ_H

#include "format/json/scan.h"

/* A field's value, array or object. */
const char *tfpb_json_read_field(tfpb_json_scanner *scanner, const char *next,
                                 const tfpb_field *field, void *message, int depth);

/* An ordinary message, from its opening brace. `url` is where the value of a payload's "@type" is,
 * and otherwise NULL. */
const char *tfpb_json_read_members(tfpb_json_scanner *scanner, const char *open,
                                   const tfpb_type *type, void *message, int depth,
                                   const char *url);

/* Passes over or refuses the value of a member, at `at`, that is no field of `type`. */
const char *tfpb_json_read_other(tfpb_json_scanner *scanner, const char *at, tfpb_span name,
                                 const char *next, const tfpb_type *type, int depth,
                                 const char *url);

const char *tfpb_json_read_well_known(tfpb_json_scanner *scanner, const char *next,
                                      const tfpb_type *type, void *message, int depth);

#endif
