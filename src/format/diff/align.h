/* Pairing the elements of two lists of messages by name. */
#ifndef TFPB_FORMAT_DIFF_ALIGN_H
#define TFPB_FORMAT_DIFF_ALIGN_H

#include "format/path/names.h"

#define TFPB_UNPAIRED UINT32_MAX

typedef struct tfpb_aligned {
    uint32_t partner; /* its index in the other list, or TFPB_UNPAIRED */
    bool has_moved;   /* as few pairs have it as will explain the order of the rest */
    bool is_unique;   /* neither list has its name twice */
} tfpb_aligned;

typedef struct tfpb_alignment {
    tfpb_aligned *left;
    tfpb_aligned *right;
} tfpb_alignment;

/* Elements that share a name are paired in order, but for the last `equal_tail` of each list, which
 * are known to be pairs. False if `scratch` ran out. */
bool tfpb_align(tfpb_arena *scratch, const tfpb_field *list, tfpb_naming naming, const void *left,
                const void *right, size_t equal_tail, tfpb_alignment *result);

#endif
