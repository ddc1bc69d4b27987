/* Lamp light. Where all lamps have one colour and nothing tints it, the dimmer channels are the
 * brightest one less a constant, and one flood serves them all. */
#include "light/work.h"

/* What the palettes around say of the lamps. */
typedef struct lamp_survey {
    uint8_t brightest[KARST_CHANNEL_COUNT];
    bool mixed; /* they differ in colour */
} lamp_survey;

static void note_lamp(lamp_survey *survey, const uint8_t glow[3]) {
    uint8_t *brightest = &survey->brightest[KARST_CHANNEL_RED];
    if ((brightest[0] | brightest[1] | brightest[2]) && memcmp(brightest, glow, 3) != 0)
        survey->mixed = true;
    for (int i = 0; i < 3; i++)
        brightest[i] = (uint8_t)max_i32(brightest[i], glow[i]);
}

static lamp_survey survey_lamps(const neighbourhood *around) {
    lamp_survey survey = {0};
    for (int at = 0; at < 27; at++) {
        const chunk *cells = neighbour_chunk(around, at % 3 - 1, at / 9 - 1, at / 3 % 3 - 1);
        for (uint32_t entry = 0; entry < cells->palette_count; entry++) {
            const uint8_t *glow = block_info_of(around->blocks, cells->palette[entry])->def.glow;
            if (glow[0] | glow[1] | glow[2])
                note_lamp(&survey, glow);
        }
    }
    return survey;
}

static karst_channel brightest_channel(const lamp_survey *survey) {
    karst_channel best = KARST_CHANNEL_RED;
    for (karst_channel channel = best; channel < KARST_CHANNEL_COUNT; channel++)
        if (survey->brightest[channel] > survey->brightest[best])
            best = channel;
    return best;
}

static void aim_at_field(lighter *work) {
    work->cone[1] = (row_set){0};
    for (int z = FIELD_FIRST; z <= FIELD_LAST; z++)
        work->cone[1].layers[z] = bits_in_reach(1);
    KERNEL(flood_aim)(work);
}

/* The layers that the lamps can light on the way to the field. Forgets lamps that cannot. */
static uint64_t layers_lit(lighter *work) {
    uint64_t lit = 0, spreading = 0;
    for (int level = KARST_LIGHT_MAX; level > 0; level--) {
        sparse_cube *lamps = &work->arrivals[level];
        uint64_t layers =
            lamps->layers ? row_set_shared_layers(&lamps->rows, &work->cone[level]) : 0;
        if (!layers)
            lamps->layers = 0;
        spreading = (spreading | spreading << 1 | spreading >> 1 | layers) & bits_in_reach(level);
        lit |= spreading;
    }
    return lit;
}

/* Fills in that channel and any that can share its flood, and takes them out of the survey. */
static void light_channel(lighter *work, const neighbourhood *around, lamp_survey *survey,
                          karst_channel lead, karst_light_field *field) {
    int level = survey->brightest[lead];
    KERNEL(lamps_gather)(work->arrivals, around, lead);
    uint64_t layers = layers_lit(work);
    KERNEL(medium_gather)(&work->through, around, lead, layers);
    canvas canvases[KARST_CHANNEL_COUNT];
    int canvas_count = 0;
    for (karst_channel channel = KARST_CHANNEL_RED; channel < KARST_CHANNEL_COUNT; channel++) {
        bool alike = !survey->mixed && !(layers && work->through.unlike[lead] >> channel & 1);
        if (survey->brightest[channel] > 0 && (channel == lead || alike)) {
            canvases[canvas_count++] =
                (canvas){&field->channels[channel], level - survey->brightest[channel]};
            survey->brightest[channel] = 0;
        }
    }
    if (!layers)
        return;
    for (int i = 0; i < canvas_count; i++)
        memset(canvases[i].channel->planes, 0, sizeof canvases[i].channel->planes);
    for (int i = 0; i < 2; i++)
        cube_fill_layers(&work->lit[i], layers | layers << 1 | layers >> 1, 0);
    KERNEL(flood_run)(work, level, &(row_set){0}, canvases, canvas_count);
}

void KERNEL(light_lamps)(lighter *work, const neighbourhood *around, karst_light_field *field) {
    lamp_survey survey = survey_lamps(around);
    if (survey.brightest[brightest_channel(&survey)] > 0)
        aim_at_field(work);
    for (karst_channel lead; survey.brightest[lead = brightest_channel(&survey)] > 0;)
        light_channel(work, around, &survey, lead, field);
}
