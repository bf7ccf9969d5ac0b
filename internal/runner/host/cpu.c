/* The child process of a run on the CPU. Its first block is the job, whose workgroups it spreads over threads. */

/* Nothing here is hot, and it is compiled on every run. */
#pragma clang optimize off

#include "printing.h"
#include "protocol.h"
#include "spv2ir.h"

enum { STACK_BYTES = 256 << 20, CHUNKS_PER_THREAD = 32 };

struct worker {
  pthread_t thread;
  int result;
  uint64_t failed_at; /* the first workgroup of the chunk that failed */
  char error[SPV2IR_ERROR_SIZE];
};

static const struct spv2ir_job *job;
static uint64_t total_groups, groups_per_chunk;
static _Atomic uint64_t next_group;

int spv2ir_print(uint64_t workgroup, uint64_t index, const char *text) {
  collect_printed((struct print_key){workgroup, index}, text);
  return 0;
}

/* Ends the process unless a dispatch succeeded. */
static void check_result(int result, const char *error) {
  if (result == SPV2IR_DONE) return;
  if (result == SPV2IR_UNBOUND) fail(EXIT_UNBOUND, error);
  if (result == SPV2IR_TOO_LARGE) fail(EXIT_TOO_LARGE, error);
  fail(EXIT_STOPPED, error);
}

/* Copies the blocks that a dispatch changes, so that every repeated one can start from the same contents. */
static void **copy_inputs(void) {
  void **inputs = allocate(block_count * sizeof *inputs);
  for (uint64_t i = 0; i < block_count; i++) {
    if (blocks[i].flags & BLOCK_RETURNED) inputs[i] = memcpy(allocate(blocks[i].size), blocks[i].bytes, blocks[i].size);
  }
  return inputs;
}

static void restore_inputs(void **inputs) {
  for (uint64_t i = 0; i < block_count; i++) {
    if (blocks[i].flags & BLOCK_RETURNED) memcpy(blocks[i].bytes, inputs[i], blocks[i].size);
  }
}

/* Takes chunks of workgroups until none is left. A failure leaves none for the other threads. */
static void *work(void *argument) {
  struct worker *worker = argument;
  for (;;) {
    uint64_t first = __c11_atomic_fetch_add(&next_group, groups_per_chunk, __ATOMIC_SEQ_CST);
    if (first >= total_groups) return NULL;
    uint64_t left = total_groups - first;
    uint64_t count = left < groups_per_chunk ? left : groups_per_chunk;
    worker->result = spv2ir_dispatch(job, first, count, worker->error);
    if (worker->result != SPV2IR_DONE) {
      worker->failed_at = first;
      next_group = total_groups;
    }
  }
}

static void dispatch(struct worker *workers) {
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
  if (!earliest) return;
  forget_printed_from((struct print_key){earliest->failed_at + groups_per_chunk, 0});
  check_result(earliest->result, earliest->error);
}

int main(void) {
  read_request(NULL);
  job = (const struct spv2ir_job *)blocks[0].bytes;

  /* A dispatch of no workgroups only checks the bindings. */
  char error[SPV2IR_ERROR_SIZE];
  check_result(spv2ir_dispatch(job, 0, 0, error), error);

  total_groups = (uint64_t)job->groups[0] * job->groups[1] * job->groups[2];
  groups_per_chunk = total_groups / (threads * CHUNKS_PER_THREAD) + 1;
  if (threads > total_groups) threads = total_groups;
  struct worker *workers = allocate(threads * sizeof *workers);
  void **inputs = runs > 1 ? copy_inputs() : NULL;
  for (uint64_t run = 0; run < runs; run++) {
    if (run > 0) restore_inputs(inputs);
    printing_muted = run > 0;
    uint64_t start = nanoseconds();
    dispatch(workers);
    write_number(nanoseconds() - start);
  }
  write_results_and_exit();
}
