/* Typed commands. Parsing, checking, completion, usage text and help all come from one declaration.
 *
 * Words are separated by spaces. One in "double" or 'single' quotes may hold anything, with its own
 * quote mark written twice. A word that starts with # begins a comment. Curly quotes, no-break
 * spaces and a number's long minus sign count as plain ones, except between quotes.
 *
 * Call these from the world's thread. Those that run a host's function do so in the "C" locale. */
#ifndef KARST_COMMAND_H
#define KARST_COMMAND_H

#include "karst/formats.h"
#include "karst/sim.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct karst_commands karst_commands;
typedef struct karst_call karst_call;

enum { KARST_ARGUMENT_LIMIT = 8, KARST_LINE_LIMIT = 4096 /* bytes */ };

/* ---- Declaring ---- */

/* Beside each is the member of karst_value that it fills. Coordinates take ~ and ~N. */
typedef enum karst_argument_type {
    KARST_ARGUMENT_INTEGER,  /* integer, from min to max */
    KARST_ARGUMENT_NUMBER,   /* number, from min to max */
    KARST_ARGUMENT_CHOICE,   /* choice: an index into the choices */
    KARST_ARGUMENT_FLAGS,    /* flags: a bit for each of the choices, which are joined by + */
    KARST_ARGUMENT_KEYWORD,  /* only given: the word is the argument's own name, as "skip-air" */
    KARST_ARGUMENT_WORD,     /* word */
    KARST_ARGUMENT_TEXT,     /* word: all the rest, up to any comment; it must come last */
    KARST_ARGUMENT_TIME,     /* time: HH:MM, or else one of the choices */
    KARST_ARGUMENT_COLUMN,   /* pos, with y = 0: X Z */
    KARST_ARGUMENT_POSITION, /* pos: X Y Z of a cell in the world */
    KARST_ARGUMENT_POINT,    /* point: X Y Z, with fractions */
    KARST_ARGUMENT_BOX,      /* box: two positions */
    /* box: two positions or, when they are left out, the player's selection. It may stand anywhere,
     * once in a command. */
    KARST_ARGUMENT_REGION,
    KARST_ARGUMENT_BLOCK,  /* block */
    KARST_ARGUMENT_PLAYER, /* player: one who has joined, by name in any letter case */
    /* word: a path, with ~ turned into the home folder. The file need not exist. Choices, such as
     * ".schem", are the endings that completion offers. */
    KARST_ARGUMENT_FILE,
    KARST_ARGUMENT_CUSTOM, /* word, and whatever the argument's `custom` type fills */
} karst_argument_type;

typedef struct karst_value {
    bool given; /* false for an argument that was left out */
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
    karst_player *player;
    const void *pointer; /* for custom types */
} karst_value;

/* The words that an argument could be. */
typedef struct karst_options karst_options;

/* Copies the word, if it suits what has been typed. */
void karst_options_add(karst_options *options, const char *word);

/* A host's own type, of one word. Both functions also run while a line is being typed, so they must
 * be quick and change nothing. The call has the values before this one, and no reply. */
typedef struct karst_custom_type {
    /* Reads value->word into the value's other members. NULL takes any word. */
    bool (*parse)(const karst_call *call, karst_value *value, karst_error *error);
    /* Adds every option, for completion and for suggestions after a mistake. May be NULL. */
    void (*list)(const karst_call *call, karst_options *options);
} karst_custom_type;

typedef struct karst_argument {
    const char *name; /* as usage text shows it: "BLOCK" or "X Y Z" */
    karst_argument_type type;
    bool optional; /* then all after it must be too */
    double min, max;
    const char *const *choices; /* lower case, ending in NULL; at most 32 */
    const karst_custom_type *custom;
} karst_argument;

/* What a command answers: text for people, and fields for JSON. */
typedef struct karst_reply karst_reply;

/* Borrowed for the call. */
struct karst_call {
    karst_commands *commands;
    karst_sim *sim;
    karst_player *player;
    void *context; /* the declaration's */
    karst_value values[KARST_ARGUMENT_LIMIT];
    karst_reply *reply;
};

typedef struct karst_command {
    const char *name;                               /* lower case */
    karst_argument arguments[KARST_ARGUMENT_LIMIT]; /* up to the first with no name */
    const char *help;                               /* one sentence */
    bool (*run)(const karst_call *call, karst_error *error);
    void *context;
} karst_command;

/* Starts with the built-in commands. It must go before the sim does. */
karst_commands *karst_commands_create(karst_sim *sim, karst_error *error);
/* Takes NULL too. */
void karst_commands_destroy(karst_commands *commands);
/* Copies the declaration, and borrows what it points to. A name that is declared again with other
 * arguments gains another form: a line runs the first form that it fits. */
bool karst_commands_add(karst_commands *commands, const karst_command *command, karst_error *error);

/* Tells `export` how the materials look. */
void karst_commands_set_appearance(karst_commands *commands, karst_appearance appearance);

/* ---- Replying ----
 *
 * If memory runs out in these, the command stays done, and its JSON is just ok and answer_lost. */

/* Adds to the text. */
void karst_reply_print(karst_reply *reply, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* Inside an array, the field is NULL. */
void karst_reply_number(karst_reply *reply, const char *field, double value);
void karst_reply_bool(karst_reply *reply, const char *field, bool value);
void karst_reply_string(karst_reply *reply, const char *field, const char *value);
/* What is added from now until karst_reply_end() goes inside. */
void karst_reply_begin_array(karst_reply *reply, const char *field);
void karst_reply_begin_object(karst_reply *reply, const char *field);
void karst_reply_end(karst_reply *reply);

/* ---- Running ---- */

/* Bytes of a line, from start up to but not including end. */
typedef struct karst_span {
    size_t start, end;
} karst_span;

/* Valid UTF-8 with no newline at the end, borrowed until the next run. */
typedef struct karst_answer {
    const char *text; /* the error's message after a failure; may be empty or several lines */
    const char *json; /* one line: {"ok":true,...} or {"ok":false,"error":"..."} */
    karst_span fault; /* the bad word; empty unless one is to blame */
} karst_answer;

/* Runs one line as the player, and tells whether it succeeded. The line may keep its byte-order
 * mark and its line ending. A blank line or a # comment succeeds, with both answers NULL. */
bool karst_commands_run(karst_commands *commands, karst_player *player, const char *line,
                        size_t length, karst_answer *answer);

/* Writes any text as one word of a line. False if that does not fit in `size` bytes. Any thread
 * may call this. */
bool karst_quote_word(const char *text, char *word, size_t size);

/* ---- Helping whoever types ---- */

typedef struct karst_completion {
    const char *label;       /* to show: "facing", or a file's own name */
    const char *replacement; /* for the whole word, with any quotes and any space after it */
    karst_block block;       /* that it names, to show a picture of; or else KARST_AIR */
} karst_completion;

typedef struct karst_form_hint {
    const char *usage; /* "fill [BOX] BLOCK" */
    const char *help;
    karst_span argument; /* the part of `usage` that the cursor is in; may be empty */
} karst_form_hint;

/* Borrowed until the next advice. */
typedef struct karst_advice {
    karst_span word;                     /* at the cursor; empty between words */
    const karst_completion *completions; /* best first */
    size_t completion_count;
    const karst_form_hint *forms; /* those that the words before the cursor fit */
    size_t form_count;
    /* What is wrong, or NULL. Words that are missing, or that typing on could mend, do not count.
     */
    const char *mistake;
    karst_span fault;
} karst_advice;

typedef void karst_terrain_lister(void *context, karst_options *options);

/* Lets `dimension` offer the terrains that the world's find_terrain knows. */
void karst_commands_offer_terrains(karst_commands *commands, karst_terrain_lister *list,
                                   void *context);

/* Looks at a line that is being typed, with the cursor at a byte of it, and runs nothing. */
bool karst_commands_advise(karst_commands *commands, karst_player *player, const char *line,
                           size_t length, size_t cursor, karst_advice *advice, karst_error *error);

#ifdef __cplusplus
}
#endif
#endif
