/* The first fixed stage of a draw: it drops the triangles that cannot be seen, and cuts the others to what can. */
#include <math.h>
#include <stdint.h>

#include "spv2ir.h"

/* The planes are z = 0 and z = w, the four sides of the guard band, and the shader's clip distances. */
enum { DEPTH_PLANES = 2, SIDE_PLANES = 4, DISTANCES = 8, PLANES = DEPTH_PLANES + SIDE_PLANES + DISTANCES };

/* The sides are not cut at the viewport, as the rasteriser keeps to that anyway. They are cut this many viewports out,
 * so that its integers cannot overflow. */
#define GUARD_BAND 8.0

/* Each plane adds at most one corner to a convex polygon. Rounding can dent one, so there is room for more. */
enum { MAX_CORNERS = 3 + 2 * PLANES };

struct corner {
  double position[4];
  double weights[3]; /* of the triangle's vertices */
};

struct polygon {
  int count;
  struct corner corners[MAX_CORNERS];
};

/* Inside a plane, the distance is not negative. */
static double distance_to(int plane, const struct corner *c, const float *const records[3]) {
  const double *p = c->position;
  if (plane < DEPTH_PLANES) return plane == 0 ? p[2] : p[3] - p[2];
  plane -= DEPTH_PLANES;
  if (plane < SIDE_PLANES) return GUARD_BAND * p[3] + (plane & 1 ? -p[plane / 2] : p[plane / 2]);
  double sum = 0;
  for (int i = 0; i < 3; i++) sum += c->weights[i] * records[i][SPV2IR_CLIP_DISTANCES + plane - SIDE_PLANES];
  return sum;
}

/* After a bit for each plane, outside() has one for each cull distance and for each side of the viewport. */
enum { CULLED = PLANES, OFF_SCREEN = CULLED + DISTANCES, NOT_FINITE = OFF_SCREEN + SIDE_PLANES };

/* Returns a bit for each way in which a vertex is outside. */
static uint32_t outside(const float *record) {
  float x = record[0], y = record[1], z = record[2], w = record[3], band = GUARD_BAND * w;
  uint32_t bits = (z < 0) | (z > w) << 1 | (x < -band) << 2 | (x > band) << 3 | (y < -band) << 4 | (y > band) << 5;
  for (int i = 0; i < DISTANCES; i++) {
    bits |= !(record[SPV2IR_CLIP_DISTANCES + i] >= 0) << (DEPTH_PLANES + SIDE_PLANES + i);
    bits |= (record[SPV2IR_CULL_DISTANCES + i] < 0) << (CULLED + i);
  }
  bits |= ((x < -w) | (x > w) << 1 | (y < -w) << 2 | (y > w) << 3) << OFF_SCREEN;
  return bits | !(isfinite(x) && isfinite(y) && isfinite(z) && isfinite(w)) << NOT_FINITE;
}

/* Going always from the inside, two triangles that share an edge get the same corner on it, and leave no crack. */
static struct corner crossing(const struct corner *in, double in_distance, const struct corner *out, double out_distance) {
  double t = in_distance / (in_distance - out_distance);
  struct corner c;
  for (int k = 0; k < 4; k++) c.position[k] = in->position[k] + t * (out->position[k] - in->position[k]);
  for (int i = 0; i < 3; i++) c.weights[i] = in->weights[i] + t * (out->weights[i] - in->weights[i]);
  return c;
}

static void cut(struct polygon *polygon, int plane, const float *const records[3]) {
  struct polygon whole = *polygon;
  polygon->count = 0;
  for (int i = 0; i < whole.count && polygon->count + 2 <= MAX_CORNERS; i++) {
    const struct corner *from = &whole.corners[i], *to = &whole.corners[(i + 1) % whole.count];
    double from_distance = distance_to(plane, from, records), to_distance = distance_to(plane, to, records);
    if (from_distance >= 0) polygon->corners[polygon->count++] = *from;
    if (from_distance > 0 && to_distance < 0) polygon->corners[polygon->count++] = crossing(from, from_distance, to, to_distance);
    if (from_distance < 0 && to_distance > 0) polygon->corners[polygon->count++] = crossing(to, to_distance, from, from_distance);
  }
}

/* Gives what is left of a triangle, given what outside() says of each vertex. */
static void clip(struct polygon *polygon, const float *const records[3], const uint32_t outsides[3]) {
  uint32_t of_all = outsides[0] & outsides[1] & outsides[2], of_any = outsides[0] | outsides[1] | outsides[2];
  polygon->count = 0;
  if (of_all || of_any >> NOT_FINITE) return;
  for (; polygon->count < 3; polygon->count++) {
    const float *p = records[polygon->count];
    int i = polygon->count;
    polygon->corners[i] = (struct corner){{p[0], p[1], p[2], p[3]}, {i == 0, i == 1, i == 2}};
  }
  for (uint32_t planes = of_any & ((1 << PLANES) - 1); planes; planes &= planes - 1) cut(polygon, __builtin_ctz(planes), records);
}
