/* What a file's name and its first bytes say, before any schema is tried. */
#ifndef TFPB_TENSORFLOW_DETECT_SIGNS_H
#define TFPB_TENSORFLOW_DETECT_SIGNS_H

#include <tfpb/detect.h>

/* The type that TensorFlow stores under such a name, or NULL. */
const tfpb_type *tfpb_type_of_name(const char *path);

/* Whether the content starts without the control characters that tags and lengths mostly are. */
bool tfpb_is_printable(ProtobufCBinaryData content);

/* What follows any byte order mark, white space and comments. */
ProtobufCBinaryData tfpb_skip_preamble(ProtobufCBinaryData content);

/* Text or JSON, by the first token, or else unknown. */
tfpb_format tfpb_format_of_text(ProtobufCBinaryData content);

/* For a file that is not one message: stores its format and returns words to follow "this is".
 * Otherwise NULL. */
const char *tfpb_describe_container(tfpb_arena *scratch, const char *path,
                                    ProtobufCBinaryData content, tfpb_format *format);

#endif
