/* What reading a model needs of the file system beyond standard C. */
#ifndef TFPB_TENSORFLOW_MODEL_FILES_H
#define TFPB_TENSORFLOW_MODEL_FILES_H

#include <tfpb/io.h>

/* Each is false for NULL. */
bool tfpb_is_file(const char *path);
bool tfpb_is_directory(const char *path);

/* The path of `name` in a directory, which is the current one if empty. NULL for a NULL
 * directory, and if the arena ran out. */
const char *tfpb_path_join(tfpb_arena *arena, const char *directory, const char *name);

/* What follows the last separator. */
const char *tfpb_path_name(const char *path);

/* Opens a regular file for reading, and stores its size. NULL on failure, which does not name it.
 */
FILE *tfpb_open_sized(const char *path, uint64_t *size, tfpb_error *error);

bool tfpb_seek(FILE *file, uint64_t offset);

#endif
