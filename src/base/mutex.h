/* A lock that one thread holds at a time. */
#pragma once

#include <pthread.h>

typedef pthread_mutex_t mutex;

static inline void mutex_init(mutex *lock) {
    pthread_mutex_init(lock, NULL);
}

static inline void mutex_destroy(mutex *lock) {
    pthread_mutex_destroy(lock);
}

static inline void mutex_lock(mutex *lock) {
    pthread_mutex_lock(lock);
}

static inline void mutex_unlock(mutex *lock) {
    pthread_mutex_unlock(lock);
}
