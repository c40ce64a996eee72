#include "tensorflow/record/source.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <tfpb/record.h>

#include "system/file.h"

static ptrdiff_t read_memory(void *context, void *buffer, size_t size) {
    ProtobufCBinaryData *rest = context;
    if (!rest) {
        errno = EINVAL;
        return -1;
    }
    size = size < rest->len ? size : rest->len;
    if (size > 0) {
        memcpy(buffer, rest->data, size);
        *rest = (ProtobufCBinaryData){rest->len - size, rest->data + size};
    }
    return (ptrdiff_t)size;
}

tfpb_input tfpb_memory_input(ProtobufCBinaryData *rest) {
    return (tfpb_input){read_memory, rest};
}

tfpb_source tfpb_source_of(tfpb_input input) {
    FILE *file = tfpb_input_file(input);
    return (tfpb_source){.input = input, .file = file, .start = file ? tfpb_tell(file) : -1};
}

size_t tfpb_source_read(tfpb_source *source, uint8_t *buffer, size_t size, size_t needed,
                        tfpb_error *error) {
    if (source->file && feof(source->file)) {
        clearerr(source->file);
        /* Some C libraries look for more only after a seek. */
        if (tfpb_source_can_seek(source)) {
            tfpb_seek(source->file, (uint64_t)source->start + source->total);
        }
    }
    /* fread waits for all that it is asked for. */
    if (source->file && !tfpb_source_can_seek(source)) {
        size_t waiting = tfpb_bytes_waiting(source->file);
        size_t certain = waiting > needed ? waiting : needed;
        size = certain < size ? certain : size;
    }
    errno = 0;
    ptrdiff_t count = source->input.read(source->input.context, buffer, size);
    if (count > 0 && (size_t)count <= size) {
        source->total += (size_t)count;
        return (size_t)count;
    }
    if (count == 0) {
        tfpb_error_set(error, TFPB_END, "no more records");
    } else {
        tfpb_error_set(error, TFPB_ERROR_IO, "cannot read: %s", strerror(errno ? errno : EIO));
    }
    return 0;
}

bool tfpb_source_seek(tfpb_source *source, uint64_t offset, tfpb_error *error) {
    if (!tfpb_source_can_seek(source)) {
        return tfpb_error_set(error, TFPB_ERROR_IO, "cannot seek back in a pipe or a callback");
    }
    errno = EINVAL;
    if (offset > (uint64_t)(INT64_MAX - source->start) ||
        !tfpb_seek(source->file, (uint64_t)source->start + offset)) {
        return tfpb_error_set(error, TFPB_ERROR_IO, "cannot seek to byte %" PRIu64 ": %s", offset,
                              strerror(errno));
    }
    source->total = offset;
    return true;
}
