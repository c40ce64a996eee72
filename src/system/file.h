/* What the library needs of files beyond standard C. Paths are UTF-8 on Windows too. A function
 * that fails sets errno.
 *
 * The headers in this folder are all that differs between systems. posix/ and windows/ each
 * implement them. */
#ifndef TFPB_SYSTEM_FILE_H
#define TFPB_SYSTEM_FILE_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef enum tfpb_file_kind {
    TFPB_NO_FILE,
    TFPB_REGULAR_FILE,
    TFPB_FOLDER,
    TFPB_SPECIAL_FILE, /* a pipe or a device */
} tfpb_file_kind;

typedef struct tfpb_file_status {
    tfpb_file_kind kind;
    uint64_t size; /* of a regular file, and otherwise 0 */
    uint64_t device;
    uint64_t number;
} tfpb_file_status;

/* Links are followed. NULL is no file. */
tfpb_file_status tfpb_path_status(const char *path);
tfpb_file_status tfpb_stream_status(FILE *file);

static inline bool tfpb_is_same_file(tfpb_file_status a, tfpb_file_status b) {
    return a.kind != TFPB_NO_FILE && a.kind == b.kind && a.device == b.device &&
           a.number == b.number;
}

static inline bool tfpb_is_folder(const char *path) {
    return tfpb_path_status(path).kind == TFPB_FOLDER;
}

/* The first reads a file, and the second writes one that must not exist yet. Both streams are
 * binary, and other programs do not inherit them. */
FILE *tfpb_open_file(const char *path);
FILE *tfpb_create_file(const char *path);

void tfpb_create_folder(const char *path);
void tfpb_remove_file(const char *path);

/* Ends the translation of line ends, where there is any, and gives the stream. It may be NULL. */
FILE *tfpb_as_binary(FILE *file);

/* -1 for a stream that cannot seek. */
int64_t tfpb_tell(FILE *file);
bool tfpb_seek(FILE *file, uint64_t offset);

/* How many bytes a pipe is known to hold. */
size_t tfpb_bytes_waiting(FILE *file);

#endif
