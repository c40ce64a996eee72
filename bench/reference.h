/* C++ protobuf as the judge of every side's results, and the source of text and JSON input. */
#ifndef BENCH_REFERENCE_H
#define BENCH_REFERENCE_H

#include "workload.h"

/* The message in another format, to release with span_free. Wire output is deterministic, so equal
 * messages give equal bytes. `.data` is NULL for bad input. */
span reference_convert(type_id type, span input, format from, format to);

/* The bytes in memory of a message's strings and lists of numbers, which any copy must move. */
typedef struct payload {
    size_t total;
    size_t top_lists; /* the part in the top message's own lists, which move again as they grow */
} payload;

payload reference_payload(const workload *work);

#endif
