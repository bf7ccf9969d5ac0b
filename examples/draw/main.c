#include <stdio.h>
#include "spv2ir.h"

int main(void) {
  /* Location 0 is (0, 0), (1, 0) and (0, 1) at three corners of a square of 4 x 4 pixels. */
  enum { WORDS = SPV2IR_LOCATIONS + 4, VK_FORMAT_R8G8B8A8_UNORM = 37 };
  float records[3][WORDS] = {{0}, {[SPV2IR_LOCATIONS] = 1}, {[SPV2IR_LOCATIONS + 1] = 1}};
  struct spv2ir_triangle triangle = {
      .records = {records[0], records[1], records[2]},
      .weights = {{1, -0.25, -0.25}, {0, 0.25, 0}, {0, 0, 0.25}},
  };
  struct spv2ir_block block = {&triangle, .x = 0, .y = 0, .coverage = 0xffff};

  _Alignas(16) uint32_t pixels[4][4];
  struct spv2ir_image target = {.data = pixels, .format = VK_FORMAT_R8G8B8A8_UNORM, 4, 4, 1, .layers = 1, .levels = 1};
  struct spv2ir_fragments work = {&block, 1, .record_words = WORDS, .colors = &target, .color_count = 1};
  struct spv2ir_job job = {0};
  char error[SPV2IR_ERROR_SIZE];
  if (spv2ir_shade_fragments(&job, &work, error) != SPV2IR_DONE) {
    fprintf(stderr, "%s\n", error);
    return 1;
  }
  for (int y = 0; y < 4; y++) printf("%08x %08x %08x %08x\n", pixels[y][0], pixels[y][1], pixels[y][2], pixels[y][3]);
}
