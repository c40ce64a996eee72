/* What a file seems to be, by its first bytes. Nothing is read by guess. */
#ifndef CLI_SNIFF_H
#define CLI_SNIFF_H

#include "cli/shared_options.h"

/* For a file that is no message at all, words to follow "this is". Otherwise NULL. */
const char *sniff_container(tfpb_arena *arena, ProtobufCBinaryData bytes);

/* The format that it looks like, or `expected` if nothing speaks against that. */
file_format sniff_format(ProtobufCBinaryData bytes, file_format expected);

#endif
