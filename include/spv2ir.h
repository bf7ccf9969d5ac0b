/* The entry point of a shader lowered with `spv2ir --target cpu`. See docs/cpu.md. */
#ifndef SPV2IR_H
#define SPV2IR_H
#include <stdint.h>
#ifdef __cplusplus
extern "C" {
#endif

struct spv2ir_buffer {
  uint32_t set, binding; /* neighbours with the same pair are the elements of an array */
  void *data;            /* aligned to 16 bytes */
  uint64_t size;         /* in bytes */
};

struct spv2ir_job {
  const struct spv2ir_buffer *buffers;
  uint32_t buffer_count;
  uint32_t groups[3]; /* of the whole dispatch */
  const void *push;   /* aligned to 16 bytes */
  uint64_t push_size;

  /* Only a kernel reads these. Its parameter N is the buffer of set 0 and binding N: the memory that a pointer
   * leads to, or the bytes of a value. Of a pointer to local memory, only the size counts. */
  uint32_t dimensions;    /* 1 to 3 */
  uint32_t group_size[3]; /* 1 in a dimension that is not launched */
  uint64_t global_offset[3];
};

/* The results of spv2ir_dispatch. */
enum {
  SPV2IR_DONE,          /* the range has run */
  SPV2IR_UNBOUND,       /* a buffer or the push constants are missing; nothing has run */
  SPV2IR_OUT_OF_BOUNDS, /* an access was refused; what ran before it has had its effect */
  SPV2IR_TOO_LARGE      /* a buffer passes the limit, or memory could not be allocated; nothing has run */
};

/* The bytes that a message may take, with its final zero. */
enum { SPV2IR_ERROR_SIZE = 512 };

/* Runs `count` workgroups from number `first`, where x counts fastest. Threads may run different
 * ranges of one job at once. Any result but SPV2IR_DONE comes with a message in `error`. */
int spv2ir_dispatch(const struct spv2ir_job *job, uint64_t first, uint64_t count, char error[SPV2IR_ERROR_SIZE]);

/* Gets the text of each DebugPrintf or printf, on the thread that runs the invocation. `workgroup` counts as `first`
 * does, and `index` is the LocalInvocationIndex. It returns 0, or anything else to make printf fail.
 * A shader that prints comes with a weak definition, which writes to stdout. Define your own to take its place. */
int spv2ir_print(uint64_t workgroup, uint64_t index, const char *text);

#ifdef __cplusplus
}
#endif
#endif
