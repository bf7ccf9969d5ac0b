/* Loads shaders, spreads numbered tasks over threads, and repeats and times a whole run. */
#include <dlfcn.h>

#include "printing.h"
#include "protocol.h"
#include "spv2ir.h"

enum { STACK_BYTES = 256 << 20 };

/* A task returns the result of an entry point. */
typedef int task_function(uint64_t task, char error[SPV2IR_ERROR_SIZE]);

struct worker {
  pthread_t thread;
  int result;
  uint64_t failed_task;
  char error[SPV2IR_ERROR_SIZE];
};

static task_function *current_function;
static uint64_t task_count;
static _Atomic uint64_t next_task;

/* How far a run is, from 0 to 1: where the current tasks start, and how much they add. */
static _Atomic double progress_start, progress_span;

int spv2ir_print(uint64_t workgroup, uint64_t index, const char *text) {
  collect_printed((struct print_key){workgroup, index}, text);
  return 0;
}

/* Returns an entry point from one of the libraries that the program's arguments name, or NULL. */
static void *load_entry_point(char **arguments, const char *symbol) {
  for (char **path = arguments + 1; *path; path++) {
    void *library = dlopen(*path, RTLD_NOW);
    if (!library) {
      const char *why = dlerror();
      fail(strstr(why, "undefined symbol") ? EXIT_BUG : EXIT_SETUP, why);
    }
    if (dlsym(library, symbol)) return dlsym(library, symbol);
  }
  return NULL;
}

/* Ends the process unless an entry point succeeded. */
static void check_result(int result, const char *error) {
  if (result == SPV2IR_DONE) return;
  if (result == SPV2IR_UNBOUND) fail(EXIT_UNBOUND, error);
  if (result == SPV2IR_TOO_LARGE) fail(EXIT_TOO_LARGE, error);
  fail(EXIT_STOPPED, error);
}

/* Takes tasks until none is left. A failure leaves none for the other threads. */
static void *work(void *argument) {
  struct worker *worker = argument;
  worker->result = SPV2IR_DONE;
  for (uint64_t task = next_task++; task < task_count; task = next_task++) {
    worker->result = current_function(task, worker->error);
    if (worker->result != SPV2IR_DONE) {
      worker->failed_task = task;
      next_task = task_count;
    }
    report_progress(progress_start + progress_span * task / task_count);
  }
  return NULL;
}

/* Runs tasks that make up a share of the run. If one fails, so does the process, and what was printed from the key of
 * the next task on is taken back. */
static void run_tasks(uint64_t count, task_function *function, struct print_key (*key_of)(uint64_t task), double share) {
  current_function = function, task_count = count, next_task = 0;
  progress_start = progress_start + progress_span, progress_span = share / runs;
  uint64_t worker_count = threads < count ? threads : count;
  struct worker *workers = allocate(worker_count * sizeof *workers);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_BYTES);
  for (struct worker *worker = workers; worker < workers + worker_count; worker++) {
    need(!pthread_create(&worker->thread, &attributes, work, worker), "cannot start a thread");
  }
  pthread_attr_destroy(&attributes);

  /* Tasks are taken in order, so the earliest failure does not depend on scheduling. */
  struct worker *earliest = NULL;
  for (struct worker *worker = workers; worker < workers + worker_count; worker++) {
    pthread_join(worker->thread, NULL);
    if (worker->result == SPV2IR_DONE) continue;
    if (!earliest || worker->failed_task < earliest->failed_task) earliest = worker;
  }
  if (earliest) {
    forget_printed_from(key_of(earliest->failed_task + 1));
    check_result(earliest->result, earliest->error);
  }
  free(workers);
}

/* Copies the blocks that a run changes, so that every repeated one can start from the same contents. */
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

static void repeat_and_exit(void (*run_once)(void)) {
  void **inputs = runs > 1 ? copy_inputs() : NULL;
  for (uint64_t run = 0; run < runs; run++) {
    if (run > 0) restore_inputs(inputs);
    printing_muted = run > 0;
    uint64_t start = nanoseconds();
    run_once();
    write_number(nanoseconds() - start);
  }
  write_results_and_exit();
}
