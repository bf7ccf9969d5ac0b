/* The child process of a dispatch on the CPU. Its first block is the job. A task is a run of workgroups. */

/* Nothing here is hot, and a first run waits for this to be compiled. */
#pragma clang optimize off

#include "threads.h"

enum { TASKS_PER_THREAD = 32 };

static __typeof__(spv2ir_dispatch) *entry_point;
static const struct spv2ir_job *job;
static uint64_t total_groups, groups_per_task;

static int run_groups(uint64_t task, char *error) {
  return entry_point(job, task * groups_per_task, groups_per_task, error);
}

static struct print_key first_group(uint64_t task) { return (struct print_key){task * groups_per_task, 0}; }

static void dispatch(void) {
  run_tasks((total_groups + groups_per_task - 1) / groups_per_task, run_groups, first_group, 1);
}

int main(int argument_count, char **arguments) {
  entry_point = load_entry_point(arguments, "spv2ir_dispatch");
  greet(0);
  read_request(NULL);
  job = (const struct spv2ir_job *)blocks[0].bytes;

  /* A dispatch of no workgroups only checks the bindings. */
  char error[SPV2IR_ERROR_SIZE];
  check_result(entry_point(job, 0, 0, error), error);

  total_groups = (uint64_t)job->groups[0] * job->groups[1] * job->groups[2];
  groups_per_task = total_groups / (threads * TASKS_PER_THREAD) + 1;
  repeat_and_exit(dispatch);
}
