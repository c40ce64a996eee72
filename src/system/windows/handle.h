/* Between the C library's streams and errno, and the handles and errors of Windows. */
#ifndef TFPB_SYSTEM_WINDOWS_HANDLE_H
#define TFPB_SYSTEM_WINDOWS_HANDLE_H

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdbool.h>
#include <stdio.h>
#include <windows.h>

static inline HANDLE handle_of(FILE *file) {
    int descriptor = file ? _fileno(file) : -1;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the C library gives it as an integer
    return descriptor < 0 ? INVALID_HANDLE_VALUE : (HANDLE)_get_osfhandle(descriptor);
}

/* Gives `succeeded`, and if that is false, sets errno from the last error. */
static inline bool check_call(bool succeeded) {
    switch (succeeded ? ERROR_SUCCESS : GetLastError()) {
    case ERROR_SUCCESS:
        break;
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_DIRECTORY:
        errno = ENOENT;
        break;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        errno = EEXIST;
        break;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
    case ERROR_WRITE_PROTECT:
        errno = EACCES;
        break;
    case ERROR_DISK_FULL:
        errno = ENOSPC;
        break;
    case ERROR_FILENAME_EXCED_RANGE:
        errno = ENAMETOOLONG;
        break;
    default:
        errno = EIO;
    }
    return succeeded;
}

/* Takes what CreateFile has just given. The stream is binary. */
static inline FILE *stream_of(HANDLE handle, const char *mode) {
    if (!check_call(handle != INVALID_HANDLE_VALUE)) {
        return NULL;
    }
    int descriptor = _open_osfhandle((intptr_t)handle, _O_BINARY | _O_NOINHERIT);
    FILE *file = descriptor < 0 ? NULL : _fdopen(descriptor, mode);
    if (!file) {
        (void)(descriptor < 0 ? CloseHandle(handle) : _close(descriptor));
        errno = EMFILE;
    }
    return file;
}

/* As on other systems, a file that is open can still be written, renamed and removed. */
#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

#endif
