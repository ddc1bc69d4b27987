/* Coordinates, errors, logs and instruction sets: the words that every other header uses.
 *
 * Any thread may call these. */
#ifndef KARST_BASE_H
#define KARST_BASE_H

#include "karst/memory.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define KARST_VERSION "0.1.0"

/* x is east, y up and z south. */
enum {
    KARST_WORLD_RADIUS = 1000000000, /* x and z lie within plus or minus this */
    KARST_WORLD_HEIGHT = 16384,      /* y lies from 0 to one less than this */
    KARST_CHUNK_SIZE = 32,
};

/* A cell, in blocks. */
typedef struct karst_pos {
    int32_t x, y, z;
} karst_pos;

/* What surrounds a dimension's land. All zero is an ordinary sky. */
typedef struct karst_air {
    bool roofed;                /* there is no sky, and the colours below apply */
    uint8_t ambient[3], fog[3]; /* sRGB: the least light, and what distance fades to */
} karst_air;

/* A chunk, in chunks: its lowest cell is 32 times this. */
typedef struct karst_chunk_pos {
    int32_t x, y, z;
} karst_chunk_pos;

/* The cells from min to max, both included. */
typedef struct karst_box {
    karst_pos min, max;
} karst_box;

typedef struct karst_vec3 {
    double x, y, z;
} karst_vec3;

/* face / 2 is the axis, and face ^ 1 the opposite face. */
typedef enum karst_face {
    KARST_FACE_WEST,  /* -x */
    KARST_FACE_EAST,  /* +x */
    KARST_FACE_DOWN,  /* -y */
    KARST_FACE_UP,    /* +y */
    KARST_FACE_NORTH, /* -z */
    KARST_FACE_SOUTH, /* +z */
    KARST_FACE_COUNT
} karst_face;

/* The box between two corners given in any order. */
karst_box karst_box_between(karst_pos a, karst_pos b);
/* The cell that holds a point. Points beyond 32 bits give a cell outside the world. */
karst_pos karst_pos_at(karst_vec3 point);
karst_pos karst_pos_beside(karst_pos pos, karst_face face);
karst_chunk_pos karst_chunk_at(karst_pos pos);
bool karst_pos_in_world(karst_pos pos);

typedef enum karst_error_code {
    KARST_OK,
    KARST_ERROR_INVALID,   /* an argument is wrong, or past a stated limit */
    KARST_ERROR_NOT_FOUND, /* no such file or name */
    KARST_ERROR_EXISTS,    /* it would have overwritten something */
    KARST_ERROR_BUSY,      /* another writer has the world open */
    KARST_ERROR_CORRUPT,   /* a file is damaged, foreign or too new */
    KARST_ERROR_IO,
    KARST_ERROR_MEMORY,
    KARST_ERROR_CANCELLED, /* by the host: see watch.h */
    KARST_ERROR_FAR_VIEW,  /* no block is lost, but some edits do not show from afar */
} karst_error_code;

/* A call that can fail returns false or NULL, and fills the error if it was given one. */
typedef struct karst_error {
    karst_error_code code;
    char message[512]; /* one line of UTF-8 that names the cause */
} karst_error;

/* Fills the error, which may be NULL, and returns false. Its old message may be an argument. */
bool karst_fail(karst_error *error, karst_error_code code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

typedef enum karst_log_level {
    KARST_LOG_DEBUG, /* each save */
    KARST_LOG_INFO,  /* opening and travelling */
    KARST_LOG_ERROR, /* each failure in the background, as it happens */
} karst_log_level;

/* The library never prints. `write` gets one line, borrowed for the call, from any thread and
 * perhaps from several at once. It must not call the library. All zero is no log. */
typedef struct karst_log {
    void (*write)(void *context, karst_log_level level, const char *line);
    void *context;
} karst_log;

/* Every instruction set gives the same bytes; only the speed differs. */
typedef enum karst_simd {
    KARST_SIMD_BEST, /* the fastest that this CPU has */
    KARST_SIMD_PLAIN,
    KARST_SIMD_SSE2,
    KARST_SIMD_AVX2,
    KARST_SIMD_AVX512,
    KARST_SIMD_NEON,
    KARST_SIMD_COUNT
} karst_simd;

bool karst_simd_available(karst_simd simd);
/* Turns KARST_SIMD_BEST into the set that it stands for, and leaves the others alone. */
karst_simd karst_simd_resolve(karst_simd simd);
/* "best", "plain", "sse2", "avx2", "avx512" or "neon"; never to be freed. */
const char *karst_simd_name(karst_simd simd);

#ifdef __cplusplus
}
#endif
#endif
