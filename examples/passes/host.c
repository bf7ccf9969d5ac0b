// Runs halvings.spvasm, once loops/main.go has given it counters, and prints its results and those counters.
#include <stdio.h>
#include "spv2ir.h"

int main(void) {
  _Alignas(16) uint32_t numbers[8] = {1, 2, 8, 100, 3, 1, 1024, 5}, sums[8] = {0}, counters[2] = {0};
  struct spv2ir_buffer buffers[] = {
      {.set = 0, .binding = 0, .data = numbers, .size = sizeof numbers},
      {.set = 0, .binding = 1, .data = sums, .size = sizeof sums},
      {.set = 0, .binding = 2, .data = counters, .size = sizeof counters},
  };
  struct spv2ir_job job = {buffers, 3, .groups = {1, 1, 1}};
  char error[SPV2IR_ERROR_SIZE];
  if (spv2ir_dispatch(&job, 0, 1, error) != SPV2IR_DONE) {
    fprintf(stderr, "%s\n", error);
    return 1;
  }
  printf("sums:");
  for (int i = 0; i < 8; i++) printf(" %u", sums[i]);
  printf("\ncounters: %u %u\n", counters[0], counters[1]);
}
