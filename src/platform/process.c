#include "platform/process.h"

#include <dlfcn.h>
#include <errno.h>
#include <malloc.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <time.h>
#include <unistd.h>

enum { SECONDS_TO_STOP = 10, PROC_FILE_LIMIT = 4096 };

static atomic_bool asked_to_stop;

static double seconds_on(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double process_clock(void) {
    return seconds_on(CLOCK_MONOTONIC);
}

double process_thread_time(void) {
    return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

double process_cpu_time(void) {
    return seconds_on(CLOCK_PROCESS_CPUTIME_ID);
}

void process_sleep(double seconds) {
    nanosleep(&(struct timespec){(time_t)seconds, (long)(fmod(seconds, 1) * 1e9)}, NULL);
}

/* Leaves the text empty if there is no such file. */
static void read_proc_file(const char *path, char text[PROC_FILE_LIMIT]) {
    size_t length = 0;
    FILE *file = fopen(path, "r");
    if (file) {
        length = fread(text, 1, PROC_FILE_LIMIT - 1, file);
        fclose(file);
    }
    text[length] = '\0';
}

double process_age(void) {
    enum { NAME_FIELD = 2, START_FIELD = 22 };
    char text[PROC_FILE_LIMIT];
    read_proc_file("/proc/self/stat", text);
    const char *at = strrchr(text, ')'); /* the name may hold spaces */
    for (int field = NAME_FIELD; at && field < START_FIELD; field++)
        at = strchr(at + 1, ' ');
    if (!at)
        return NAN;
    return seconds_on(CLOCK_BOOTTIME) - strtod(at, NULL) / (double)sysconf(_SC_CLK_TCK);
}

/* getrusage() would do for the peak, but it starts from the size of the parent process. */
static double status_megabytes(const char *label) {
    char text[PROC_FILE_LIMIT];
    read_proc_file("/proc/self/status", text);
    const char *at = strstr(text, label);
    return at ? strtod(at + strlen(label), NULL) / 1024 : 0;
}

double process_megabytes(void) {
    return status_megabytes("\nVmRSS:");
}

double process_peak_megabytes(void) {
    return status_megabytes("\nVmHWM:");
}

void process_trim_memory(void) {
    malloc_trim(0);
}

bool process_can_load(const char *name) {
    void *library = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
    if (library)
        dlclose(library);
    return library != NULL;
}

bool process_can_read(FILE *file) {
    return poll(&(struct pollfd){.fd = fileno(file), .events = POLLIN}, 1, 0) > 0;
}

ptrdiff_t process_read(FILE *file, void *bytes, size_t most) {
    return read(fileno(file), bytes, most);
}

bool process_has_terminal(void) {
    return isatty(STDERR_FILENO);
}

void process_hush_drivers(void) {
    setenv("EGL_LOG_LEVEL", "fatal", 0);
    setenv("LIBGL_DEBUG", "quiet", 0);
    setenv("PULSE_LOG_SYSLOG", "1", 0);
}

bool process_random(uint32_t *number, karst_error *error) {
    if (getentropy(number, sizeof *number) != 0)
        return karst_fail(error, KARST_ERROR_IO, "no random numbers (%s); give a --seed",
                          strerror(errno));
    return true;
}

static void ask_to_stop(int number) {
    (void)number;
    if (!atomic_exchange(&asked_to_stop, true))
        alarm(SECONDS_TO_STOP);
}

void process_catch_signals(void) {
    const struct sigaction action = {.sa_handler = ask_to_stop};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) /* nohup has the last word */
        sigaction(SIGHUP, &action, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

bool process_asked_to_stop(void) {
    return asked_to_stop;
}
