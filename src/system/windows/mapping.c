#include "system/mapping.h"

#include "system/windows/handle.h"

void *map_file(FILE *file, size_t size) {
    HANDLE mapping = CreateFileMappingW(handle_of(file), NULL, PAGE_READONLY, 0, 0, NULL);
    if (!mapping) {
        return NULL;
    }
    void *data = MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, size);
    CloseHandle(mapping);
    return data;
}

void unmap_file(void *data, size_t size) {
    (void)size;
    UnmapViewOfFile(data);
}

/* Windows lets no mapped file shrink. */
void handle_lost_pages(const loss_handler *handler) {
    (void)handler;
}
