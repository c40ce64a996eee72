/* The manifest has the functions that end in A take UTF-8. */
#include "system/tree.h"

#include <string.h>

#include "system/windows/handle.h"

bool resolve_path(const char *path, char resolved[LONGEST_PATH]) {
    HANDLE file =
        CreateFileA(path, 0, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (!check_call(file != INVALID_HANDLE_VALUE)) {
        return false;
    }
    char found[LONGEST_PATH];
    DWORD length = GetFinalPathNameByHandleA(file, found, sizeof found, 0);
    bool is_found = check_call(length > 0 && length < sizeof found);
    CloseHandle(file);
    /* It is \\?\C:\a or \\?\UNC\server\a, which other programs know as C:\a and \\server\a. */
    if (is_found) {
        bool is_remote = strncmp(found, "\\\\?\\UNC\\", 8) == 0;
        snprintf(resolved, LONGEST_PATH, "%s%s", is_remote ? "\\" : "",
                 found + (is_remote ? 7 : 4));
    }
    return is_found;
}

bool is_link(const char *path) {
    DWORD attributes = GetFileAttributesA(path);
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_REPARSE_POINT;
}

/* Another name each time, which no other running process would choose. */
static void name_uniquely(char name[LONGEST_PATH], const char *start, const char *end) {
    static unsigned count;
    snprintf(name, LONGEST_PATH, "%s%s.%lx-%x", start, end, GetCurrentProcessId(), count++);
}

bool create_temporary_folder(char path[LONGEST_PATH]) {
    char parent[MAX_PATH + 1] = "";
    GetTempPathA(sizeof parent, parent);
    bool is_made;
    do {
        name_uniquely(path, parent, "tfpb");
        is_made = check_call(CreateDirectoryA(path, NULL));
    } while (!is_made && errno == EEXIST);
    return is_made;
}

void remove_folder(const char *path) {
    RemoveDirectoryA(path);
}

FILE *create_replacement(const char *path, char replacement[LONGEST_PATH]) {
    enum {
        WRITABLE = 2,
        LARGEST_PERMISSIONS = 1 << 17,
    };
    if (_access(path, WRITABLE) != 0 && errno != ENOENT) {
        return NULL;
    }
    DWORD permissions[LARGEST_PERMISSIONS / sizeof(DWORD)];
    DWORD size;
    bool has_permissions =
        GetFileSecurityA(path, DACL_SECURITY_INFORMATION, permissions, sizeof permissions, &size);
    SECURITY_ATTRIBUTES security = {sizeof security, has_permissions ? permissions : NULL, FALSE};
    FILE *file;
    do {
        name_uniquely(replacement, path, "");
        file = stream_of(
            CreateFileA(replacement, GENERIC_WRITE, SHARE_ALL, &security, CREATE_NEW, 0, NULL),
            "wb");
    } while (!file && errno == EEXIST);
    return file;
}

bool commit_replacement(const char *replacement, const char *path) {
    return check_call(MoveFileExA(replacement, path, MOVEFILE_REPLACE_EXISTING));
}

void discard_replacement(const char *replacement) {
    DeleteFileA(replacement);
}
