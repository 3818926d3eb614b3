/* Stands in for gcc.exe under Wine: leaves its folder and arguments in a file beside itself, and waits
   for under_wine.py to run the cross compiler on them. */
#include <stdio.h>
#include <windows.h>

static const char *beside(const char *ending) {
    static char paths[4][2 * MAX_PATH];
    static int next;
    char *path = paths[next++ % 4];
    GetModuleFileNameA(NULL, path, MAX_PATH);
    return strcat(path, ending);
}

int main(int count, char **arguments) {
    char folder[MAX_PATH];
    GetCurrentDirectoryA(MAX_PATH, folder);
    FILE *request = fopen(beside(".draft"), "wb");
    fprintf(request, "%s\n", folder);
    for (int i = 1; i < count; i++) fprintf(request, "%s\n", arguments[i]);
    fclose(request);
    MoveFileA(beside(".draft"), beside(".request"));

    FILE *reply;
    for (int waits = 0; !(reply = fopen(beside(".reply"), "rb")); waits++) {
        if (waits > 1200) return 99;
        Sleep(50);
    }
    int status = fgetc(reply);
    for (int byte; (byte = fgetc(reply)) != EOF;) fputc(byte, stderr);
    fclose(reply);
    DeleteFileA(beside(".reply"));
    return status;
}
