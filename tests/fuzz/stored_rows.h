/* A row of a world file as an input: its key as text, a zero byte, and its value before zstd. */
#pragma once

#include "fuzz/fuzz.h"
#include "store/database.h"

bool key_starts_with(const char *key, const char *start);
/* Whether the values of the key's table are zstd frames. */
bool key_is_packed(const char *key);
/* Adds or replaces the row, packed and with the right checksum. False if no table has such keys. */
bool put_row(sqlite3 *connection, const char *key, byte_span value);
