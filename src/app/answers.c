#include "app/answers.h"

#include <stdlib.h>

#include "app/output.h"
#include "platform/process.h"

static const double LONGEST_HOLD_SECONDS = 2;

static bool fail_to_hold(karst_error *error) {
    return karst_fail(error, KARST_ERROR_MEMORY, "out of memory for the answers");
}

static bool hold(answer_batch *batch, const char *line, uint64_t last_edit, karst_error *error) {
    if (!batch->stream) {
        batch->stream = open_memstream(&batch->text, &batch->size);
        batch->since = process_clock();
    }
    if (!batch->stream)
        return fail_to_hold(error);
    if (line)
        (void)fprintf(batch->stream, "%s\n", line);
    batch->last_edit = last_edit;
    return true;
}

static bool print_batch(answer_batch *batch, karst_error *error) {
    if (!batch->stream)
        return true;
    bool whole = !ferror(batch->stream);
    whole &= fclose(batch->stream) == 0;
    (void)fwrite(batch->text, 1, batch->size, stdout);
    free(batch->text);
    *batch = (answer_batch){0};
    return output_flush(error) && (whole || fail_to_hold(error));
}

static bool print_all(answers *queue, karst_error *error) {
    bool printed = print_batch(&queue->batches[!queue->filling], error);
    return print_batch(&queue->batches[queue->filling], error) && printed;
}

bool answers_add(answers *queue, const char *line, karst_error *error) {
    karst_backlog backlog = karst_world_backlog(queue->world);
    if (!backlog.behind) {
        if (!print_all(queue, error))
            return false;
        if (line)
            (void)puts(line);
        return output_flush(error);
    }
    answer_batch *older = &queue->batches[!queue->filling];
    if (!hold(&queue->batches[queue->filling], line, backlog.made, error))
        return false;
    if (older->last_edit <= backlog.saved) {
        if (!print_batch(older, error))
            return false;
        queue->filling = !queue->filling;
    }
    bool can_wait = lines_is_ready(queue->source) &&
                    process_clock() < queue->batches[!queue->filling].since + LONGEST_HOLD_SECONDS;
    return can_wait || answers_release(queue, error);
}

bool answers_release(answers *queue, karst_error *error) {
    /* A failure is told by the world's next update, or on closing. */
    if (karst_world_backlog(queue->world).behind)
        karst_world_save(queue->world, NULL);
    return print_all(queue, error);
}
