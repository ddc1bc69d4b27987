/* Named places, kept in the world and shared by its players and dimensions.
 *
 * Call these from the world's thread. They are saved as the clock is. */
#ifndef KARST_WAYPOINT_H
#define KARST_WAYPOINT_H

#include "karst/sim.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { KARST_WAYPOINT_LIMIT = 4096 };

typedef struct karst_waypoint {
    char name[KARST_NAME_LIMIT + 1];
    char dimension[KARST_NAME_LIMIT + 1];
    karst_vec3 feet;
    double yaw, pitch;
} karst_waypoint;

/* In order of creation, and borrowed until one is set or removed. NULL past the last. */
const karst_waypoint *karst_sim_waypoint_at(const karst_sim *sim, size_t index);
/* Likewise, by name. The case of ASCII letters does not matter. */
const karst_waypoint *karst_sim_find_waypoint(const karst_sim *sim, const char *name,
                                              karst_error *error);
/* Makes one in the present dimension, in place of any that has the name. */
bool karst_sim_set_waypoint(karst_sim *sim, const char *name, karst_vec3 feet, double yaw,
                            double pitch, karst_error *error);
bool karst_sim_remove_waypoint(karst_sim *sim, const char *name, karst_error *error);

#ifdef __cplusplus
}
#endif
#endif
