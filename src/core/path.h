/* Naming the field at fault, such as `node[3].attr["T"].s`, while a failed walk unwinds. */
#ifndef TFPB_CORE_PATH_H
#define TFPB_CORE_PATH_H

#include <tfpb/internal/storage.h>

/* For a list as a whole. */
#define TFPB_NO_INDEX SIZE_MAX

/* Puts a field before error->path: with `index` if it is a list, and with the key of the entry at
 * `entry` if it is a map and that is not NULL. An entry's own fields have no name in a path, and
 * one that is full keeps its innermost part. */
TFPB_COLD void tfpb_path_prepend(tfpb_error *error, const tfpb_field *field, size_t index,
                                 const void *entry);

/* Ends the unwinding: puts the path, if there is one, before the message. Returns false. */
TFPB_COLD bool tfpb_path_finish(tfpb_error *error);

#endif
