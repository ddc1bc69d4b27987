#include "app/answers.h"

#include <stdlib.h>

#include "app/output.h"
#include "platform/process.h"

static const double LONGEST_HOLD_SECONDS = 1;

static bool fail_to_hold(karst_error *error) {
    return karst_fail(error, KARST_ERROR_MEMORY, "out of memory for the answers");
}

bool answers_add(answers *queue, const char *line, karst_error *error) {
    bool behind = karst_world_is_behind(queue->world);
    if (behind && !queue->held) {
        queue->held = open_memstream(&queue->text, &queue->size);
        queue->held_since = process_clock();
        if (!queue->held)
            return fail_to_hold(error);
    }
    if (line)
        (void)fprintf(queue->held ? queue->held : stdout, "%s\n", line);
    bool can_wait = behind && process_can_read(queue->script) &&
                    process_clock() < queue->held_since + LONGEST_HOLD_SECONDS;
    return can_wait || answers_release(queue, error);
}

bool answers_release(answers *queue, karst_error *error) {
    if (!queue->held)
        return output_flush(error);
    /* A failure is told by the world's next update, or on closing. */
    if (karst_world_is_behind(queue->world))
        karst_world_save(queue->world, NULL);
    bool whole = !ferror(queue->held);
    whole &= fclose(queue->held) == 0;
    (void)fwrite(queue->text, 1, queue->size, stdout);
    free(queue->text);
    *queue = (answers){.world = queue->world, .script = queue->script};
    return output_flush(error) && (whole || fail_to_hold(error));
}
