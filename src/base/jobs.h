/* One queue of background work, for a pool of threads and for anyone who cares to help. */
#pragma once

#include "base/chain.h"
#include "karst/base.h"

enum { JOB_PRIORITY_COUNT = 128 };

typedef struct job job;

/* The first member of a struct that holds the job's input and output. */
struct job {
    void (*run)(job *self);    /* on any thread */
    void (*finish)(job *self); /* afterwards, inside job_queue_collect(); may be NULL */
    int priority;              /* 0 runs first */
    bool waiting;
    chain link;
};

typedef struct job_queue job_queue;

int cpu_count(void);
/* `wake`, which may be NULL, is told of each job that is submitted. */
job_queue *job_queue_create(const karst_allocator *heap, int threads, void (*wake)(void *context),
                            void *context, karst_error *error);
/* Finishes every job, without running those that have not begun. Takes NULL too. */
void job_queue_destroy(job_queue *queue);

/* Any thread may call these. A job with no `finish` is not touched once it has begun to run. */
void job_queue_submit(job_queue *queue, job *work, int priority);
/* One job at a time may be put off. It has no `finish`, and nothing waits for it until it is due.
 */
void job_queue_submit_later(job_queue *queue, job *work, int seconds);
/* Runs the most urgent job here, or returns false if none is waiting. */
bool job_queue_work(job_queue *queue);

/* These are for the thread that owns the queue. */
void job_queue_collect(job_queue *queue);
/* Takes back a job that has not begun, which then is the caller's again. */
bool job_queue_withdraw(job_queue *queue, job *work);
/* Does nothing to a job that has begun. */
void job_queue_reorder(job_queue *queue, job *work, int priority);
/* Runs one job here or waits for one that is running, then collects. */
void job_queue_help(job_queue *queue);
/* Helps until every job has run and finished. */
void job_queue_drain(job_queue *queue);
