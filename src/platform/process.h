/* What the operating system knows about this process. */
#pragma once

#include "karst/base.h"

#include <stddef.h>
#include <stdio.h>

/* Seconds on a clock that never goes back. */
double process_clock(void);
/* Seconds since the process began, the loading of its libraries included. Not a number where
 * the system does not tell. */
double process_age(void);
/* Seconds of CPU time that the calling thread has used. */
double process_thread_time(void);
/* The same for all threads together. */
double process_cpu_time(void);
void process_sleep(double seconds);

/* Resident memory in units of 2^20 bytes, or 0 where the system does not tell. */
double process_megabytes(void);
double process_peak_megabytes(void);
/* Gives freed memory back to the system, which takes some milliseconds. */
void process_trim_memory(void);
/* Whether the system has a shared library of that file name. */
bool process_can_load(const char *name);
/* Whether the system has more of a file ready, or its end, so that reading it would not wait. */
bool process_can_read(FILE *file);
/* As read(): waits only for the first byte, and goes round the stream's buffer. */
ptrdiff_t process_read(FILE *file, void *bytes, size_t most);
/* Whether standard error is a terminal. */
bool process_has_terminal(void);
/* Keeps Mesa and PulseAudio from printing as they look for devices, unless the user asks. Call it
 * before there are threads. */
void process_hush_drivers(void);

bool process_random(uint32_t *number, karst_error *error);

/* From now on Ctrl-C, SIGTERM and SIGHUP only ask the process to stop, and interrupt a read that
 * waits. It then has ten seconds to save. A closed pipe or a limit on the size of files
 * becomes an error of the write. */
void process_catch_signals(void);
bool process_asked_to_stop(void);
