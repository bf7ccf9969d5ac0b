/* The child process of `spv2ir run`: reads a request from standard input, spreads its
 * workgroups over threads, and writes the reply to standard output. runner.go is the other end.
 * A failed dispatch writes its message to standard error and exits with its status. */
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

/* Nothing here is hot, and it is compiled on every run. */
#pragma clang optimize off

struct spv2ir_buffer { uint32_t set, binding; void *data; uint64_t size; };
struct spv2ir_job {
  const struct spv2ir_buffer *buffers;
  uint32_t buffer_count, groups[3];
  const void *push;
  uint64_t push_size;
};
int spv2ir_dispatch(const struct spv2ir_job *, uint64_t first, uint64_t count, char error[512]);

enum { HOST_FAILED = 100, STACK_BYTES = 256 << 20, CHUNKS_PER_THREAD = 32 };

struct worker {
  pthread_t thread;
  int status;
  uint64_t failed_at;
  char error[512];
};

static struct spv2ir_job job;
static uint64_t total, chunk;
static _Atomic uint64_t next;

static void need(int ok, const char *failure) {
  if (ok) return;
  fputs(failure, stderr);
  _exit(HOST_FAILED);
}

static void *allocate(uint64_t size) {
  void *p;
  need(!posix_memalign(&p, 64, size + 1), "out of memory");
  return p;
}

static uint64_t read_number(void) {
  uint64_t n;
  need(fread(&n, sizeof n, 1, stdin) == 1, "the request is cut short");
  return n;
}

static void *read_bytes(uint64_t *size) {
  void *p = allocate(*size = read_number());
  need(fread(p, 1, *size, stdin) == *size, "the request is cut short");
  return p;
}

/* The parent holds standard input open for as long as it lives, so even its SIGKILL ends us. */
static void *follow_parent(void *unused) {
  char c;
  while (read(0, &c, 1) > 0) {}
  _exit(HOST_FAILED);
}

static void *work(void *arg) {
  struct worker *w = arg;
  for (uint64_t first; (first = (next += chunk) - chunk) < total;) {
    w->status = spv2ir_dispatch(&job, first, total - first < chunk ? total - first : chunk, w->error);
    if (w->status) w->failed_at = first, next = total;
  }
  return NULL;
}

static void dispatch(struct worker *workers, uint64_t threads) {
  pthread_attr_t attr;
  pthread_attr_init(&attr);
  pthread_attr_setstacksize(&attr, STACK_BYTES);
  next = 0;
  for (struct worker *w = workers; w < workers + threads; w++) {
    w->status = 0;
    need(!pthread_create(&w->thread, &attr, work, w), "cannot start a thread");
  }
  /* Chunks are taken in order, so the earliest failure does not depend on scheduling. */
  struct worker *failed = NULL;
  for (struct worker *w = workers; w < workers + threads; w++) {
    pthread_join(w->thread, NULL);
    if (w->status && (!failed || w->failed_at < failed->failed_at)) failed = w;
  }
  if (failed) fputs(failed->error, stderr), _exit(failed->status);
  pthread_attr_destroy(&attr);
}

static uint64_t nanoseconds(void) {
  struct timespec t;
  clock_gettime(CLOCK_MONOTONIC, &t);
  return t.tv_sec * UINT64_C(1000000000) + t.tv_nsec;
}

int main(void) {
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  uint64_t threads = read_number(), runs = read_number();
  total = 1;
  for (int k = 0; k < 3; k++) total *= job.groups[k] = read_number();
  job.push = read_bytes(&job.push_size);
  uint32_t n = job.buffer_count = read_number();
  struct spv2ir_buffer *buffers = allocate(n * sizeof *buffers);
  void **inputs = allocate(n * sizeof *inputs);
  for (uint32_t i = 0; i < n; i++) {
    buffers[i].set = read_number();
    buffers[i].binding = read_number();
    inputs[i] = read_bytes(&buffers[i].size);
    buffers[i].data = runs > 1 ? allocate(buffers[i].size) : inputs[i];
  }
  job.buffers = buffers;
  pthread_t follower;
  need(!pthread_create(&follower, NULL, follow_parent, NULL), "cannot start a thread");

  /* A dispatch of no workgroups only checks the bindings. */
  struct worker *workers = allocate(threads * sizeof *workers);
  int status = spv2ir_dispatch(&job, 0, 0, workers->error);
  if (status) fputs(workers->error, stderr), _exit(status);

  chunk = total / (threads * CHUNKS_PER_THREAD) + 1;
  for (uint64_t run = 0; run < runs; run++) {
    for (uint32_t i = 0; runs > 1 && i < n; i++) memcpy(buffers[i].data, inputs[i], buffers[i].size);
    uint64_t start = nanoseconds();
    dispatch(workers, threads < total ? threads : total);
    uint64_t took = nanoseconds() - start;
    fwrite(&took, sizeof took, 1, stdout);
  }
  for (uint32_t i = 0; i < n; i++) fwrite(buffers[i].data, 1, buffers[i].size, stdout);
  need(!fflush(stdout), "cannot write the reply");
  _exit(0);
}
