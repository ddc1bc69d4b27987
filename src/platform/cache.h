/* What is slow to work out, kept in the user's cache folder. Anything there may be lost or damaged
 * at any time, so neither function can fail. */
#pragma once

#include <stddef.h>

/* The caller frees it. NULL unless it is just as it was stored under that key. */
void *cache_load(const char *key, size_t *size);
void cache_store(const char *key, const void *bytes, size_t size);
