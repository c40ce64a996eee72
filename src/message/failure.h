/* What keeps one message from being written. These are visitors; see message/visit.h. */
#ifndef TFPB_MESSAGE_FAILURE_H
#define TFPB_MESSAGE_FAILURE_H

#include <tfpb/internal/storage.h>

/* Its mark and its required fields. */
bool tfpb_check_parts(const tfpb_type *type, const void *message, tfpb_error *error);

/* Those, and that its strings are UTF-8 where they must be. */
bool tfpb_check_parts_and_strings(const tfpb_type *type, const void *message, tfpb_error *error);

#define TFPB_MISSING_REASON "%s lacks its required field \"%s\""

/* The first of the fields with these required bits, of which there is one. */
const tfpb_field *tfpb_first_required(const tfpb_type *type, uint64_t bits);

#endif
