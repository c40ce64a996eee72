/* TensorBoard's logs: writing scalars, histograms and text, and reading scalars back.
 *
 * A log or a reader lives in the arena that it was made with. Errors may be NULL, and a NULL log,
 * reader or tag is a TFPB_ERROR_ARGUMENT. */
#ifndef TFPB_TENSORBOARD_H
#define TFPB_TENSORBOARD_H

#include <tfpb/record.h>

TFPB_BEGIN_DECLS

typedef struct tfpb_log tfpb_log;

/* Starts a new event file in `folder`, which is one run to TensorBoard. It makes the folder and its
 * parents if need be, and never replaces a file. NULL on failure. End with tfpb_log_close. */
TFPB_MUST_USE tfpb_log *tfpb_log_open(tfpb_arena *arena, const char *folder, tfpb_error *error);

/* The event file's path, which is the log's. NULL for NULL. */
const char *tfpb_log_path(const tfpb_log *log);

/* Each of these writes one event with the current time, and flushes it, so that TensorBoard shows
 * it and a crash does not lose it. They fail with TFPB_ERROR_UTF8 for a tag that is not UTF-8, and
 * with TFPB_ERROR_IO. tfpb_log_close gives the first failure again, so one check there will do. */
bool tfpb_log_scalar(tfpb_log *log, const char *tag, int64_t step, float value, tfpb_error *error);

/* Counts the values in 30 buckets of equal width. One that is not finite is a TFPB_ERROR_ARGUMENT.
 * `values` may be NULL only where count is 0. */
bool tfpb_log_histogram(tfpb_log *log, const char *tag, int64_t step, const float *values,
                        size_t count, tfpb_error *error);

/* TensorBoard shows the text as Markdown. */
bool tfpb_log_text(tfpb_log *log, const char *tag, int64_t step, const char *text,
                   tfpb_error *error);

/* Closes the file. False, with the first cause, if any event was lost. Later writes fail, and a
 * second close gives the same answer. */
TFPB_MUST_USE bool tfpb_log_close(tfpb_log *log, tfpb_error *error);

typedef struct tfpb_scalar {
    const char *tag;   /* lasts as long as the reader's arena */
    size_t tag_number; /* the same for the same tag; tags of any kind are numbered from 0 */
    int64_t step;
    double wall_time; /* seconds since 1970 */
    double value;
    TFPB_SPARE(2);
} tfpb_scalar;

/* It remembers which tags are scalars, since a log may say so only once. Use one for each run. */
typedef struct tfpb_scalar_reader tfpb_scalar_reader;

/* NULL on failure. */
TFPB_MUST_USE tfpb_scalar_reader *tfpb_scalar_reader_new(tfpb_arena *arena, tfpb_error *error);

/* The next scalar in `events`, in either of the forms that TensorFlow 1 and 2 write. It is the
 * reader's, and lasts until its next call. Once one file has ended, go on with the run's next.
 *
 * NULL as for tfpb_record_read_message. A scalar's tensor that is not one real number is a
 * TFPB_ERROR_TYPE, and more than a million different tags, or 16 MiB of them, TFPB_ERROR_SIZE.
 * tfpb_record_keep_going goes past such an event. */
TFPB_MUST_USE const tfpb_scalar *tfpb_scalar_read(tfpb_scalar_reader *reader,
                                                  tfpb_record_reader *events, tfpb_error *error);

TFPB_END_DECLS

#endif
