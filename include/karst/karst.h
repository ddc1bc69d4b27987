/* All of libkarst. */
#ifndef KARST_KARST_H
#define KARST_KARST_H

#include "karst/build.h"
#include "karst/chart.h"
#include "karst/clip.h"
#include "karst/command.h"
#include "karst/formats.h"
#include "karst/glsl.h"
#include "karst/noise.h"
#include "karst/recipe.h"
#include "karst/saves.h"
#include "karst/sculpt.h"
#include "karst/senses.h"
#include "karst/sim.h"
#include "karst/smooth.h"
#include "karst/starter.h"
#include "karst/vertices.h"
#include "karst/view.h"
#include "karst/volume.h"
#include "karst/watch.h"
#include "karst/waypoint.h"
#include "karst/world.h"

#endif
