#include "system/file.h"

#include <stdlib.h>

#include "system/windows/handle.h"

/* For free to release. A path that is not UTF-8 is taken to be in the program's code page, as the
 * arguments of main are. */
static wchar_t *widen(const char *path) {
    bool is_utf8 = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, NULL, 0) > 0;
    size_t capacity = strlen(path) + 1;
    wchar_t *wide = calloc(capacity, sizeof *wide);
    if (wide) {
        MultiByteToWideChar(is_utf8 ? CP_UTF8 : CP_ACP, 0, path, -1, wide, (int)capacity);
    }
    return wide;
}

static HANDLE open_handle(const char *path, DWORD access, DWORD disposition, DWORD flags) {
    wchar_t *wide = widen(path);
    HANDLE handle = CreateFileW(wide, access, SHARE_ALL, NULL, disposition, flags, NULL);
    DWORD cause = wide ? GetLastError() : ERROR_OUTOFMEMORY;
    free(wide);
    SetLastError(cause);
    return handle;
}

static tfpb_file_status status_of(HANDLE handle) {
    if (!check_call(handle != INVALID_HANDLE_VALUE)) {
        return (tfpb_file_status){0};
    }
    BY_HANDLE_FILE_INFORMATION found;
    if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, &found)) {
        return (tfpb_file_status){.kind = TFPB_SPECIAL_FILE};
    }
    bool is_folder = found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    return (tfpb_file_status){
        .kind = is_folder ? TFPB_FOLDER : TFPB_REGULAR_FILE,
        .size = is_folder ? 0 : (uint64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow,
        .device = found.dwVolumeSerialNumber,
        .number = (uint64_t)found.nFileIndexHigh << 32 | found.nFileIndexLow};
}

tfpb_file_status tfpb_path_status(const char *path) {
    HANDLE handle = open_handle(path ? path : "", 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    tfpb_file_status status = status_of(handle);
    if (handle != INVALID_HANDLE_VALUE) {
        CloseHandle(handle);
    }
    return status;
}

tfpb_file_status tfpb_stream_status(FILE *file) {
    return status_of(handle_of(file));
}

FILE *tfpb_open_file(const char *path) {
    FILE *file = stream_of(open_handle(path, GENERIC_READ, OPEN_EXISTING, 0), "rb");
    int cause = errno;
    errno = !file && tfpb_is_folder(path) ? EISDIR : cause;
    return file;
}

FILE *tfpb_create_file(const char *path) {
    return stream_of(open_handle(path, GENERIC_WRITE, CREATE_NEW, 0), "wb");
}

void tfpb_create_folder(const char *path) {
    wchar_t *wide = widen(path);
    CreateDirectoryW(wide, NULL);
    free(wide);
}

void tfpb_remove_file(const char *path) {
    wchar_t *wide = widen(path);
    DeleteFileW(wide);
    free(wide);
}

FILE *tfpb_as_binary(FILE *file) {
    if (file && _fileno(file) >= 0) {
        _setmode(_fileno(file), _O_BINARY);
    }
    return file;
}

/* The C library gives a position in a pipe too. */
int64_t tfpb_tell(FILE *file) {
    return GetFileType(handle_of(file)) == FILE_TYPE_DISK ? _ftelli64(file) : -1;
}

bool tfpb_seek(FILE *file, uint64_t offset) {
    errno = EINVAL;
    return offset <= INT64_MAX && _fseeki64(file, (int64_t)offset, SEEK_SET) == 0;
}

size_t tfpb_bytes_waiting(FILE *file) {
    DWORD count;
    return PeekNamedPipe(handle_of(file), NULL, 0, NULL, &count, NULL) ? count : 0;
}
