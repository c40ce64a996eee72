/* The message inside a google.protobuf.Any. */
#ifndef TFPB_FORMAT_LEXICAL_PAYLOAD_H
#define TFPB_FORMAT_LEXICAL_PAYLOAD_H

#include "format/lexical/printer.h"
#include "format/lexical/scanner.h"

TFPB_INLINE const char *tfpb_any_url(const tfpb_type *any_type, const void *any) {
    return tfpb_load_string(tfpb_slot(any, &any_type->fields[0]));
}

TFPB_INLINE ProtobufCBinaryData *tfpb_any_bytes(const tfpb_type *any_type, const void *any) {
    return tfpb_slot(any, &any_type->fields[1]);
}

/* Whether text format can hold this type URL between brackets. */
bool tfpb_is_bracket_url(const char *url);

typedef char *tfpb_payload_printer(tfpb_printer *printer, char *out, const char *url,
                                   const tfpb_type *type, const void *payload, int depth);

/* Parses the payload of an Any that has `depth` levels left, and prints it. If its type is unknown
 * or its bytes are bad, that is an error or, given `declined`, sets that and prints nothing. */
char *tfpb_print_payload(tfpb_printer *printer, char *out, const tfpb_type *any_type,
                         const void *any, int depth, bool *declined, tfpb_payload_printer *print);

typedef const char *tfpb_payload_reader(tfpb_scanner *scanner, const char *next,
                                        const tfpb_type *type, void *payload, int depth,
                                        const char *url_position);

/* Reads the payload at `next` into an Any that has `depth` levels left and already holds its URL,
 * which was at `url_position`. */
const char *tfpb_scan_payload(tfpb_scanner *scanner, const char *next, const char *url_position,
                              const tfpb_type *any_type, void *any, int depth,
                              tfpb_payload_reader *read);

#endif
