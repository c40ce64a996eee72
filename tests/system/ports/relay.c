/* A program for wine, in which it stands for the Linux program whose name it is given, such as
 * protoc.exe. It passes on its arguments, with Windows' paths made Linux's, and its streams. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include "system/path.h"

enum {
    MOST_ARGUMENTS = 256
};

typedef NTSTATUS WINAPI spawner(char *const *arguments, int waits);
typedef char *converter(const wchar_t *path);

static void *function_of(const char *library, const char *name) {
    return (void *)GetProcAddress(GetModuleHandleA(library), name);
}

static char *for_linux(char *argument) {
    char *path = strstr(argument, ":\\");
    if (!path) {
        return argument;
    }
    path--;
    wchar_t wide[MAX_PATH];
    MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, MAX_PATH);
    const char *converted = ((converter *)function_of("kernel32", "wine_get_unix_file_name"))(wide);
    char *whole = malloc(4 * (size_t)MAX_PATH);
    /* To protoc, the colon of dosdevices/c: would separate two folders. */
    const char *drive = strstr(converted, "dosdevices/c:");
    sprintf(whole, "%.*s%.*s%s%s", (int)(path - argument), argument,
            drive ? (int)(drive - converted) : 0, converted, drive ? "drive_c" : "",
            drive ? drive + strlen("dosdevices/c:") : converted);
    return whole;
}

/* wine passes on only standard input and output, so sh opens the file of standard error. */
int main(int argc, char **argv) {
    char errors[MAX_PATH];
    bool has_name =
        GetFinalPathNameByHandleA(GetStdHandle(STD_ERROR_HANDLE), errors, sizeof errors, 0);
    char *arguments[MOST_ARGUMENTS] = {"sh", "-c",
                                       has_name ? "exec \"$@\" 2>\"$0\"" : "exec \"$@\"",
                                       has_name ? for_linux(errors + strlen("\\\\?\\")) : "sh",
                                       strtok((char *)tfpb_path_name(argv[0]), ".")};
    for (int i = 1; i < argc && 5 + i < MOST_ARGUMENTS; i++) {
        arguments[4 + i] = for_linux(argv[i]);
    }
    return ((spawner *)function_of("ntdll", "__wine_unix_spawnvp"))(arguments, TRUE);
}
