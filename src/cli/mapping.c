#include "cli/mapping.h"

#include <stdlib.h>
#include <string.h>

#include "cli/console.h"
#include "cli/destination.h"
#include "system/file.h"
#include "system/mapping.h"

/* A smaller file is read faster than it is mapped. */
enum {
    SMALLEST_SIZE = 256 << 10
};

typedef struct mapping {
    struct mapping *next;
    const tfpb_arena *owner;
    ProtobufCBinaryData bytes;
    tfpb_file_status status;
    char path[];
} mapping;

static mapping *volatile mappings;
static bool has_shrunk;

static bool is_mapped(const void *address) {
    const mapping *each = mappings;
    while (each && (uintptr_t)address - (uintptr_t)each->bytes.data >= each->bytes.len) {
        each = each->next;
    }
    return each != NULL;
}

static const loss_handler stop_with_error = {is_mapped, destination_abandon,
                                             "tfpb: " INPUT_SHRANK "\n", STATUS_ERROR};

ProtobufCBinaryData mapping_open(const tfpb_arena *owner, FILE *file, const char *path) {
    tfpb_file_status status = tfpb_stream_status(file);
    size_t size = (size_t)status.size;
    if (size < SMALLEST_SIZE || size != status.size || tfpb_tell(file) != 0) {
        return (ProtobufCBinaryData){0};
    }
    mapping *added = malloc(sizeof *added + strlen(path) + 1);
    void *data = added ? map_file(file, size) : NULL;
    if (!data) {
        free(added);
        return (ProtobufCBinaryData){0};
    }
    *added = (mapping){mappings, owner, {size, data}, status};
    memcpy(added->path, path, strlen(path) + 1);
    mappings = added;
    handle_lost_pages(&stop_with_error);
    return added->bytes;
}

/* What was cut from the last page that is left has read as zeros, with no signal. */
static bool is_shorter_now(const mapping *file) {
    tfpb_file_status now =
        strcmp(file->path, "-") == 0 ? tfpb_stream_status(stdin) : tfpb_path_status(file->path);
    return tfpb_is_same_file(now, file->status) && now.size < file->status.size;
}

void mapping_release(const tfpb_arena *owner) {
    for (mapping *volatile *link = &mappings; *link;) {
        mapping *each = *link;
        if (owner && each->owner != owner) {
            link = &each->next;
            continue;
        }
        has_shrunk = has_shrunk || is_shorter_now(each);
        *link = each->next;
        unmap_file(each->bytes.data, each->bytes.len);
        free(each);
    }
}

bool mapping_check(void) {
    return !has_shrunk || fail(INPUT_SHRANK);
}
