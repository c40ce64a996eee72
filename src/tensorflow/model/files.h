/* Finding and opening a model's files. */
#ifndef TFPB_TENSORFLOW_MODEL_FILES_H
#define TFPB_TENSORFLOW_MODEL_FILES_H

#include <tfpb/io.h>

#include "system/file.h"
#include "system/path.h"

/* False for NULL. */
bool tfpb_is_file(const char *path);

/* The path of `name` in a directory, which is the current one if empty. NULL for a NULL
 * directory, and if the arena ran out. */
const char *tfpb_path_join(tfpb_arena *arena, const char *directory, const char *name);

/* Opens a regular file for reading, and stores its size. NULL on failure, which does not name it.
 */
FILE *tfpb_open_sized(const char *path, uint64_t *size, tfpb_error *error);

#endif
