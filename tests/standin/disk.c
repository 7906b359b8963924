/* Preloaded into a process, this stands between it and each flush of a file. See disk.py. */

#define _GNU_SOURCE
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static long must(long result) {
    if (result < 0) {
        perror("disk.c");
        abort();
    }
    return result;
}

/* It reads through the caller's descriptor, as closing one of its own would drop SQLite's locks. */
static void keep(int file, const char *name, const char *folder) {
    char partial[PATH_MAX], kept[PATH_MAX];
    snprintf(partial, sizeof partial, "%s/partial-%ld", folder, syscall(SYS_gettid));
    snprintf(kept, sizeof kept, "%s/%s", folder, name);
    int copy = must(open(partial, O_WRONLY | O_CREAT | O_TRUNC, 0600));
    off_t offset = 0;
    while (must(sendfile(copy, file, &offset, 1 << 30))) {}
    close(copy);
    must(rename(partial, kept));
}

static int flush(long call, int file) {
    char link[32], path[PATH_MAX] = "";
    struct stat about;
    const char *watched = getenv("DISK_DATABASE"), *kept = getenv("DISK_KEPT");
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    if (readlink(link, path, sizeof path - 1) > 0 && !strncmp(path, watched, strlen(watched))
        && !fstat(file, &about) && about.st_nlink) {
        /* The wait comes first, so that a cut during a flush loses all that it was to save. */
        usleep(1000 * atoi(getenv("DISK_MILLISECONDS")));
        if (kept) keep(file, strrchr(path, '/') + 1, kept);
        int tally = must(open(getenv("DISK_TALLY"), O_WRONLY | O_APPEND));
        must(write(tally, ".", 1));
        close(tally);
    }
    return syscall(call, file);
}

int fsync(int file) { return flush(SYS_fsync, file); }
int fdatasync(int file) { return flush(SYS_fdatasync, file); }
