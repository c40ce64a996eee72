/* Reading and changing one field through its table entry. The typed accessors wrap these.
 *
 * A NULL field, a NULL message and a message that the field does not belong to are all safe:
 * readers give the default, and the others return false or NULL. A call that fails to store
 * something changes no field, and marks the message (see tfpb/failure.h). Setters copy what they
 * are given and free nothing. Getters return pointers that the message still holds. */
#ifndef TFPB_FIELD_H
#define TFPB_FIELD_H

#include <tfpb/type.h>
#include <tfpb/value.h>

TFPB_BEGIN_DECLS

/* Whether the field would be written: it is present or, without presence, not zero or empty. */
bool tfpb_has(const void *message, const tfpb_field *field);

/* The value of a singular field, or its default if unset. A string, a message and the data of
 * bytes are never NULL. All zero for a list, a map or a NULL field. */
tfpb_value tfpb_get(const void *message, const tfpb_field *field);

/* Sets a singular field, and its oneof's case. Numbers need no arena. A NULL string is empty,
 * unless the arena has run out. Fails if the arena runs out, for a value that the field cannot hold
 * exactly, and for a message that tfpb_clone refuses. */
bool tfpb_set(tfpb_arena *arena, void *message, const tfpb_field *field, tfpb_value value);

/* The message in a singular field, made empty first if the field is unset. NULL on failure. */
void *tfpb_mut(tfpb_arena *arena, void *message, const tfpb_field *field);

/* Merges `source` into the message in a singular field. Fails as tfpb_set does. */
bool tfpb_merge_field(tfpb_arena *arena, void *message, const tfpb_field *field,
                      const void *source);

/* Clears a singular field and returns what it held, which stays where it was allocated. An unset
 * message gives NULL; any other unset field gives its default, which must not be written to. */
tfpb_value tfpb_take(void *message, const tfpb_field *field);

/* Unsets a field of any form. Does nothing to a oneof that holds another member. */
void tfpb_clear_field(void *message, const tfpb_field *field);

/* The member that is set, or its name. NULL if none is. */
const tfpb_field *tfpb_which_oneof(const void *message, const tfpb_oneof *oneof);
const char *tfpb_oneof_case_name(const void *message, const tfpb_oneof *oneof);

/* Unsets whichever member is set. */
void tfpb_clear_oneof(void *message, const tfpb_oneof *oneof);

/* The first set field after `previous` (NULL to start), by number. NULL after the last. */
const tfpb_field *tfpb_next_set_field(const tfpb_type *type, const void *message,
                                      const tfpb_field *previous);

TFPB_END_DECLS

#endif
