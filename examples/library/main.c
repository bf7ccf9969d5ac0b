/* Lowers the module that its argument names, hands the IR to LLVM, and lists the functions. */
#include <libspv2ir.h>
#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <stdio.h>

int main(int count, char **arguments) {
  static char module[1 << 20];
  FILE *file = count == 2 ? fopen(arguments[1], "rb") : NULL;
  size_t size = file ? fread(module, 1, sizeof module, file) : 0;

  struct spv2ir_options options = {sizeof options, .flags = SPV2IR_STRICT, .target_env = "vulkan1.3"};
  struct spv2ir_result *result = spv2ir_translate(module, size, &options);
  if (!result) return 2;
  fputs(result->report, stderr);
  if (result->status != SPV2IR_OK) return result->status;

  LLVMMemoryBufferRef text = LLVMCreateMemoryBufferWithMemoryRangeCopy(result->ir, result->ir_size, arguments[1]);
  spv2ir_free(result);
  LLVMModuleRef ir;
  char *error;
  if (LLVMParseIRInContext(LLVMContextCreate(), text, &ir, &error)) return fputs(error, stderr), 4;
  for (LLVMValueRef function = LLVMGetFirstFunction(ir); function; function = LLVMGetNextFunction(function)) {
    printf("%s has %u blocks\n", LLVMGetValueName2(function, &size), LLVMCountBasicBlocks(function));
  }
}
