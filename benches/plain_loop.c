/* The floor for sandbox_cost.py: builds a program and runs it on each input, with no sandbox and no judge.
   Usage: plain_loop TIMES COMPILER PROGRAM INPUT... */
#define _GNU_SOURCE
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static void run(char **command, const char *input) {
    int output[2], status;
    char printed[4096];
    pid_t child;
    posix_spawn_file_actions_t files;
    if (pipe2(output, O_CLOEXEC)) exit(1);
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, 0, input, O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&files, output[1], 1);
    if (posix_spawn(&child, command[0], &files, NULL, command, environ)) exit(1);
    posix_spawn_file_actions_destroy(&files);
    close(output[1]);
    if (waitpid(child, &status, 0) < 0 || status != 0 || read(output[0], printed, sizeof printed) < 0) exit(1);
    close(output[0]);
}

int main(int count, char **arguments) {
    for (int times = atoi(arguments[1]); times > 0; times--) {
        run((char *[]){arguments[2], "-o", arguments[3], NULL}, "/dev/null");
        for (int input = 4; input < count; input++) run((char *[]){arguments[3], NULL}, arguments[input]);
    }
    return 0;
}
