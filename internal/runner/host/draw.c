/* The child process of a draw. Its first block is a struct draw.
 *
 * It takes as many instances at a time as fit a budget. Their vertices are shaded, their triangles are clipped and set
 * up in bundles, and then each tile goes through all the triangles in order. Each of those three steps runs on all
 * threads. A tile is a band of rows that one thread has to itself, so no pixel depends on how many threads there are. */
#include "raster.h"
#include "threads.h"

/* draw.go lays this out. */
struct draw {
  const struct spv2ir_job *job;
  struct spv2ir_vertices vertices;   /* of one instance; it has records only if there is no vertex shader */
  struct spv2ir_fragments fragments; /* without blocks */
  const uint32_t *corners;           /* the number of each triangle's three vertices, or NULL if they follow each other */
  uint32_t triangle_count, instance_count, size[2];
};

enum {
  VERTICES_PER_TASK = 1024,
  TRIANGLES_PER_BUNDLE = 256,
  BUNDLES_AT_ONCE = 1024,
  VERTICES_AT_ONCE = 1 << 18,
  TILE_ROWS = 32,
  BLOCKS_PER_CALL = 256,
};

struct bundle {
  struct triangle *triangles;
  uint32_t count, room;
  int32_t top, bottom; /* the rows that they touch */
};

static __typeof__(spv2ir_shade_vertices) *vertex_shader; /* or NULL */
static __typeof__(spv2ir_shade_fragments) *fragment_shader;
static const struct draw *draw;
static uint64_t first_instance, instances; /* that are in hand */
static uint64_t first_triangle, triangles; /* of those instances, that are in hand */
static uint64_t tasks_per_instance;
static float *records;
static uint32_t *outsides; /* of each record */
static struct bundle bundles[BUNDLES_AT_ONCE];

static uint64_t parts(uint64_t count, uint64_t each) { return (count + each - 1) / each; }
static uint64_t fewer(uint64_t a, uint64_t b) { return a < b ? a : b; }

/* A vertex's place counts through all the instances in hand. */
static float *record_of(uint64_t place) { return records + place * draw->vertices.record_words; }

static int shade_vertices(uint64_t task, char *error) {
  struct spv2ir_vertices work = draw->vertices;
  work.instance = first_instance + task / tasks_per_instance;
  work.first = task % tasks_per_instance * VERTICES_PER_TASK;
  work.count = fewer(VERTICES_PER_TASK, draw->vertices.count - work.first);
  uint64_t place = task / tasks_per_instance * draw->vertices.count + work.first;
  work.records = record_of(place);
  int result = vertex_shader ? vertex_shader(draw->job, &work, error) : SPV2IR_DONE;
  for (uint64_t i = place; i < place + work.count; i++) outsides[i] = outside(record_of(i));
  return result;
}

/* The indices of the vertices go up. */
static struct print_key first_vertex(uint64_t task) {
  uint64_t number = task % tasks_per_instance * VERTICES_PER_TASK;
  return (struct print_key){first_instance + task / tasks_per_instance, draw->vertices.indices ? draw->vertices.indices[number] : number};
}

static struct triangle *next_of(struct bundle *bundle) {
  if (bundle->count == bundle->room) {
    bundle->room += TRIANGLES_PER_BUNDLE;
    bundle->triangles = realloc(bundle->triangles, bundle->room * sizeof *bundle->triangles);
    need(bundle->triangles != NULL, "out of memory");
  }
  return &bundle->triangles[bundle->count];
}

static void add_triangle(struct bundle *bundle, uint64_t number) {
  uint64_t instance = number / draw->triangle_count, primitive = number % draw->triangle_count;
  const float *own_records[3];
  uint32_t own_outsides[3];
  for (int i = 0; i < 3; i++) {
    uint64_t place = instance * draw->vertices.count + (draw->corners ? draw->corners[3 * primitive + i] : 3 * primitive + i);
    own_records[i] = record_of(place), own_outsides[i] = outsides[place];
  }
  struct polygon polygon;
  clip(&polygon, own_records, own_outsides);
  for (int i = 2; i < polygon.count; i++) {
    struct triangle *t = next_of(bundle);
    const struct corner *fan[3] = {&polygon.corners[0], &polygon.corners[i - 1], &polygon.corners[i]};
    if (!set_up(t, fan, draw->size)) continue;
    memcpy(t->shaded.records, own_records, sizeof own_records);
    t->shaded.primitive = primitive;
    bundle->top = lesser(bundle->top, t->box.top), bundle->bottom = greater(bundle->bottom, t->box.bottom);
    bundle->count++;
  }
}

static int fill_bundle(uint64_t task, char *error) {
  /* A copy, since neighbouring bundles share a cache line. */
  struct bundle bundle = {bundles[task].triangles, 0, bundles[task].room, INT32_MAX, 0};
  for (uint64_t i = task * TRIANGLES_PER_BUNDLE; i < fewer((task + 1) * TRIANGLES_PER_BUNDLE, triangles); i++) {
    add_triangle(&bundle, first_triangle + i);
  }
  bundles[task] = bundle;
  return SPV2IR_DONE;
}

/* Blocks wait here, so that one call shades many. */
struct queue {
  struct spv2ir_block blocks[BLOCKS_PER_CALL];
  uint32_t count;
  int result;
  char *error;
};

static void flush(struct queue *queue) {
  struct spv2ir_fragments work = draw->fragments;
  work.blocks = queue->blocks, work.block_count = queue->count;
  if (queue->result == SPV2IR_DONE) queue->result = fragment_shader(draw->job, &work, queue->error);
  queue->count = 0;
}

static void enqueue(struct spv2ir_block block, void *context) {
  struct queue *queue = context;
  queue->blocks[queue->count++] = block;
  if (queue->count == BLOCKS_PER_CALL) flush(queue);
}

static int shade_tile(uint64_t task, char *error) {
  int32_t top = task * TILE_ROWS, bottom = top + TILE_ROWS;
  struct queue queue = {.result = SPV2IR_DONE, .error = error};
  for (const struct bundle *b = bundles; b < bundles + parts(triangles, TRIANGLES_PER_BUNDLE); b++) {
    if (b->bottom <= top || b->top >= bottom) continue;
    for (const struct triangle *t = b->triangles; t < b->triangles + b->count; t++) rasterize(t, top, bottom, enqueue, &queue);
  }
  flush(&queue);
  return queue.result;
}

static struct print_key first_row(uint64_t task) { return (struct print_key){(UINT64_C(1) << 32) + task * TILE_ROWS, 0}; }

static uint64_t instances_at_once(void) { return fewer(VERTICES_AT_ONCE / (draw->vertices.count + 1) + 1, draw->instance_count); }

static void draw_once(void) {
  const double vertex_share = 0.1;
  for (first_instance = 0; first_instance < draw->instance_count; first_instance += instances) {
    instances = fewer(instances_at_once(), draw->instance_count - first_instance);
    run_tasks(instances * tasks_per_instance, shade_vertices, first_vertex, vertex_share * instances / draw->instance_count);
    uint64_t all = instances * draw->triangle_count;
    for (first_triangle = 0; first_triangle < all; first_triangle += triangles) {
      triangles = fewer(BUNDLES_AT_ONCE * TRIANGLES_PER_BUNDLE, all - first_triangle);
      double share = (1 - vertex_share) * triangles / draw->triangle_count / draw->instance_count;
      run_tasks(parts(triangles, TRIANGLES_PER_BUNDLE), fill_bundle, NULL, 0);
      run_tasks(parts(draw->size[1], TILE_ROWS), shade_tile, first_row, share);
    }
  }
}

int main(int argument_count, char **arguments) {
  vertex_shader = load_entry_point(arguments, "spv2ir_shade_vertices");
  fragment_shader = load_entry_point(arguments, "spv2ir_shade_fragments");
  greet(0);
  read_request(NULL);
  draw = (const struct draw *)blocks[0].bytes;

  /* A call with no work only checks the bindings. */
  char error[SPV2IR_ERROR_SIZE];
  struct spv2ir_vertices none = draw->vertices;
  none.count = 0;
  if (vertex_shader) check_result(vertex_shader(draw->job, &none, error), error);
  check_result(fragment_shader(draw->job, &draw->fragments, error), error);

  uint64_t places = instances_at_once() * draw->vertices.count + 1;
  tasks_per_instance = parts(draw->vertices.count, VERTICES_PER_TASK);
  records = draw->vertices.records ? draw->vertices.records : calloc(places, draw->vertices.record_words * sizeof *records);
  outsides = allocate(places * sizeof *outsides);
  need(records != NULL, "out of memory");
  repeat_and_exit(draw_once);
}
