/* The child process of a run on an NVIDIA GPU. It loads the CUDA driver, so that nothing of CUDA is needed to build it.
 * Its greeting is the GPU's compute capability, as in 80. Its first block is a struct launch. */
#pragma clang optimize off

#include <dlfcn.h>

#include "protocol.h"

/* cuda.go lays this out. */
struct launch {
  const char *ptx, *symbol;
  void *arguments;
  uint64_t argument_bytes;
  uint32_t groups[3], group_size[3];
  uint32_t shared_bytes; /* on top of the kernel's own */
};

/* These numbers and signatures are those of cuda.h. Every function returns 0, or else an error. */
enum { COMPUTE_CAPABILITY_MAJOR = 75, COMPUTE_CAPABILITY_MINOR = 76 };
enum { JIT_ERROR_LOG_BUFFER = 5, JIT_ERROR_LOG_BUFFER_SIZE_BYTES = 6 };
enum { LAUNCH_PARAM_END, LAUNCH_PARAM_BUFFER_POINTER, LAUNCH_PARAM_BUFFER_SIZE };

static struct {
  int (*cuInit)(unsigned flags);
  int (*cuGetErrorString)(int error, const char **text);
  int (*cuDeviceGet)(int *device, int ordinal);
  int (*cuDeviceGetAttribute)(int *value, int attribute, int device);
  int (*cuDevicePrimaryCtxRetain)(void **context, int device);
  int (*cuCtxSetCurrent)(void *context);
  int (*cuCtxSynchronize)(void);
  int (*cuModuleLoadDataEx)(void **module, const void *image, unsigned count, int *options, void **values);
  int (*cuModuleGetFunction)(void **function, void *module, const char *name);
  int (*cuMemAlloc_v2)(uint64_t *address, size_t size);
  int (*cuMemcpyHtoD_v2)(uint64_t to, const void *from, size_t size);
  int (*cuMemcpyDtoH_v2)(void *to, uint64_t from, size_t size);
  int (*cuLaunchKernel)(void *function, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned shared,
                        void *stream, void **parameters, void **extra);
} cuda;

/* Ends the process if the driver reports an error. */
static void check(int error, int status, const char *what) {
  if (!error) return;
  const char *text = "unknown error";
  cuda.cuGetErrorString(error, &text);
  fprintf(stderr, "%s: %s", what, text ? text : "unknown error");
  _exit(status);
}

static void load_driver(void) {
  void *library = dlopen("libcuda.so.1", RTLD_NOW);
  need(library != NULL, "there is no NVIDIA GPU to run on: the CUDA driver, libcuda.so.1, is not installed");
#define LOAD(name) need((*(void **)&cuda.name = dlsym(library, #name)) != NULL, "the CUDA driver lacks " #name)
  LOAD(cuInit);
  LOAD(cuGetErrorString);
  LOAD(cuDeviceGet);
  LOAD(cuDeviceGetAttribute);
  LOAD(cuDevicePrimaryCtxRetain);
  LOAD(cuCtxSetCurrent);
  LOAD(cuCtxSynchronize);
  LOAD(cuModuleLoadDataEx);
  LOAD(cuModuleGetFunction);
  LOAD(cuMemAlloc_v2);
  LOAD(cuMemcpyHtoD_v2);
  LOAD(cuMemcpyDtoH_v2);
  LOAD(cuLaunchKernel);
}

/* Takes the first GPU, and returns its compute capability. */
static int open_device(void) {
  const char *none = "there is no NVIDIA GPU to run on", *unusable = "cannot use the GPU";
  int device, major, minor;
  void *context;
  check(cuda.cuInit(0), EXIT_SETUP, none);
  check(cuda.cuDeviceGet(&device, 0), EXIT_SETUP, none);
  check(cuda.cuDeviceGetAttribute(&major, COMPUTE_CAPABILITY_MAJOR, device), EXIT_SETUP, unusable);
  check(cuda.cuDeviceGetAttribute(&minor, COMPUTE_CAPABILITY_MINOR, device), EXIT_SETUP, unusable);
  check(cuda.cuDevicePrimaryCtxRetain(&context, device), EXIT_SETUP, unusable);
  check(cuda.cuCtxSetCurrent(context), EXIT_SETUP, unusable);
  return 10 * major + minor;
}

static uint64_t allocate_on_device(uint64_t size) {
  uint64_t address;
  check(cuda.cuMemAlloc_v2(&address, size ? size : 1), EXIT_TOO_LARGE, "cannot allocate the buffers on the GPU");
  return address;
}

static void *load_kernel(const struct launch *launch) {
  static char message[4096] = "the CUDA driver did not take the PTX\n";
  size_t used = strlen(message);
  int options[] = {JIT_ERROR_LOG_BUFFER, JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void *values[] = {message + used, (void *)(sizeof message - used - 1)};
  void *module, *kernel;
  check(cuda.cuModuleLoadDataEx(&module, launch->ptx, 2, options, values), EXIT_SETUP, message);
  check(cuda.cuModuleGetFunction(&kernel, module, launch->symbol), EXIT_SETUP, "the PTX lacks the kernel");
  return kernel;
}

static void upload(void) {
  const char *what = "cannot copy to the GPU";
  for (struct block *b = blocks; b < blocks + block_count; b++) {
    if (b->flags & BLOCK_ON_DEVICE && b->size) check(cuda.cuMemcpyHtoD_v2(b->address, b->bytes, b->size), EXIT_SETUP, what);
  }
  /* A copy may return before its bytes have arrived, and that time is not the dispatch's. */
  check(cuda.cuCtxSynchronize(), EXIT_SETUP, what);
}

static void download(void) {
  const char *what = "cannot copy from the GPU";
  for (struct block *b = blocks; b < blocks + block_count; b++) {
    int wanted = b->flags == (BLOCK_ON_DEVICE | BLOCK_RETURNED) && b->size;
    if (wanted) check(cuda.cuMemcpyDtoH_v2(b->bytes, b->address, b->size), EXIT_SETUP, what);
  }
}

static void dispatch(void *kernel, struct launch *launch) {
  const uint32_t *groups = launch->groups, *size = launch->group_size;
  if (!groups[0] || !groups[1] || !groups[2]) return;
  void *extra[] = {(void *)LAUNCH_PARAM_BUFFER_POINTER, launch->arguments, (void *)LAUNCH_PARAM_BUFFER_SIZE,
                   &launch->argument_bytes, (void *)LAUNCH_PARAM_END};
  int error = cuda.cuLaunchKernel(kernel, groups[0], groups[1], groups[2], size[0], size[1], size[2],
                                  launch->shared_bytes, NULL, NULL, launch->argument_bytes ? extra : NULL);
  check(error, EXIT_TOO_LARGE, "the GPU cannot launch the shader");
  check(cuda.cuCtxSynchronize(), EXIT_CRASHED, "the shader crashed");
}

int main(void) {
  load_driver();
  greet(open_device());
  read_request(allocate_on_device);
  struct launch *launch = (struct launch *)blocks[0].bytes;
  void *kernel = load_kernel(launch);
  for (uint64_t run = 0; run < runs; run++) {
    upload();
    uint64_t start = nanoseconds();
    dispatch(kernel, launch);
    write_number(nanoseconds() - start);
  }
  download();
  write_results_and_exit();
}
