#include "base/jobs.h"

#include "base/error.h"
#include "base/memory.h"

#include <pthread.h>
#include <time.h>
#include <unistd.h>

struct job_queue {
    pthread_mutex_t lock;
    pthread_cond_t submitted, completed;
    chain waiting[JOB_PRIORITY_COUNT];
    chain done;
    job *put_off;
    time_t due; /* of that */
    void (*wake)(void *context);
    void *context;
    int running;
    bool stopping;
    int thread_count;
    pthread_t threads[];
};

int cpu_count(void) {
    return (int)sysconf(_SC_NPROCESSORS_ONLN);
}

/* On the clock that conditions wait by. */
static time_t seconds_now(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    return now.tv_sec;
}

/* Call these four with the lock held. */

static void enqueue(job_queue *queue, job *work, int priority) {
    work->priority = priority;
    work->waiting = true;
    chain_append(&queue->waiting[priority], &work->link);
}

static job *take_next(job_queue *queue) {
    if (queue->put_off && seconds_now() >= queue->due) {
        enqueue(queue, queue->put_off, 0);
        queue->put_off = NULL;
    }
    for (int priority = 0; priority < JOB_PRIORITY_COUNT; priority++) {
        chain *first = chain_take(&queue->waiting[priority]);
        if (first) {
            job *work = CHAIN_OWNER(first, job, link);
            work->waiting = false;
            return work;
        }
    }
    return NULL;
}

static bool run_next(job_queue *queue) {
    job *work = take_next(queue);
    if (!work)
        return false;
    bool needs_finish = work->finish != NULL;
    queue->running++;
    pthread_mutex_unlock(&queue->lock);
    work->run(work);
    pthread_mutex_lock(&queue->lock);
    queue->running--;
    if (needs_finish)
        chain_append(&queue->done, &work->link);
    pthread_cond_signal(&queue->completed);
    return true;
}

static void await_work(job_queue *queue) {
    if (queue->put_off)
        pthread_cond_timedwait(&queue->submitted, &queue->lock,
                               &(struct timespec){.tv_sec = queue->due});
    else
        pthread_cond_wait(&queue->submitted, &queue->lock);
}

static void *serve(void *argument) {
    job_queue *queue = argument;
    pthread_mutex_lock(&queue->lock);
    while (!queue->stopping)
        if (!run_next(queue))
            await_work(queue);
    pthread_mutex_unlock(&queue->lock);
    return NULL;
}

job_queue *job_queue_create(const karst_allocator *heap, int threads, void (*wake)(void *context),
                            void *context, karst_error *error) {
    job_queue *queue = heap_zeroed(heap, 1, sizeof *queue + (size_t)threads * sizeof(pthread_t));
    if (!queue) {
        fail_memory(error);
        return NULL;
    }
    queue->wake = wake;
    queue->context = context;
    pthread_mutex_init(&queue->lock, NULL);
    pthread_cond_init(&queue->submitted, NULL);
    pthread_cond_init(&queue->completed, NULL);
    chain_init(&queue->done);
    for (int priority = 0; priority < JOB_PRIORITY_COUNT; priority++)
        chain_init(&queue->waiting[priority]);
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
    for (job *work = take_next(queue); work; work = take_next(queue))
        if (work->finish)
            work->finish(work);
    job_queue_collect(queue);
    pthread_cond_destroy(&queue->completed);
    pthread_cond_destroy(&queue->submitted);
    pthread_mutex_destroy(&queue->lock);
    karst_free(queue);
}

void job_queue_submit(job_queue *queue, job *work, int priority) {
    pthread_mutex_lock(&queue->lock);
    enqueue(queue, work, priority);
    pthread_mutex_unlock(&queue->lock);
    pthread_cond_signal(&queue->submitted);
    if (queue->wake)
        queue->wake(queue->context);
}

void job_queue_submit_later(job_queue *queue, job *work, int seconds) {
    pthread_mutex_lock(&queue->lock);
    queue->put_off = work;
    queue->due = seconds_now() + seconds;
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
    for (;;) {
        pthread_mutex_lock(&queue->lock);
        chain *first = chain_take(&queue->done);
        pthread_mutex_unlock(&queue->lock);
        if (!first)
            return;
        job *work = CHAIN_OWNER(first, job, link);
        work->finish(work);
    }
}

bool job_queue_withdraw(job_queue *queue, job *work) {
    pthread_mutex_lock(&queue->lock);
    bool was_waiting = work->waiting;
    if (was_waiting)
        chain_remove(&work->link);
    work->waiting = false;
    pthread_mutex_unlock(&queue->lock);
    return was_waiting;
}

void job_queue_reorder(job_queue *queue, job *work, int priority) {
    if (work->priority != priority && job_queue_withdraw(queue, work))
        job_queue_submit(queue, work, priority);
}

void job_queue_help(job_queue *queue) {
    pthread_mutex_lock(&queue->lock);
    if (chain_is_empty(&queue->done) && !run_next(queue) && queue->running > 0)
        pthread_cond_wait(&queue->completed, &queue->lock);
    pthread_mutex_unlock(&queue->lock);
    job_queue_collect(queue);
}

static bool is_busy(job_queue *queue) {
    pthread_mutex_lock(&queue->lock);
    bool busy = queue->running > 0 || !chain_is_empty(&queue->done);
    for (int priority = 0; priority < JOB_PRIORITY_COUNT; priority++)
        busy |= !chain_is_empty(&queue->waiting[priority]);
    pthread_mutex_unlock(&queue->lock);
    return busy;
}

void job_queue_drain(job_queue *queue) {
    while (is_busy(queue))
        job_queue_help(queue);
}
