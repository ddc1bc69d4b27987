#include "render/daylight.h"

#include "common/numbers.h"

#include <cglm/cglm.h>

/* Radians by which the sun's path leans south. */
#define TILT 0.45
/* The height of the sun at which the moon takes over the lighting; neither gives any there. */
#define MOONRISE (-0.1F)

/* Colours by the sine of the sun's height, rising. */
static const struct {
    float height;
    daylight colors;
} keys[] = {
    {-0.30F,
     {.zenith = {0.020F, 0.035F, 0.095F},
      .horizon = {0.085F, 0.125F, 0.230F},
      .glow = {0.100F, 0.100F, 0.220F, 0},
      .sun = {0, 0, 0, 1},
      .ambient = {0.170F, 0.210F, 0.400F},
      .direct = {0.080F, 0.110F, 0.160F},
      .cloud_edge = {0.170F, 0.205F, 0.310F},
      .cloud_core = {0.075F, 0.100F, 0.180F}}},
    {MOONRISE,
     {.zenith = {0.060F, 0.090F, 0.240F},
      .horizon = {0.240F, 0.220F, 0.400F},
      .glow = {0.850F, 0.360F, 0.260F, 0.75F},
      .sun = {0.500F, 0.150F, 0.080F, 0.45F},
      .ambient = {0.360F, 0.340F, 0.520F},
      .cloud_edge = {0.520F, 0.300F, 0.400F},
      .cloud_core = {0.170F, 0.150F, 0.290F}}},
    {0.01F,
     {.zenith = {0.190F, 0.280F, 0.540F},
      .horizon = {0.700F, 0.530F, 0.590F},
      .glow = {1.000F, 0.520F, 0.220F, 1},
      .sun = {1.000F, 0.560F, 0.240F, 0},
      .ambient = {0.660F, 0.550F, 0.620F},
      .direct = {0.640F, 0.320F, 0.060F},
      .cloud_edge = {1.000F, 0.660F, 0.500F},
      .cloud_core = {0.480F, 0.360F, 0.500F}}},
    {0.16F,
     {.zenith = {0.260F, 0.450F, 0.780F},
      .horizon = {0.800F, 0.780F, 0.800F},
      .glow = {1.000F, 0.800F, 0.500F, 0.8F},
      .sun = {1.000F, 0.840F, 0.560F, 0},
      .ambient = {0.800F, 0.740F, 0.740F},
      .direct = {0.480F, 0.350F, 0.130F},
      .cloud_edge = {1.000F, 0.930F, 0.820F},
      .cloud_core = {0.740F, 0.710F, 0.770F}}},
    {0.42F,
     {.zenith = {0.270F, 0.510F, 0.920F},
      .horizon = {0.730F, 0.850F, 0.970F},
      .glow = {0.920F, 0.940F, 0.960F, 0.3F},
      .sun = {1.000F, 0.960F, 0.820F, 0},
      .ambient = {0.810F, 0.830F, 0.890F},
      .direct = {0.260F, 0.220F, 0.130F},
      .cloud_edge = {1.000F, 1.000F, 1.000F},
      .cloud_core = {0.830F, 0.870F, 0.940F}}},
};

enum { KEY_COUNT = LENGTH(keys) };

void daylight_set(scene *shared, double day) {
    double angle = (day - 0.25) * 2 * M_PI;
    shared->to_sun[0] = (float)cos(angle);
    shared->to_sun[1] = (float)(sin(angle) * cos(TILT));
    shared->to_sun[2] = (float)(sin(angle) * sin(TILT));
    float height = shared->to_sun[1];
    glm_vec3_scale(shared->to_sun, height > MOONRISE ? 1 : -1, shared->to_light);

    int key = 0;
    while (key < KEY_COUNT - 2 && height > keys[key + 1].height)
        key++;
    float blend = glm_percentc(keys[key].height, keys[key + 1].height, height);
    daylight low = keys[key].colors;
    daylight high = keys[key + 1].colors;
    daylight *colors = &shared->colors;
    glm_vec4_lerp(low.zenith, high.zenith, blend, colors->zenith);
    glm_vec4_lerp(low.horizon, high.horizon, blend, colors->horizon);
    glm_vec4_lerp(low.glow, high.glow, blend, colors->glow);
    glm_vec4_lerp(low.sun, high.sun, blend, colors->sun);
    glm_vec4_lerp(low.ambient, high.ambient, blend, colors->ambient);
    glm_vec4_lerp(low.direct, high.direct, blend, colors->direct);
    glm_vec4_lerp(low.cloud_edge, high.cloud_edge, blend, colors->cloud_edge);
    glm_vec4_lerp(low.cloud_core, high.cloud_core, blend, colors->cloud_core);
}
