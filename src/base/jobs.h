/* One queue of background work, for a pool of threads and for anyone who cares to help. */
#pragma once

#include "karst/base.h"

typedef struct job job;

/* The first member of a struct that holds the job's input and output. */
struct job {
    void (*run)(job *self);    /* on any thread */
    void (*finish)(job *self); /* afterwards, inside job_queue_collect(); may be NULL */
    int64_t priority;          /* the lowest runs first */
    bool cancelled;            /* it was finished without being run */
    job *next;
};

typedef struct job_queue job_queue;

int cpu_count(void);
job_queue *job_queue_create(int threads, karst_error *error);
/* Cancels the jobs that are waiting, and finishes them all. Takes NULL too. */
void job_queue_destroy(job_queue *queue);

/* Any thread may call these. A job with no `finish` is not touched once it has begun to run. */
void job_queue_submit(job_queue *queue, job *work);
/* Runs the most urgent job here, or returns false if none is waiting. */
bool job_queue_work(job_queue *queue);

/* These are for the thread that owns the queue. */
void job_queue_collect(job_queue *queue);
/* Takes back a job that has not begun, which then is the caller's again. */
bool job_queue_withdraw(job_queue *queue, job *work);
/* Runs one job here or waits for one that is running, then collects. False if there were none. */
bool job_queue_help(job_queue *queue);
