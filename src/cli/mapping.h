/* Large input files, mapped into memory so that only the parts that are looked at are read. */
#ifndef CLI_MAPPING_H
#define CLI_MAPPING_H

#include <stdio.h>
#include <tfpb/arena.h>

/* All of the file at `path`, until `owner` is released. `.data` is NULL for a file that is better
 * read or cannot be mapped, and nothing is reported. If the file shrinks and a part that is gone is
 * looked at, the command stops there with an error. */
ProtobufCBinaryData mapping_open(const tfpb_arena *owner, FILE *file, const char *path);

/* Unmaps the files of one owner, or for NULL, all. */
void mapping_release(const tfpb_arena *owner);

/* Fails if any file had shrunk by the time that it was released. */
bool mapping_check(void);

#endif
