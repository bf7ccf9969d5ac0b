/* Tests of clipping and rasterising, with no shader. It takes the name of one, and prints what is wrong. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../host/raster.h"

enum { WIDTH = 37, HEIGHT = 22, WORDS = SPV2IR_LOCATIONS };

static const uint32_t size[2] = {WIDTH, HEIGHT};
static int hits[HEIGHT][WIDTH], fronts;
static float weights[HEIGHT][WIDTH][3], depths[HEIGHT][WIDTH];

#define EXPECT(condition) ((condition) ? 0 : printf("line %d: %s\n", __LINE__, #condition))
#define EACH_PIXEL for (int y = 0; y < HEIGHT; y++) for (int x = 0; x < WIDTH; x++)

static float plane_at(const struct spv2ir_triangle *t, const float plane[3], int x, int y) {
  return plane[0] + plane[1] * (x + 0.5f - t->origin[0]) + plane[2] * (y + 0.5f - t->origin[1]);
}

static void mark(struct spv2ir_block block, void *unused) {
  const struct spv2ir_triangle *t = block.triangle;
  EXPECT(block.x % 2 == 0 && block.y % 2 == 0);
  for (int bit = 0; bit < 16; bit++) {
    int x = block.x + bit % 4, y = block.y + bit / 4;
    if (!(block.coverage >> bit & 1) || EXPECT(x < WIDTH && y < HEIGHT)) continue;
    hits[y][x]++, fronts += t->front_facing;
    float sum = 0;
    for (int i = 0; i < 3; i++) sum += weights[y][x][i] = plane_at(t, t->weights[i], x, y);
    for (int i = 0; i < 3; i++) weights[y][x][i] /= sum;
    depths[y][x] = plane_at(t, t->depth, x, y);
  }
}

/* It goes through two tiles, as a draw does. */
static void draw(const float *a, const float *b, const float *c) {
  const float *records[3] = {a, b, c};
  struct polygon polygon;
  clip(&polygon, records, (uint32_t[]){outside(a), outside(b), outside(c)});
  for (int i = 2; i < polygon.count; i++) {
    struct triangle t;
    if (!set_up(&t, (const struct corner *[]){&polygon.corners[0], &polygon.corners[i - 1], &polygon.corners[i]}, size)) continue;
    rasterize(&t, 0, 10, mark, NULL);
    rasterize(&t, 10, 32, mark, NULL);
  }
}

static float *vertex(float x, float y, float z, float w) {
  return memcpy(calloc(WORDS, sizeof(float)), (float[]){x, y, z, w}, 4 * sizeof(float));
}

static float *at_pixel(float x, float y) { return vertex(2 * x / WIDTH - 1, 2 * y / HEIGHT - 1, 0.5f, 1); }

static int total(void) {
  int sum = 0;
  EACH_PIXEL sum += hits[y][x];
  return sum;
}

static void fill_rule(void) {
  /* Every edge of this square goes through centres. */
  draw(at_pixel(2.5, 3.5), at_pixel(6.5, 3.5), at_pixel(6.5, 7.5));
  draw(at_pixel(2.5, 3.5), at_pixel(2.5, 7.5), at_pixel(6.5, 7.5));
  EACH_PIXEL EXPECT(hits[y][x] == (x >= 2 && x < 6 && y >= 3 && y < 7));
  EXPECT(fronts == 6); /* the second is counter-clockwise, and the diagonal is the first's left edge */
}

static float random_between(float low, float high) { return low + (high - low) * rand() / RAND_MAX; }

/* A fan whose rim is far off the screen, in and past the guard band, covers each pixel once. */
static void watertight(void) {
  srand(1);
  for (int round = 1; round <= 200; round++) {
    enum { SPOKES = 9 };
    float *hub = at_pixel(rand() % 74 / 2.0, rand() % 44 / 2.0), *rim[SPOKES];
    for (int i = 0; i < SPOKES; i++) {
      float angle = (i + random_between(0, 0.9)) * 6.2831853f / SPOKES, radius = random_between(4, round), w = random_between(1, 5);
      rim[i] = vertex(w * (radius + 4) * cosf(angle), w * (radius + 4) * sinf(angle), w / 2, w);
    }
    for (int i = 0; i < SPOKES; i++) draw(hub, rim[i], rim[(i + 1) % SPOKES]);
    EACH_PIXEL if (EXPECT(hits[y][x] == round)) return;
  }
}

/* One vertex is behind the eye, and one past the far plane. Each pixel's weights must lead back to it. */
static void perspective(void) {
  float *v[3] = {vertex(-3, 2, 3.5, 3), vertex(4, 1, 1, 2), vertex(0, -2, -2, -1)};
  draw(v[0], v[1], v[2]);
  EXPECT(total() > 100);
  EACH_PIXEL {
    float p[4] = {0};
    for (int k = 0; k < 12; k++) p[k % 4] += weights[y][x][k / 4] * v[k / 4][k % 4];
    if (!hits[y][x]) continue;
    EXPECT(fabsf((p[0] / p[3] + 1) * WIDTH / 2 - x - 0.5f) < 0.02f && fabsf((p[1] / p[3] + 1) * HEIGHT / 2 - y - 0.5f) < 0.02f);
    EXPECT(fabsf(p[2] / p[3] - depths[y][x]) < 1e-3f && depths[y][x] > -1e-3f && depths[y][x] < 1.001f);
  }
}

static void distances(void) {
  float *v[3] = {at_pixel(0, 0), at_pixel(2 * WIDTH, 0), at_pixel(0, 2 * HEIGHT)};
  v[0][SPV2IR_CLIP_DISTANCES + 7] = v[2][SPV2IR_CLIP_DISTANCES + 7] = 10;
  v[1][SPV2IR_CLIP_DISTANCES + 7] = 10 - 2 * WIDTH;
  v[0][SPV2IR_CULL_DISTANCES] = v[1][SPV2IR_CULL_DISTANCES] = -1;
  draw(v[0], v[1], v[2]);
  v[2][SPV2IR_CULL_DISTANCES] = -1;
  draw(v[0], v[1], v[2]);
  EACH_PIXEL EXPECT(hits[y][x] == (x < 10));
}

static void not_finite(void) {
  const float odd[] = {NAN, INFINITY, -INFINITY, 3e38f, -3e38f, 1e-45f, 0};
  for (int n = 0; n < 7; n++) {
    for (int word = 0; word <= SPV2IR_CLIP_DISTANCES; word++) {
      float *first = at_pixel(1, 1);
      first[word] = odd[n];
      int before = total();
      draw(first, at_pixel(30, 1), at_pixel(1, 20));
      if (n < 3 && word < 4) EXPECT(total() == before);
      EXPECT(total() - before <= WIDTH * HEIGHT);
    }
  }
  draw(vertex(0, 0, 0, 0), vertex(0, 0, 0, 0), vertex(1, 1, 0, 1));
}

int main(int count, char **names) {
#define TEST(name) if (!strcmp(names[1], #name)) return name(), 0;
  TEST(fill_rule) TEST(watertight) TEST(perspective) TEST(distances) TEST(not_finite)
  return 1;
}
