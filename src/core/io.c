#include "core/io.h"

#include <errno.h>

#include "core/checks.h"
#include "system/file.h"

enum {
    FIRST_CAPACITY = 1024,
    GROWTH = 4,
};

static ptrdiff_t read_from_file(void *file, void *buffer, size_t size) {
    if (!file) {
        errno = EBADF;
        return -1;
    }
    size_t count = fread(buffer, 1, size, file);
    return count == 0 && ferror(file) ? -1 : (ptrdiff_t)count;
}

static bool write_to_file(void *file, const void *data, size_t size) {
    if (!file) {
        errno = EBADF;
        return false;
    }
    return fwrite(data, 1, size, file) == size;
}

tfpb_input tfpb_file_input(FILE *file) {
    return (tfpb_input){read_from_file, tfpb_as_binary(file)};
}

tfpb_output tfpb_file_output(FILE *file) {
    return (tfpb_output){write_to_file, tfpb_as_binary(file)};
}

FILE *tfpb_input_file(tfpb_input input) {
    return input.read == read_from_file ? input.context : NULL;
}

FILE *tfpb_output_file(tfpb_output output) {
    return output.write == write_to_file ? output.context : NULL;
}

static bool fail_with_errno(tfpb_error *error, const char *action) {
    if (errno == 0) {
        return tfpb_error_set(error, TFPB_ERROR_IO, "cannot %s", action);
    }
    return tfpb_error_set(error, TFPB_ERROR_IO, "cannot %s: %s", action, strerror(errno));
}

bool tfpb_input_read(tfpb_input input, void *buffer, size_t size, size_t *count,
                     tfpb_error *error) {
    for (*count = 0; *count < size;) {
        errno = 0;
        size_t wanted = size - *count;
        ptrdiff_t got =
            input.read ? input.read(input.context, (char *)buffer + *count, wanted) : -1;
        if (got == 0) {
            break;
        }
        if (got < 0 || (size_t)got > wanted) {
            return fail_with_errno(error, "read");
        }
        *count += (size_t)got;
    }
    return tfpb_error_clear(error);
}

bool tfpb_output_write(tfpb_output output, const void *data, size_t size, tfpb_error *error) {
    errno = 0;
    if (!output.write || (size > 0 && !output.write(output.context, data, size))) {
        return fail_with_errno(error, "write");
    }
    return tfpb_error_clear(error);
}

static size_t smallest(size_t a, size_t b, size_t c) {
    size_t least = a < b ? a : b;
    return least < c ? least : c;
}

ProtobufCBinaryData tfpb_input_read_up_to(tfpb_arena *arena, tfpb_input input, size_t most,
                                          size_t expected, tfpb_error *error) {
    static const ProtobufCBinaryData failed = {0, NULL};
    ProtobufCBinaryData bytes = {0, NULL};
    /* One byte more than expected shows the end without a second buffer. */
    size_t wanted = expected > FIRST_CAPACITY ? expected + 1 : FIRST_CAPACITY;
    for (;;) {
        size_t allowance = tfpb_arena_allowance(arena);
        size_t capacity = smallest(wanted, most, allowance > bytes.len + 1 ? allowance - 1 : most);
        uint8_t *data = tfpb_allocate(arena, capacity + 1);
        if (!data) {
            tfpb_fail(error, TFPB_ERROR_MEMORY);
            return failed;
        }
        if (bytes.data) {
            memcpy(data, bytes.data, bytes.len);
            tfpb_arena_release(arena, bytes.data, bytes.len + 1);
        }
        size_t count;
        if (!tfpb_input_read(input, data + bytes.len, capacity - bytes.len, &count, error)) {
            return failed;
        }
        bytes = (ProtobufCBinaryData){bytes.len + count, data};
        if (bytes.len < capacity || bytes.len == most) {
            data[bytes.len] = '\0';
            return bytes;
        }
        wanted = capacity < most / GROWTH ? capacity * GROWTH : most;
    }
}

/* What is left of a regular file, or 0 for any other input. */
static uint64_t expected_size(tfpb_input input) {
    FILE *file = tfpb_input_file(input);
    uint64_t size = tfpb_stream_status(file).size;
    uint64_t position = size ? (uint64_t)tfpb_tell(file) : 0;
    return position < size ? size - position : 0;
}

ProtobufCBinaryData tfpb_input_read_all(tfpb_arena *arena, tfpb_input input, tfpb_error *error) {
    if (!arena) {
        tfpb_fail(error, TFPB_ERROR_MEMORY);
        return (ProtobufCBinaryData){0, NULL};
    }
    uint64_t expected = expected_size(input);
    if (expected <= TFPB_MAX_SIZE) {
        ProtobufCBinaryData bytes =
            tfpb_input_read_up_to(arena, input, TFPB_MAX_SIZE + 1, (size_t)expected, error);
        if (bytes.len <= TFPB_MAX_SIZE) {
            return bytes;
        }
    }
    tfpb_error_set(error, TFPB_ERROR_SIZE, "the input is larger than the limit of 2 GiB - 1");
    return (ProtobufCBinaryData){0, NULL};
}

ProtobufCBinaryData tfpb_read_file(tfpb_arena *arena, const char *path, tfpb_error *error) {
    ProtobufCBinaryData bytes = {0, NULL};
    if (!path) {
        tfpb_error_set(error, TFPB_ERROR_ARGUMENT, "the path is NULL");
        return bytes;
    }
    FILE *file = tfpb_open_file(path);
    if (!file) {
        tfpb_error_set(error, errno == ENOENT ? TFPB_ERROR_NOT_FOUND : TFPB_ERROR_IO, "%s",
                       strerror(errno));
    } else {
        bytes = tfpb_input_read_all(arena, tfpb_file_input(file), error);
        fclose(file);
    }
    if (!bytes.data) {
        tfpb_error_prefix(error, "%s: ", path);
    }
    return bytes;
}
