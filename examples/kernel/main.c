#include <stdio.h>
#include "spv2ir.h"

int main(void) {
  _Alignas(128) float values[8] = {1, 2, 3, 4, 5, 5, 5, 5}, whole = 100;
  struct spv2ir_buffer arguments[] = {
      {.binding = 0, .data = values, .size = sizeof values},
      {.binding = 1, .data = &whole, .size = sizeof whole},
  };
  struct spv2ir_job job = {arguments, 2, .groups = {2, 1, 1}, .dimensions = 1, .group_size = {4, 1, 1}};
  char error[SPV2IR_ERROR_SIZE];
  if (spv2ir_dispatch(&job, 0, 2, error) != SPV2IR_DONE) {
    fprintf(stderr, "%s\n", error);
    return 1;
  }
  for (int i = 0; i < 8; i++) printf("%g%c", values[i], i < 7 ? ' ' : '\n');
}
