/* The second fixed stage of a draw: it finds the pixels whose centres a triangle covers, in blocks of 4 x 4.
 * Vertices are snapped to 1/256 of a pixel, and from there on coverage is exact, in integers. */
#include "clip.h"

enum { SUBPIXEL_BITS = 8, SUBPIXELS = 1 << SUBPIXEL_BITS, BLOCK_SIDE = 4 };

/* The centre of pixel (x, y) is inside an edge if at + per_x * x + per_y * y is not negative. */
struct edge {
  int64_t at;
  int32_t per_x, per_y;
};

/* The pixels from left and top, up to but without right and bottom. */
struct box {
  int32_t left, top, right, bottom;
};

struct triangle {
  struct box box;
  struct edge edges[3];
  struct spv2ir_triangle shaded;
};

static int32_t lesser(int32_t a, int32_t b) { return a < b ? a : b; }
static int32_t greater(int32_t a, int32_t b) { return a > b ? a : b; }

/* A centre that is exactly on an edge belongs to the triangle if that is its top edge or a left one. */
static struct edge edge_between(const int32_t from[2], const int32_t to[2]) {
  int64_t per_x = from[1] - to[1], per_y = to[0] - from[0];
  int is_top_left = per_x > 0 || (per_x == 0 && per_y > 0);
  int64_t at_first_center = per_x * (SUBPIXELS / 2 - from[0]) + per_y * (SUBPIXELS / 2 - from[1]) - !is_top_left;
  return (struct edge){at_first_center >> SUBPIXEL_BITS, per_x, per_y};
}

/* Returns whether the corner has a place on the screen. One behind the eye has none, nor has a NaN. */
static int snap(int32_t snapped[2], const struct corner *c, double inverse_w, const uint32_t size[2]) {
  for (int k = 0; k < 2; k++) {
    double across = c->position[k] * inverse_w;
    if (!(inverse_w > 0 && fabs(across) <= GUARD_BAND + 1)) return 0;
    snapped[k] = __builtin_rint((across + 1) * size[k] * (SUBPIXELS / 2));
  }
  return 1;
}

/* Gives the plane that has some values at the corners. Sides has the way from the first corner to each other one. */
static void fit_plane(float plane[3], const double values[3], const double sides[2][2], double inverse_area, const double to_origin[2]) {
  double rise[2] = {values[1] - values[0], values[2] - values[0]};
  double per_x = (rise[0] * sides[1][1] - rise[1] * sides[0][1]) * inverse_area;
  double per_y = (rise[1] * sides[0][0] - rise[0] * sides[1][0]) * inverse_area;
  plane[0] = values[0] + per_x * to_origin[0] + per_y * to_origin[1];
  plane[1] = per_x * SUBPIXELS;
  plane[2] = per_y * SUBPIXELS;
}

/* Fills in all of a triangle but its records and its primitive. It returns 0 if no pixel's centre can be in it. */
static int set_up(struct triangle *t, const struct corner *const corners[3], const uint32_t size[2]) {
  int32_t p[3][2];
  double inverse_w[3];
  for (int i = 0; i < 3; i++) {
    inverse_w[i] = 1 / corners[i]->position[3];
    if (!snap(p[i], corners[i], inverse_w[i], size)) return 0;
  }
  int32_t first[2], past[2];
  for (int k = 0; k < 2; k++) {
    first[k] = greater((lesser(lesser(p[0][k], p[1][k]), p[2][k]) + SUBPIXELS / 2 - 1) >> SUBPIXEL_BITS, 0);
    past[k] = lesser((greater(greater(p[0][k], p[1][k]), p[2][k]) + SUBPIXELS / 2) >> SUBPIXEL_BITS, size[k]);
  }
  const double sides[2][2] = {{p[1][0] - p[0][0], p[1][1] - p[0][1]}, {p[2][0] - p[0][0], p[2][1] - p[0][1]}};
  int64_t area = (int64_t)sides[0][0] * (int64_t)sides[1][1] - (int64_t)sides[1][0] * (int64_t)sides[0][1];
  if (area == 0 || first[0] >= past[0] || first[1] >= past[1]) return 0;

  /* With y down, a triangle that is counter-clockwise in the picture has a negative area. */
  int front = area < 0;
  t->box = (struct box){first[0], first[1], past[0], past[1]};
  for (int i = 0; i < 3; i++) t->edges[i] = front ? edge_between(p[(i + 1) % 3], p[i]) : edge_between(p[i], p[(i + 1) % 3]);
  t->shaded.front_facing = front;

  double to_origin[2], values[3], inverse_area = 1.0 / area;
  for (int k = 0; k < 2; k++) t->shaded.origin[k] = first[k], to_origin[k] = first[k] * SUBPIXELS - p[0][k];
  for (int vertex = 0; vertex < 3; vertex++) {
    for (int i = 0; i < 3; i++) values[i] = corners[i]->weights[vertex] * inverse_w[i];
    fit_plane(t->shaded.weights[vertex], values, sides, inverse_area, to_origin);
  }
  for (int i = 0; i < 3; i++) values[i] = corners[i]->position[2] * inverse_w[i];
  fit_plane(t->shaded.depth, values, sides, inverse_area, to_origin);
  return 1;
}

typedef int32_t block_of_ints __attribute__((ext_vector_type(16)));
typedef _Bool block_of_bits __attribute__((ext_vector_type(16)));

static const block_of_ints columns = {0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3};
static const block_of_ints rows = {0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3};

/* Returns a bit for each pixel of the block at (x, y) that is in a triangle, and in a box. */
static uint32_t coverage(const struct triangle *t, struct box box, int32_t x, int32_t y) {
  /* Within a block, an edge's value changes by less than this. So one that is further from 0 can be cut down to 32 bits. */
  const int64_t far = 1 << 30;
  block_of_ints signs = (box.right - 1 - x - columns) | (box.bottom - 1 - y - rows);
  for (const struct edge *e = t->edges; e < t->edges + 3; e++) {
    int64_t at = e->at + (int64_t)e->per_x * x + (int64_t)e->per_y * y;
    signs |= (int32_t)(at < -far ? -far : at > far ? far : at) + e->per_x * columns + e->per_y * rows;
  }
  block_of_bits inside = __builtin_convertvector(signs >= 0, block_of_bits);
  uint16_t bits;
  __builtin_memcpy(&bits, &inside, sizeof bits);
  return bits;
}

/* Calls emit for each block of a triangle that has a pixel in the rows from top to bottom, which are even. */
static inline void rasterize(const struct triangle *t, int32_t top, int32_t bottom, void (*emit)(struct spv2ir_block, void *),
                             void *context) {
  struct box box = {t->box.left & ~1, greater(t->box.top & ~1, top), t->box.right, lesser(t->box.bottom, bottom)};
  for (int32_t y = box.top; y < box.bottom; y += BLOCK_SIDE) {
    for (int32_t x = box.left; x < box.right; x += BLOCK_SIDE) {
      uint32_t covered = coverage(t, box, x, y);
      if (covered) emit((struct spv2ir_block){&t->shaded, x, y, covered}, context);
    }
  }
}
