/* All of libkarst. Unless a header says otherwise:
 * - What a call is given is borrowed only for that call.
 * - No pointer may be NULL, and that is not checked. This holds for handles, text, functions and
 *   the places where results go, and for an array whose count is above 0. An error, an allocator
 *   and the `changed` of an edit may always be NULL.
 * - Numbers are checked, and so are boxes. One that is out of range, or not a number, fails with
 *   KARST_ERROR_INVALID. A call that cannot fail says what it does instead.
 * - What a call creates is the caller's, and goes before the things that it was made from.
 * - "The world's thread" is any one thread at a time, for a world and all that is made from it.
 *   Two worlds share nothing. */
#ifndef KARST_KARST_H
#define KARST_KARST_H

#include "karst/base.h"
#include "karst/blocks.h"
#include "karst/build.h"
#include "karst/chart.h"
#include "karst/clip.h"
#include "karst/command.h"
#include "karst/far.h"
#include "karst/formats.h"
#include "karst/glsl.h"
#include "karst/light.h"
#include "karst/lookalike.h"
#include "karst/memory.h"
#include "karst/mesh.h"
#include "karst/noise.h"
#include "karst/probe.h"
#include "karst/recipe.h"
#include "karst/saves.h"
#include "karst/sculpt.h"
#include "karst/senses.h"
#include "karst/shape.h"
#include "karst/sim.h"
#include "karst/smooth.h"
#include "karst/starter.h"
#include "karst/store.h"
#include "karst/transaction.h"
#include "karst/vertices.h"
#include "karst/view.h"
#include "karst/volume.h"
#include "karst/watch.h"
#include "karst/waypoint.h"
#include "karst/world.h"

#endif
