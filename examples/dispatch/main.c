#include <stdio.h>
#include "spv2ir.h"

int main(void) {
  _Alignas(16) float values[8] = {1, 2, 3, 4, 5, 6, 7, 8}, factor = 10;
  struct spv2ir_buffer buffer = {.set = 0, .binding = 0, .data = values, .size = sizeof values};
  struct spv2ir_job job = {&buffer, 1, .groups = {2, 1, 1}, .push = &factor, .push_size = sizeof factor};
  char error[SPV2IR_ERROR_SIZE];
  if (spv2ir_dispatch(&job, 0, 2, error) != SPV2IR_DONE) {
    fprintf(stderr, "%s\n", error);
    return 1;
  }
  for (int i = 0; i < 8; i++) printf("%g\n", values[i]);
}
