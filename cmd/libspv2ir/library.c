/* Go cannot export a function with const parameters, so these stand in front of the one that it does. */
#include <stdlib.h>

#include "_cgo_export.h"

struct spv2ir_result *spv2ir_check(const void *module, size_t size, const struct spv2ir_options *options) {
  return spv2irProcess((void *)module, size, (struct spv2ir_options *)options, 0);
}

struct spv2ir_result *spv2ir_translate(const void *module, size_t size, const struct spv2ir_options *options) {
  return spv2irProcess((void *)module, size, (struct spv2ir_options *)options, 1);
}

/* A result is one allocation. */
void spv2ir_free(struct spv2ir_result *result) { free(result); }
