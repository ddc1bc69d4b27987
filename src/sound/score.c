#include "sound/score.h"

enum { TIMBRE_STRANDS = 6 };

#define TONE(gain, hertz, seconds)                                                                 \
    { STRAND_TONE, gain, hertz, 0.0006F, .decay = (seconds) }
#define THUD(gain, hertz, decay)                                                                   \
    { STRAND_TONE, gain, hertz, 0.003F, decay, .glide = -0.3F }

/* One knock on each material. Hard things ring briefly at pitches that are not harmonic, and loose
 * things are many small collisions. */
static const strand TIMBRES[PACK_SOUND_COUNT][TIMBRE_STRANDS] = {
    [PACK_SOUND_STONE] = {THUD(0.25F, 150, 0.016F),
                          {STRAND_NOISE, 0.2F, 850, 0.0005F, 0.011F, .q = 1.6F},
                          {STRAND_NOISE, 0.14F, 2300, 0.0003F, 0.006F, .q = 1.4F},
                          {STRAND_GRAINS, 0.04F, 3400, 0.004F, 0.03F, 0.7F, .rate = 450}},
    [PACK_SOUND_WOOD] = {TONE(0.24F, 185, 0.024F),
                         TONE(0.2F, 405, 0.017F),
                         TONE(0.12F, 690, 0.012F),
                         TONE(0.06F, 1170, 0.01F),
                         {STRAND_NOISE, 0.11F, 1100, 0.0004F, 0.011F, .q = 0.7F}},
    [PACK_SOUND_SOIL] = {THUD(0.18F, 105, 0.024F),
                         {STRAND_NOISE, 0.13F, 330, 0.004F, 0.026F, .q = 0.8F},
                         {STRAND_GRAINS, 0.055F, 1400, 0.008F, 0.04F, 0.6F, .rate = 500}},
    [PACK_SOUND_GRASS] = {THUD(0.11F, 100, 0.022F),
                          {STRAND_NOISE, 0.07F, 380, 0.006F, 0.028F, .q = 0.7F},
                          {STRAND_GRAINS, 0.075F, 3200, 0.018F, 0.048F, 0.5F, .rate = 1100}},
    [PACK_SOUND_LEAVES] = {{STRAND_GRAINS, 0.11F, 4400, 0.02F, 0.06F, 0.55F, .rate = 600},
                           {STRAND_GRAINS, 0.06F, 1700, 0.008F, 0.045F, 1, .rate = 160}},
    [PACK_SOUND_SAND] = {THUD(0.06F, 90, 0.024F),
                         {STRAND_GRAINS, 0.075F, 2300, 0.03F, 0.05F, 0.45F, 3000, .glide = -0.3F},
                         {STRAND_NOISE, 0.07F, 520, 0.016F, 0.04F, .q = 0.6F}},
    [PACK_SOUND_GRAVEL] = {THUD(0.11F, 115, 0.02F),
                           {STRAND_GRAINS, 0.13F, 1050, 0.008F, 0.05F, 1.3F, .rate = 260},
                           {STRAND_GRAINS, 0.1F, 2900, 0.01F, 0.055F, 1.1F, .rate = 330}},
    [PACK_SOUND_SNOW] = {{STRAND_NOISE, 0.08F, 240, 0.012F, 0.04F, .q = 0.8F},
                         {STRAND_CREAK, 0.1F, 950, 0.03F, 0.05F, 1.6F, 130, .glide = 0.3F},
                         {STRAND_GRAINS, 0.06F, 2100, 0.025F, 0.055F, 0.9F, .rate = 420}},
    [PACK_SOUND_GLASS] = {THUD(0.2F, 190, 0.014F),
                          TONE(0.11F, 1650, 0.03F),
                          TONE(0.08F, 2830, 0.024F),
                          TONE(0.05F, 4710, 0.016F),
                          {STRAND_NOISE, 0.09F, 3000, 0.0003F, 0.004F, .q = 0.8F}},
    [PACK_SOUND_METAL] = {THUD(0.2F, 160, 0.018F),
                          TONE(0.1F, 520, 0.085F),
                          TONE(0.08F, 1190, 0.07F),
                          TONE(0.055F, 1970, 0.055F),
                          TONE(0.035F, 3240, 0.04F),
                          {STRAND_NOISE, 0.09F, 2600, 0.0003F, 0.005F, .q = 0.8F}},
    [PACK_SOUND_CLOTH] = {THUD(0.12F, 95, 0.026F),
                          {STRAND_NOISE, 0.12F, 300, 0.012F, 0.032F, .q = 0.6F},
                          {STRAND_NOISE, 0.02F, 1500, 0.02F, 0.04F, .q = 0.5F}},
    [PACK_SOUND_MUD] = {THUD(0.13F, 100, 0.028F),
                        {STRAND_NOISE, 0.12F, 420, 0.014F, 0.04F, 3, .glide = 0.9F},
                        {STRAND_GRAINS, 0.06F, 1900, 0.02F, 0.05F, 2.5F, .rate = 170}},
    [PACK_SOUND_WATER] = {{STRAND_NOISE, 0.09F, 600, 0.014F, 0.05F, 1, .glide = 0.5F},
                          {STRAND_GRAINS, 0.05F, 2800, 0.025F, 0.075F, 0.7F, .rate = 900}},
    [PACK_SOUND_LAVA] = {{STRAND_NOISE, 0.16F, 150, 0.025F, 0.08F, 1.5F, .glide = 0.4F},
                         {STRAND_GRAINS, 0.025F, 5200, 0.04F, 0.12F, 0.7F, .rate = 1500}},
};

typedef struct composer {
    score made;
    dice *luck;
    pack_sound material;
    float gain, pitch; /* of all of it */
} composer;

/* How a knock differs from the material's own. */
typedef struct touch {
    float gain, pitch, length, delay;
} touch;

static float around(composer *self, float middle, float spread) {
    return middle * dice_between(self->luck, 1 - spread, 1 + spread);
}

static void add(composer *self, strand part) {
    part.gain *= around(self, self->gain, 0.2F);
    part.hertz *= around(self, self->pitch, 0.04F);
    part.decay = around(self, part.decay, 0.12F);
    if (self->made.count < SCORE_STRAND_LIMIT)
        self->made.strands[self->made.count++] = part;
}

static void knock(composer *self, touch how) {
    const strand *timbre = TIMBRES[self->material];
    for (int i = 0; i < TIMBRE_STRANDS && timbre[i].gain > 0; i++) {
        strand part = timbre[i];
        part.gain *= how.gain;
        part.hertz *= how.pitch;
        part.decay *= how.length;
        part.delay = how.delay;
        add(self, part);
    }
}

/* A bubble rings for longer the larger it is, and rises in pitch as it nears the surface. */
static void bubble(composer *self, int count, float gain, float seconds) {
    float lowest = self->material == PACK_SOUND_LAVA ? 110 : 380;
    for (int i = 0; i < count; i++) {
        float hertz = lowest * exp2f(dice_between(self->luck, 0, 2.2F));
        add(self, (strand){STRAND_TONE, around(self, gain, 0.5F), hertz, 0.001F, 0.006F + 9 / hertz,
                           .glide = 0.3F, .delay = dice_between(self->luck, 0.01F, seconds)});
    }
}

static void shatter(composer *self) {
    add(self, (strand){STRAND_NOISE, 0.13F, 4800, 0.0005F, 0.035F, .q = 0.6F});
    add(self, (strand){STRAND_GRAINS, 0.08F, 6200, 0.005F, 0.11F, 2, .rate = 140});
    for (int i = 0; i < 16; i++) {
        float late = dice_between(self->luck, 0, 1);
        float hertz = 2300 * exp2f(dice_between(self->luck, 0, 1.8F));
        add(self, (strand){STRAND_TONE, 0.09F * (1.2F - late), hertz, 0.0006F, 0.03F,
                           .delay = 0.36F * late * late});
    }
}

static void step(composer *self) {
    knock(self, (touch){0.56F, 1, 0.9F, 0});
    knock(self, (touch){0.22F, 1.15F, 0.8F, around(self, 0.07F, 0.25F)}); /* heel, then toe */
}

static void dig(composer *self) {
    knock(self, (touch){1, 0.85F, 1.5F, 0});
    if (self->material == PACK_SOUND_GLASS) {
        shatter(self);
        return;
    }
    if (self->material == PACK_SOUND_STONE || self->material == PACK_SOUND_WOOD)
        add(self, (strand){STRAND_GRAINS, 0.11F, 1500, 0.004F, 0.07F, 1, 240, .glide = -0.3F});
    for (int piece = 1; piece <= 3; piece++)
        knock(self, (touch){0.36F / (float)piece, around(self, 1.4F, 0.2F), 0.7F,
                            around(self, 0.065F * (float)piece, 0.25F)});
}

static void place(composer *self) {
    knock(self, (touch){1, 0.9F, 1.15F, 0});
}

static void latch(composer *self, float delay) {
    add(self, (strand){STRAND_NOISE, 0.12F, 2700, 0.0003F, 0.005F, 5, .delay = delay});
    add(self, (strand){STRAND_NOISE, 0.08F, 1800, 0.0003F, 0.007F, 5, .delay = delay + 0.03F});
}

static void swing_open(composer *self) {
    float hinge = self->material == PACK_SOUND_METAL ? 1.8F : 1;
    float rate = around(self, 75 * hinge, 0.2F);
    latch(self, 0);
    knock(self, (touch){0.35F, 1.1F, 0.8F, 0.02F});
    add(self, (strand){STRAND_CREAK, 0.13F, 620 * hinge, 0.09F, 0.1F, 7, rate, 0.35F, 0.05F});
    add(self, (strand){STRAND_CREAK, 0.07F, 1450 * hinge, 0.09F, 0.09F, 8, rate, 0.35F, 0.05F});
}

static void swing_shut(composer *self) {
    add(self, (strand){STRAND_NOISE, 0.05F, 300, 0.04F, 0.04F, .q = 0.7F});
    knock(self, (touch){1.05F, 0.62F, 1.6F, 0.06F});
    latch(self, 0.075F);
}

static void splash(composer *self) {
    add(self, (strand){STRAND_NOISE, 0.2F, 190, 0.008F, 0.07F, 1.4F, .glide = 0.4F});
    knock(self, (touch){1.3F, 1.2F, 1.6F, 0});
    knock(self, (touch){0.6F, 1.5F, 2.6F, 0.14F}); /* the spray comes down */
    bubble(self, 16, 0.06F, 0.7F);
}

static void stroke(composer *self) {
    float hertz = TIMBRES[self->material][0].hertz;
    add(self, (strand){STRAND_NOISE, 0.1F, hertz * 0.8F, 0.15F, 0.13F, 1, .glide = 0.4F});
    knock(self, (touch){0.35F, 0.9F, 2, 0.12F});
    bubble(self, 5, 0.03F, 0.45F);
}

static void drip(composer *self) {
    self->pitch *= 1.7F;
    bubble(self, 1, 0.14F, 0.02F);
}

score score_compose(cue asked, dice *luck) {
    static void (*const WRITERS[CUE_KIND_COUNT])(composer *) = {
        step, dig, place, swing_open, swing_shut, splash, stroke, drip};
    composer self = {.luck = luck, .material = asked.material, .gain = asked.gain};
    self.pitch = around(&self, 1, 0.09F);
    WRITERS[asked.kind](&self);
    if (asked.material >= PACK_SOUND_WATER && asked.kind <= CUE_PLACE)
        bubble(&self, 4, asked.kind == CUE_STEP ? 0.03F : 0.08F, 0.2F);
    return self.made;
}
