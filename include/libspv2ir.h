/* libspv2ir checks SPIR-V, lowers it to LLVM IR and reflects it, in memory. See docs/library.md.
 * Any number of threads may call it at once. It keeps nothing between calls, and prints nothing. */
#ifndef LIBSPV2IR_H
#define LIBSPV2IR_H
#include <stddef.h>
#include <stdint.h>
#ifdef __cplusplus
extern "C" {
#endif

/* Each is the command's flag of that name. */
enum {
  SPV2IR_STRICT = 1 << 0,
  SPV2IR_NOTES = 1 << 1,
  SPV2IR_REFLECT = 1 << 2,
  SPV2IR_STRIP_DEBUG = 1 << 3,
  SPV2IR_UNCHECKED = 1 << 4,
  SPV2IR_RELAX_LOGICAL_POINTER = 1 << 8,
  SPV2IR_RELAX_BLOCK_LAYOUT = 1 << 9,
  SPV2IR_UNIFORM_BUFFER_STANDARD_LAYOUT = 1 << 10,
  SPV2IR_SCALAR_BLOCK_LAYOUT = 1 << 11,
  SPV2IR_WORKGROUP_SCALAR_BLOCK_LAYOUT = 1 << 12,
  SPV2IR_SKIP_BLOCK_LAYOUT = 1 << 13,
  SPV2IR_RELAX_STRUCT_STORE = 1 << 14,
  SPV2IR_ALLOW_LOCALSIZEID = 1 << 15,
  SPV2IR_ALLOW_OFFSET_TEXTURE_OPERAND = 1 << 16,
  SPV2IR_ALLOW_VULKAN_32_BIT_BITWISE = 1 << 17,
  SPV2IR_BEFORE_HLSL_LEGALIZATION = 1 << 18
};

enum spv2ir_severity { SPV2IR_OFF, SPV2IR_NOTE, SPV2IR_WARNING, SPV2IR_ERROR };

struct spv2ir_spec {
  uint32_t id;
  const char *value; /* such as "true", "-3" or "1.5" */
};

struct spv2ir_rule_level {
  const char *rule; /* an id or a VUID */
  enum spv2ir_severity severity;
};

/* Zero and NULL choose the defaults. */
struct spv2ir_options {
  size_t size; /* sizeof (struct spv2ir_options), so that it can grow */
  uint32_t flags;
  uint32_t max_diagnostics; /* 0 gives all */
  const char *target_env;   /* such as "vulkan1.3" */
  const char *entry;        /* "NAME" or "NAME:STAGE" */
  const char *target;       /* "portable", "cpu", "nvptx" or "amdgpu" */
  const char *cpu;
  uint32_t subgroup_size;
  const char *device;  /* the text of a Vulkan Profiles JSON file */
  const char *profile; /* its profile, where it has several */
  const struct spv2ir_spec *specs;
  size_t spec_count;
  const struct spv2ir_rule_level *levels;
  size_t level_count;
};

/* No string of a result is NULL; one that does not apply is empty. Those of a location come from the module as they are. */
struct spv2ir_location {
  size_t offset;           /* of the instruction in the binary, in bytes */
  const char *instruction; /* disassembled */
  const char *file;        /* of the source, if the module has debug information */
  uint32_t line, column;   /* in that file, or else in a module that is text; 0 if unknown */
};

struct spv2ir_remark {
  const char *message;
  struct spv2ir_location location;
};

struct spv2ir_diagnostic {
  enum spv2ir_severity severity;
  const char *rule, *vuid, *message;
  struct spv2ir_location location;
  const struct spv2ir_remark *remarks; /* about related instructions */
  size_t remark_count;
};

/* These are the command's exit statuses. */
enum spv2ir_status { SPV2IR_OK, SPV2IR_INVALID, SPV2IR_BAD_OPTIONS, SPV2IR_UNSUPPORTED, SPV2IR_INTERNAL_ERROR };

struct spv2ir_result {
  enum spv2ir_status status;
  const char *failure; /* why, unless the diagnostics say */
  const struct spv2ir_diagnostic *diagnostics;
  size_t diagnostic_count, omitted; /* the second counts those past max_diagnostics */
  const char *report;               /* both of those, escaped and laid out as the command prints them */
  const char *ir;                   /* text for LLVM, with a zero after it */
  size_t ir_size;
  const char *reflection; /* JSON, under SPV2IR_REFLECT */
};

/* The module is a binary, hex, a C array or assembly text, and the options may be NULL. Neither is kept.
 * These return NULL only if there is no memory for the result. */
struct spv2ir_result *spv2ir_check(const void *module, size_t size, const struct spv2ir_options *options);
struct spv2ir_result *spv2ir_translate(const void *module, size_t size, const struct spv2ir_options *options);

/* Frees a result and all that it points to. NULL is allowed. */
void spv2ir_free(struct spv2ir_result *result);

#ifdef __cplusplus
}
#endif
#endif
