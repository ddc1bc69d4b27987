#include "app/settings_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "app/ini_lines.h"
#include "common/failure.h"
#include "karst/lookalike.h"
#include "platform/text_file.h"

static const char KEYS[] = "keys";

/* What a line can set: a setting, or past those an action. */
enum { ENTRY_COUNT = SETTING_COUNT + ACTION_COUNT };

static const char *entry_name(int entry) {
    return entry < SETTING_COUNT ? SETTING_DEFS[entry].name : ACTIONS[entry - SETTING_COUNT].name;
}

static const char *entry_section(int entry) {
    return entry < SETTING_COUNT ? SETTING_DEFS[entry].section : KEYS;
}

/* ENTRY_COUNT if it sets none. A setting counts in any section, so that it can be added at the end
 * of the file. */
static int entry_of(const ini_line *line) {
    action act = strcasecmp(line->section, KEYS) == 0 ? action_named(line->name) : ACTION_COUNT;
    setting_id id = setting_named(line->name);
    return act == ACTION_COUNT && id < SETTING_COUNT ? (int)id : SETTING_COUNT + (int)act;
}

bool settings_file_find(file_path *path, karst_error *error) {
    file_path folder;
    return folder_of_config(&folder, error) &&
           path_format(path, error, "%s/settings.ini", folder.text);
}

/* Where an entry's line has its comment, with the space before it, or else its end. A path in
 * quotes may hold what looks like one, and any path a #. */
static int comment_start(const ini_line *line) {
    int at = 1, entry = entry_of(line);
    const char *marks =
        entry < SETTING_COUNT && SETTING_DEFS[entry].type != SETTING_PATH ? ";#" : ";";
    for (int quote = 0; quote < line->length && line->value[0] == '"'; quote++)
        at = line->text[quote] == '"' ? quote + 1 : at;
    while (at < line->length &&
           !(strchr(marks, line->text[at]) && strchr(" \t", line->text[at - 1])))
        at++;
    while (strchr(" \t", line->text[at - 1]))
        at--;
    return at;
}

/* ---- Loading ---- */

/* A path may be too long for the line's `value`. Quotes around it are dropped. */
static void copy_value(const ini_line *line, char value[PATH_LIMIT + 1]) {
    const char *start = line->text + strcspn(line->text, "=:") + 1,
               *end = line->text + comment_start(line);
    while (start < end && strchr(" \t", *start))
        start++;
    int quoted = end - start >= 2 && *start == '"' && end[-1] == '"';
    snprintf(value, PATH_LIMIT + 1, "%.*s", (int)(end - start) - 2 * quoted, start + quoted);
}

/* Such a line looks right, so no other message would help. */
static bool check_plain(const char *text, size_t length, karst_error *error) {
    for (size_t at = 0; at < length; at++) {
        karst_character next = karst_character_at(text + at, length - at);
        if (next.size > 1)
            return karst_fail(error, KARST_ERROR_INVALID,
                              "a word processor's %s is in column %zu; type a plain one",
                              next.plain == ' '   ? "space"
                              : next.plain == '-' ? "dash"
                                                  : "quote mark",
                              at + 1);
    }
    return true;
}

static bool read_line(const ini_line *line, settings_layer *layer, karst_error *error) {
    int entry = entry_of(line);
    if (line->malformed)
        return karst_fail(error, KARST_ERROR_INVALID, "expected NAME = VALUE, or [SECTION]");
    if (entry == ENTRY_COUNT)
        return !line->name[0] || karst_fail(error, KARST_ERROR_INVALID,
                                            "there is no setting \"%s\" here", line->name);
    char value[PATH_LIMIT + 1];
    copy_value(line, value);
    /* A path may hold anything, but is never meant to begin so. */
    if (karst_character_at(value, strlen(value) + 1).size > 1)
        return check_plain(line->text, (size_t)line->length, error);
    return (entry < SETTING_COUNT
                ? layer_set(layer, (setting_id)entry, value, error)
                : layer_bind(layer, (action)(entry - SETTING_COUNT), value, error)) ||
           karst_fail(error, KARST_ERROR_INVALID, "%s takes %s, not \"%s\"", entry_name(entry),
                      error->message, value);
}

void settings_file_load(const file_path *path, settings *chosen, settings_complaint *complain,
                        void *context) {
    karst_error problem;
    char *text = text_file_read(path->text, &problem);
    if (!text) {
        complain(context, &problem);
        return;
    }
    settings_layer layer = {0};
    for (ini_line line = ini_start(text); ini_next(&line);) {
        if (read_line(&line, &layer, &problem))
            continue;
        check_plain(line.text, (size_t)(line.malformed ? line.length : comment_start(&line)),
                    &problem);
        karst_fail(&problem, problem.code, "%s, line %d: %s", path->text, line.number,
                   problem.message);
        complain(context, &problem);
    }
    layer_apply(&layer, chosen);
    free(text);
}

/* ---- Saving ---- */

typedef enum fate { KEEP, WRITE, DROP } fate;

typedef struct rewrite {
    FILE *out;
    const char *newline;
    const settings *chosen;
    fate fates[ENTRY_COUNT + 1];
    bool placed[ENTRY_COUNT + 1]; /* it has a line */
} rewrite;

/* Keys that are the key map's own need no line. */
static void decide_fates(rewrite *job, const settings *before, const settings *after) {
    bindings usual = bindings_of_map((key_map)after->value[SETTING_KEY_MAP]);
    for (setting_id id = 0; id < SETTING_COUNT; id++)
        job->fates[id] = settings_differ(before, after, id) ? WRITE : KEEP;
    for (action act = 0; act < ACTION_COUNT; act++) {
        const binding *now = &after->keys.of[act];
        if (job->fates[SETTING_KEY_MAP] == WRITE ||
            memcmp(now, &before->keys.of[act], sizeof *now) != 0)
            job->fates[SETTING_COUNT + act] =
                memcmp(now, &usual.of[act], sizeof *now) == 0 ? DROP : WRITE;
    }
}

static void write_entry(rewrite *job, int entry) {
    file_path value = {0};
    if (entry < SETTING_COUNT)
        value = settings_format(job->chosen, (setting_id)entry);
    else
        path_format(&value, NULL, "%s",
                    binding_format(&job->chosen->keys.of[entry - SETTING_COUNT]).text);
    const char *quote = entry < SETTING_COUNT && strpbrk(value.text, " \t\"") ? "\"" : "";
    fprintf(job->out, "%s = %s%s%s", entry_name(entry), quote, value.text, quote);
    job->placed[entry] = true;
}

static void write_unplaced(rewrite *job, const char *section) {
    for (int entry = 0; entry < ENTRY_COUNT; entry++)
        if (job->fates[entry] == WRITE && !job->placed[entry] &&
            strcasecmp(entry_section(entry), section) == 0) {
            write_entry(job, entry);
            fputs(job->newline, job->out);
        }
}

static void rewrite_line(rewrite *job, const ini_line *line) {
    int entry = entry_of(line), kept_from = 0;
    if (job->fates[entry] != KEEP)
        kept_from = comment_start(line);
    if (job->fates[entry] == WRITE)
        write_entry(job, entry);
    if (job->fates[entry] != DROP || kept_from < line->length)
        fprintf(job->out, "%.*s%s", line->length - kept_from, line->text + kept_from, job->newline);
    if (line->heads_section)
        write_unplaced(job, line->section);
}

static void rewrite_text(rewrite *job, const char *text) {
    job->newline = strstr(text, "\r\n") ? "\r\n" : "\n";
    for (ini_line line = ini_start(text); ini_next(&line);)
        job->placed[entry_of(&line)] = true;
    ini_line line = ini_start(text);
    fwrite(text, 1, (size_t)(line.next - text), job->out);
    while (ini_next(&line))
        rewrite_line(job, &line);
    for (int entry = 0; entry < ENTRY_COUNT; entry++)
        if (job->fates[entry] == WRITE && !job->placed[entry]) {
            fprintf(job->out, "%s[%s]%s", job->newline, entry_section(entry), job->newline);
            write_unplaced(job, entry_section(entry));
        }
}

/* What has not changed has its usual value, and not one that the command line gave. */
static void write_afresh(rewrite *job) {
    const settings usual = settings_usual(), *chosen = job->chosen;
    job->newline = "\n";
    fputs("; Karst's settings. Lines that begin with ; are comments.\n", job->out);
    for (int id = 0; id < SETTING_COUNT; id++) {
        if (id == 0 || strcmp(entry_section(id), entry_section(id - 1)) != 0)
            fprintf(job->out, "\n[%s]\n", entry_section(id));
        fprintf(job->out, "; %s\n", SETTING_DEFS[id].help);
        job->chosen = job->fates[id] == WRITE ? chosen : &usual;
        write_entry(job, id);
        fputc('\n', job->out);
    }
    job->chosen = chosen;
    fprintf(job->out, "\n; Changes to the key map, as in: jump = Space, Pad A\n[%s]\n", KEYS);
    write_unplaced(job, KEYS);
}

bool settings_file_save(const file_path *path, const settings *before, const settings *after,
                        karst_error *error) {
    char *old = text_file_read(path->text, error), *text = NULL;
    if (!old)
        return false;
    size_t size;
    rewrite job = {.out = open_memstream(&text, &size), .chosen = after};
    decide_fates(&job, before, after);
    if (job.out && *old)
        rewrite_text(&job, old);
    else if (job.out)
        write_afresh(&job);
    bool whole = job.out && !ferror(job.out);
    whole = job.out && fclose(job.out) == 0 && whole;
    bool ok = whole ? text_file_replace(path, text, error) : fail_memory(error);
    free(text);
    free(old);
    return ok;
}
