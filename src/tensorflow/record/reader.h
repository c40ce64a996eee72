/* For the readers that are built on a record reader. */
#ifndef TFPB_TENSORFLOW_RECORD_READER_H
#define TFPB_TENSORFLOW_RECORD_READER_H

#include <tfpb/record.h>

/* Each of these is about the record that the reader's last call gave. */

/* Puts the record's number and place before the error, whose offset was within it. False. */
bool tfpb_record_blame(tfpb_record_reader *reader, tfpb_error *error);

/* Makes it the next record again. */
void tfpb_record_unread(tfpb_record_reader *reader);

/* About how many bytes of the input it took, which is fewer than its size if that is compressed. */
uint64_t tfpb_record_stored_size(const tfpb_record_reader *reader);

#endif
