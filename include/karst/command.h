/* Typed commands. Parsing, checking, usage text and help all come from one declaration.
 *
 * Call these from the world's thread. */
#ifndef KARST_COMMAND_H
#define KARST_COMMAND_H

#include "karst/sim.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct karst_commands karst_commands;

enum { KARST_ARGUMENT_LIMIT = 8, KARST_LINE_LIMIT = 4096 /* bytes */ };

/* Beside each is the member of karst_value that it fills. Coordinates take ~ and ~N. */
typedef enum karst_argument_type {
    KARST_ARGUMENT_INTEGER,  /* integer, from min to max */
    KARST_ARGUMENT_NUMBER,   /* number, from min to max */
    KARST_ARGUMENT_CHOICE,   /* choice: an index into the choices */
    KARST_ARGUMENT_FLAGS,    /* flags: a bit for each of the choices, which are joined by + */
    KARST_ARGUMENT_WORD,     /* word */
    KARST_ARGUMENT_TIME,     /* time: HH:MM, or else one of the choices */
    KARST_ARGUMENT_COLUMN,   /* pos, with y = 0: X Z */
    KARST_ARGUMENT_POSITION, /* pos: X Y Z of a cell in the world */
    KARST_ARGUMENT_POINT,    /* point: X Y Z, with fractions */
    KARST_ARGUMENT_BOX,      /* box: two positions */
    KARST_ARGUMENT_BLOCK,    /* block */
} karst_argument_type;

typedef struct karst_argument {
    const char *name; /* as usage text shows it: "BLOCK" or "X Y Z" */
    karst_argument_type type;
    bool optional; /* then all after it must be too */
    double min, max;
    const char *const *choices; /* lower case, ending in NULL; at most 32 */
} karst_argument;

typedef struct karst_value {
    bool given; /* false for an optional argument that was left out */
    int64_t integer;
    double number;
    int choice; /* -1 for a time that is not one of the choices */
    uint32_t flags;
    const char *word;
    uint32_t time; /* ticks since midnight */
    karst_pos pos;
    karst_vec3 point;
    karst_box box;
    karst_block_choice block;
} karst_value;

/* What a command answers: text for people, and fields for JSON. */
typedef struct karst_reply karst_reply;

/* Borrowed for the call. */
typedef struct karst_call {
    karst_sim *sim;
    karst_player *player;
    void *context; /* the declaration's */
    karst_value values[KARST_ARGUMENT_LIMIT];
    karst_reply *reply;
} karst_call;

typedef struct karst_command {
    const char *name;                               /* lower case */
    karst_argument arguments[KARST_ARGUMENT_LIMIT]; /* up to the first with no name */
    const char *help;                               /* one sentence */
    /* Runs with this thread in the "C" locale. */
    bool (*run)(const karst_call *call, karst_error *error);
    void *context;
} karst_command;

/* Adds to the text. If memory runs out in any of these, the command fails. */
void karst_reply_print(karst_reply *reply, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void karst_reply_number(karst_reply *reply, const char *field, double value);
void karst_reply_bool(karst_reply *reply, const char *field, bool value);
void karst_reply_string(karst_reply *reply, const char *field, const char *value);

/* Starts with the built-in commands. */
karst_commands *karst_commands_create(karst_sim *sim, karst_error *error);
/* Takes NULL too. */
void karst_commands_destroy(karst_commands *commands);
/* Copies the declaration, and borrows its strings. Refuses a name that is taken. */
bool karst_commands_add(karst_commands *commands, const karst_command *command, karst_error *error);

/* Valid UTF-8 with no newline at the end, borrowed until the next run. */
typedef struct karst_answer {
    const char *text; /* the error's message after a failure; may be empty or several lines */
    const char *json; /* one line: {"ok":true,...} or {"ok":false,"error":"..."} */
} karst_answer;

/* Runs one line as the player, and tells whether it succeeded. The line may keep its byte-order
 * mark and its line ending. A blank line or a # comment succeeds, with both answers NULL. */
bool karst_commands_run(karst_commands *commands, karst_player *player, const char *line,
                        size_t length, karst_answer *answer);

#ifdef __cplusplus
}
#endif
#endif
