/* Following a path to the place that it names. */
#ifndef TFPB_FORMAT_PATH_PLACE_H
#define TFPB_FORMAT_PATH_PLACE_H

#include "format/path/step.h"

typedef enum tfpb_purpose {
    TFPB_TO_READ, /* each element and entry must be there */
    TFPB_TO_PLAN, /* any entry may be missing, and the last element if it can be appended */
    TFPB_TO_EDIT, /* the same, and the messages on the way are made in `arena` */
} tfpb_purpose;

bool tfpb_locate(tfpb_arena *arena, tfpb_arena *scratch, const tfpb_type *type, const void *message,
                 const char *path, tfpb_purpose purpose, tfpb_place *place, tfpb_error *error);

#endif
