/* The child process of `spv2ir run`. It reads a request from standard input, spreads the workgroups over threads,
 * and writes the reply to standard output. child.go is the other end, and describes both.
 * If it fails, it writes a message to standard error, and its exit status tells the kind of failure. */
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "spv2ir.h"

/* Nothing here is hot, and it is compiled on every run. */
#pragma clang optimize off

/* The exit statuses, which child.go turns into its kinds of failure. */
enum { EXIT_SETUP = 100, EXIT_UNBOUND, EXIT_STOPPED, EXIT_TOO_LARGE };

enum { STACK_BYTES = 256 << 20, CHUNKS_PER_THREAD = 32 };

struct worker {
  pthread_t thread;
  int result;
  uint64_t failed_at; /* the first workgroup of the chunk that failed */
  char error[SPV2IR_ERROR_SIZE];
};

static struct spv2ir_job job;
static uint64_t total_groups, groups_per_chunk;
static _Atomic uint64_t next_group;

static void fail(int status, const char *message) {
  fputs(message, stderr);
  _exit(status);
}

static void need(int ok, const char *message) {
  if (!ok) fail(EXIT_SETUP, message);
}

/* Ends the process unless a dispatch succeeded. */
static void check_result(int result, const char *error) {
  if (result == SPV2IR_DONE) return;
  if (result == SPV2IR_UNBOUND) fail(EXIT_UNBOUND, error);
  if (result == SPV2IR_TOO_LARGE) fail(EXIT_TOO_LARGE, error);
  fail(EXIT_STOPPED, error);
}

static void *allocate(uint64_t size) {
  void *memory;
  need(!posix_memalign(&memory, 64, size + 1), "out of memory");
  return memory;
}

static void *read_bytes(uint64_t size) {
  void *bytes = allocate(size);
  need(fread(bytes, 1, size, stdin) == size, "the request is cut short");
  return bytes;
}

static uint64_t read_number(void) {
  uint64_t number;
  need(fread(&number, sizeof number, 1, stdin) == 1, "the request is cut short");
  return number;
}

static void read_job(void) {
  total_groups = 1;
  for (int axis = 0; axis < 3; axis++) {
    job.groups[axis] = read_number();
    total_groups *= job.groups[axis];
  }
  job.push_size = read_number();
  job.push = read_bytes(job.push_size);
  job.buffer_count = read_number();
  struct spv2ir_buffer *buffers = allocate(job.buffer_count * sizeof *buffers);
  for (uint32_t i = 0; i < job.buffer_count; i++) {
    buffers[i].set = read_number();
    buffers[i].binding = read_number();
    buffers[i].size = read_number();
    buffers[i].data = read_bytes(buffers[i].size);
  }
  job.buffers = buffers;
}

/* Copies the buffers, so that every repeated dispatch can start from the same contents. */
static void **copy_inputs(void) {
  void **inputs = allocate(job.buffer_count * sizeof *inputs);
  for (uint32_t i = 0; i < job.buffer_count; i++) {
    inputs[i] = allocate(job.buffers[i].size);
    memcpy(inputs[i], job.buffers[i].data, job.buffers[i].size);
  }
  return inputs;
}

static void restore_inputs(void **inputs) {
  for (uint32_t i = 0; i < job.buffer_count; i++) memcpy(job.buffers[i].data, inputs[i], job.buffers[i].size);
}

/* The parent holds standard input open for as long as it lives, so even its SIGKILL ends us. */
static void *follow_parent(void *unused) {
  char byte;
  while (read(STDIN_FILENO, &byte, 1) > 0) {}
  _exit(EXIT_SETUP);
}

/* Takes chunks of workgroups until none is left. A failure leaves none for the other threads. */
static void *work(void *argument) {
  struct worker *worker = argument;
  for (;;) {
    uint64_t first = __c11_atomic_fetch_add(&next_group, groups_per_chunk, __ATOMIC_SEQ_CST);
    if (first >= total_groups) return NULL;
    uint64_t left = total_groups - first;
    uint64_t count = left < groups_per_chunk ? left : groups_per_chunk;
    worker->result = spv2ir_dispatch(&job, first, count, worker->error);
    if (worker->result != SPV2IR_DONE) {
      worker->failed_at = first;
      next_group = total_groups;
    }
  }
}

static void dispatch(struct worker *workers, uint64_t threads) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_BYTES);
  next_group = 0;
  for (struct worker *worker = workers; worker < workers + threads; worker++) {
    worker->result = SPV2IR_DONE;
    need(!pthread_create(&worker->thread, &attributes, work, worker), "cannot start a thread");
  }
  pthread_attr_destroy(&attributes);

  /* Chunks are taken in order, so the earliest failure does not depend on scheduling. */
  struct worker *earliest = NULL;
  for (struct worker *worker = workers; worker < workers + threads; worker++) {
    pthread_join(worker->thread, NULL);
    if (worker->result == SPV2IR_DONE) continue;
    if (!earliest || worker->failed_at < earliest->failed_at) earliest = worker;
  }
  if (earliest) check_result(earliest->result, earliest->error);
}

static uint64_t nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * UINT64_C(1000000000) + now.tv_nsec;
}

int main(void) {
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  uint64_t threads = read_number();
  uint64_t runs = read_number();
  read_job();
  pthread_t follower;
  need(!pthread_create(&follower, NULL, follow_parent, NULL), "cannot start a thread");

  /* A dispatch of no workgroups only checks the bindings. */
  char error[SPV2IR_ERROR_SIZE];
  check_result(spv2ir_dispatch(&job, 0, 0, error), error);

  groups_per_chunk = total_groups / (threads * CHUNKS_PER_THREAD) + 1;
  if (threads > total_groups) threads = total_groups;
  struct worker *workers = allocate(threads * sizeof *workers);
  void **inputs = runs > 1 ? copy_inputs() : NULL;
  for (uint64_t run = 0; run < runs; run++) {
    if (run > 0) restore_inputs(inputs);
    uint64_t start = nanoseconds();
    dispatch(workers, threads);
    uint64_t took = nanoseconds() - start;
    fwrite(&took, sizeof took, 1, stdout);
  }
  for (uint32_t i = 0; i < job.buffer_count; i++) fwrite(job.buffers[i].data, 1, job.buffers[i].size, stdout);
  need(!fflush(stdout), "cannot write the reply");
  _exit(0);
}
