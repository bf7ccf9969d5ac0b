/* Eight threads call the library at once, and each holds every answer to what it should be. */
#include <libspv2ir.h>
#include <pthread.h>
#include <spv2ir.h> /* the two headers can stand together */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) do { if (!(condition)) printf("line %d: %s\n", __LINE__, #condition), exit(1); } while (0)

#define SHADER(size, code)                                                                                            \
  "OpCapability Shader\nOpMemoryModel Logical GLSL450\nOpEntryPoint GLCompute %main \"main\"\n"                       \
  "OpExecutionMode %main LocalSize " size " 1 1\n%file = OpString \"a.comp\"\nOpDecorate %n SpecId 3\n"               \
  "%void = OpTypeVoid\n%fn = OpTypeFunction %void\n%uint = OpTypeInt 32 0\n%n = OpSpecConstant %uint 1\n"             \
  "%main = OpFunction %void None %fn\n%entry = OpLabel\nOpLine %file 7 2\n" code "OpReturn\nOpFunctionEnd\n"

static const char good[] = SHADER("1", ""), large[] = SHADER("4096", ""), bad[] = SHADER("1", "%x = OpFAdd %uint %n %n\n");

static const char device[] = "{\"capabilities\": {\"c\": {}}, \"profiles\": {\"P\": {\"api-version\": \"1.3.0\", \"capabilities\": [\"c\"]}}}";

static void lowers(int number) {
  char value[16], wanted[32];
  snprintf(value, sizeof value, "%d", number);
  snprintf(wanted, sizeof wanted, "constant i32 %d,", number);
  struct spv2ir_options options = {sizeof options, SPV2IR_REFLECT, .specs = &(struct spv2ir_spec){3, value}, .spec_count = 1};
  struct spv2ir_result *r = spv2ir_translate(good, strlen(good), &options);
  EXPECT(r->status == SPV2IR_OK && r->diagnostic_count == 0 && !*r->report && !*r->failure);
  EXPECT(strlen(r->ir) == r->ir_size && strstr(r->ir, wanted) && strstr(r->reflection, "\"stage\": \"GLCompute\""));
  spv2ir_free(r);
}

static void diagnoses(void) {
  struct spv2ir_result *r = spv2ir_check(bad, strlen(bad), NULL);
  EXPECT(r->status == SPV2IR_INVALID && r->diagnostic_count > 0 && r->ir_size == 0 && !*r->reflection);
  const struct spv2ir_diagnostic *d = r->diagnostics;
  EXPECT(d->severity == SPV2IR_ERROR && strstr(d->location.instruction, "OpFAdd") && strstr(r->report, d->rule));
  EXPECT(!strcmp(d->location.file, "a.comp") && d->location.line == 7 && d->location.column == 2 && d->location.offset > 20);
  spv2ir_free(r);

  struct spv2ir_options options = {sizeof options, .device = device};
  r = spv2ir_check(large, strlen(large), &options);
  EXPECT(r->status == SPV2IR_INVALID && !strncmp(r->diagnostics->vuid, "VUID-", 5));
  spv2ir_free(r);
}

static void grades(void) {
  const char odd[] = SHADER("1", "%x = OpUConvert %uint %n\n");
  struct spv2ir_result *r = spv2ir_check(odd, strlen(odd), NULL);
  EXPECT(r->status == SPV2IR_OK && r->diagnostic_count == 1 && r->diagnostics->severity == SPV2IR_WARNING);
  struct spv2ir_options options = {sizeof options, .levels = &(struct spv2ir_rule_level){r->diagnostics->rule, SPV2IR_ERROR}, 1};
  struct spv2ir_result *harsher = spv2ir_check(odd, strlen(odd), &options);
  EXPECT(harsher->status == SPV2IR_INVALID && harsher->diagnostics->severity == SPV2IR_ERROR);
  spv2ir_free(harsher), spv2ir_free(r);
}

static void refuses(enum spv2ir_status status, const void *module, size_t size, struct spv2ir_options options) {
  struct spv2ir_result *r = spv2ir_translate(module, size, &options);
  EXPECT(r->status == status && *r->report && r->ir_size == 0);
  spv2ir_free(r);
}

static void *call(void *first) {
  size_t size = sizeof(struct spv2ir_options);
  for (int round = 0; round < 100; round++) {
    lowers(*(int *)first + round);
    diagnoses();
    grades();
    refuses(SPV2IR_INVALID, NULL, 0, (struct spv2ir_options){size});
    refuses(SPV2IR_INVALID, good + 1, round + 1, (struct spv2ir_options){size});
    refuses(SPV2IR_BAD_OPTIONS, NULL, 20, (struct spv2ir_options){size});
    refuses(SPV2IR_BAD_OPTIONS, good, strlen(good), (struct spv2ir_options){0});
    refuses(SPV2IR_BAD_OPTIONS, good, strlen(good), (struct spv2ir_options){size, 1u << 31});
    refuses(SPV2IR_BAD_OPTIONS, good, strlen(good), (struct spv2ir_options){size, .spec_count = 1});
    refuses(SPV2IR_BAD_OPTIONS, good, strlen(good), (struct spv2ir_options){size, .device = "{"});
    refuses(SPV2IR_UNSUPPORTED, large, strlen(large), (struct spv2ir_options){size, .target = "nvptx"});
    refuses(SPV2IR_UNSUPPORTED, good, (size_t)-1, (struct spv2ir_options){size});
  }
  return NULL;
}

int main(void) {
  /* A driver's threads may have small stacks. */
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 128 << 10);
  pthread_t threads[8];
  int firsts[8];
  for (int i = 0; i < 8; i++) {
    firsts[i] = 1000 * i;
    EXPECT(!pthread_create(&threads[i], &attributes, call, &firsts[i]));
  }
  for (int i = 0; i < 8; i++) pthread_join(threads[i], NULL);
  spv2ir_free(NULL);
  puts("done");
}
