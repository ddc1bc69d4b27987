#include "base/jobs.h"

#include "base/error.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

struct job_queue {
    pthread_mutex_t lock;
    pthread_cond_t submitted, completed;
    job *waiting; /* sorted by priority: callers keep it a few hundred long at most */
    job *done, **done_end;
    int running;
    bool stopping;
    int thread_count;
    pthread_t threads[];
};

int cpu_count(void) {
    return (int)sysconf(_SC_NPROCESSORS_ONLN);
}

static void add_done(job_queue *queue, job *work) {
    work->next = NULL;
    *queue->done_end = work;
    queue->done_end = &work->next;
}

/* Call with the lock held; it is let go while the job runs. */
static bool run_next(job_queue *queue) {
    job *work = queue->waiting;
    if (!work)
        return false;
    bool needs_finish = work->finish != NULL;
    queue->waiting = work->next;
    queue->running++;
    pthread_mutex_unlock(&queue->lock);
    work->run(work);
    pthread_mutex_lock(&queue->lock);
    queue->running--;
    if (needs_finish)
        add_done(queue, work);
    pthread_cond_signal(&queue->completed);
    return true;
}

static void *serve(void *argument) {
    job_queue *queue = argument;
    pthread_mutex_lock(&queue->lock);
    while (!queue->stopping)
        if (!run_next(queue))
            pthread_cond_wait(&queue->submitted, &queue->lock);
    pthread_mutex_unlock(&queue->lock);
    return NULL;
}

job_queue *job_queue_create(int threads, karst_error *error) {
    job_queue *queue = calloc(1, sizeof *queue + (size_t)threads * sizeof(pthread_t));
    if (!queue) {
        fail_memory(error);
        return NULL;
    }
    pthread_mutex_init(&queue->lock, NULL);
    pthread_cond_init(&queue->submitted, NULL);
    pthread_cond_init(&queue->completed, NULL);
    queue->done_end = &queue->done;
    for (; queue->thread_count < threads; queue->thread_count++) {
        if (pthread_create(&queue->threads[queue->thread_count], NULL, serve, queue) != 0) {
            karst_fail(error, KARST_ERROR_MEMORY, "cannot start %d threads; ask for fewer",
                       threads);
            job_queue_destroy(queue);
            return NULL;
        }
    }
    return queue;
}

void job_queue_destroy(job_queue *queue) {
    if (!queue)
        return;
    pthread_mutex_lock(&queue->lock);
    queue->stopping = true;
    pthread_cond_broadcast(&queue->submitted);
    pthread_mutex_unlock(&queue->lock);
    for (int i = 0; i < queue->thread_count; i++)
        pthread_join(queue->threads[i], NULL);
    while (queue->waiting) {
        job *work = queue->waiting;
        queue->waiting = work->next;
        work->cancelled = true;
        if (work->finish)
            add_done(queue, work);
    }
    job_queue_collect(queue);
    pthread_cond_destroy(&queue->completed);
    pthread_cond_destroy(&queue->submitted);
    pthread_mutex_destroy(&queue->lock);
    free(queue);
}

void job_queue_submit(job_queue *queue, job *work) {
    pthread_mutex_lock(&queue->lock);
    job **link = &queue->waiting;
    while (*link && (*link)->priority <= work->priority)
        link = &(*link)->next;
    work->next = *link;
    *link = work;
    pthread_mutex_unlock(&queue->lock);
    pthread_cond_signal(&queue->submitted);
}

bool job_queue_work(job_queue *queue) {
    pthread_mutex_lock(&queue->lock);
    bool worked = run_next(queue);
    pthread_mutex_unlock(&queue->lock);
    return worked;
}

void job_queue_collect(job_queue *queue) {
    pthread_mutex_lock(&queue->lock);
    job *work = queue->done;
    queue->done = NULL;
    queue->done_end = &queue->done;
    pthread_mutex_unlock(&queue->lock);
    while (work) {
        job *next = work->next;
        work->finish(work);
        work = next;
    }
}

bool job_queue_withdraw(job_queue *queue, job *work) {
    pthread_mutex_lock(&queue->lock);
    job **link = &queue->waiting;
    while (*link && *link != work)
        link = &(*link)->next;
    bool found = *link != NULL;
    if (found)
        *link = work->next;
    pthread_mutex_unlock(&queue->lock);
    return found;
}

bool job_queue_help(job_queue *queue) {
    pthread_mutex_lock(&queue->lock);
    bool progress = queue->done || run_next(queue);
    if (!progress && queue->running > 0) {
        pthread_cond_wait(&queue->completed, &queue->lock);
        progress = true;
    }
    pthread_mutex_unlock(&queue->lock);
    job_queue_collect(queue);
    return progress;
}
