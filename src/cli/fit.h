/* How well binary data fits a message type. Binary does not name its type, and the wrong one often
 * parses, so this is the only evidence there is. */
#ifndef CLI_FIT_H
#define CLI_FIT_H

#include <tfpb/tfpb.h>

/* Counts of fields, at every depth. A run of one scalar field counts once. */
typedef struct fit {
    size_t known;
    size_t unknown;  /* what a newer schema could explain */
    size_t clashing; /* what it could not: a known number in another encoding, or no field at all */
    size_t stray_bytes; /* in fields of those two kinds */
} fit;

/* It looks only at the first few kilobytes, and allocates nothing. */
fit measure_fit(const tfpb_type *type, ProtobufCBinaryData bytes);

/* Whether the data could be of this type, perhaps from a newer TensorFlow. */
bool fit_is_good(fit measured);

/* Whether `other` is good, and explains much more than `given`. */
bool fit_is_far_better(fit other, fit given);

/* For such an `other`, whether not even a newer schema could account for `given`. */
bool fit_rules_out(fit other, fit given);

#endif
