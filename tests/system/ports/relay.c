/* A program for wine, in which it stands for the Linux program whose name it is given, such as
 * protoc.exe. It passes on its arguments, with Windows' paths made Linux's, and its streams. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include "system/path.h"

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
    /* The drive Z: is the root. */
    const char *root = strstr(converted, "/z:/");
    char *whole = malloc(4 * (size_t)MAX_PATH);
    sprintf(whole, "%.*s%s", (int)(path - argument), argument, root ? root + 3 : converted);
    return whole;
}

int main(int argc, char **argv) {
    argv[0] = strtok((char *)tfpb_path_name(argv[0]), ".");
    for (int i = 1; i < argc; i++) {
        argv[i] = for_linux(argv[i]);
    }
    return ((spawner *)function_of("ntdll", "__wine_unix_spawnvp"))(argv, TRUE);
}
