#include "support/memory_stream.h"

#include <errno.h>
#include <string.h>

static ptrdiff_t read_source(void *context, void *buffer, size_t size) {
    memory_source *source = context;
    size = size < source->left ? size : source->left;
    if (source->most_at_once > 0 && size > source->most_at_once) {
        size = source->most_at_once;
    }
    if (size > 0) {
        memcpy(buffer, source->next, size);
        source->next += size;
        source->left -= size;
    }
    return (ptrdiff_t)size;
}

static ptrdiff_t read_source_or_fail(void *context, void *buffer, size_t size) {
    if (((memory_source *)context)->left == 0) {
        errno = EIO;
        return -1;
    }
    return read_source(context, buffer, size);
}

static bool write_sink(void *context, const void *data, size_t size) {
    memory_sink *sink = context;
    if (size > sink->capacity - sink->size) {
        errno = ENOSPC;
        return false;
    }
    if (size > 0) {
        memcpy(sink->data + sink->size, data, size);
        sink->size += size;
    }
    return true;
}

tfpb_input memory_source_input(memory_source *source) {
    return (tfpb_input){read_source, source};
}

tfpb_input memory_source_failing_input(memory_source *source) {
    return (tfpb_input){read_source_or_fail, source};
}

tfpb_output memory_sink_output(memory_sink *sink) {
    return (tfpb_output){write_sink, sink};
}
