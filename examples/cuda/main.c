#include <cuda.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(call) do { if ((call) != CUDA_SUCCESS) fprintf(stderr, "%s failed\n", #call), exit(1); } while (0)

int main(void) {
  CUdevice device;
  CUcontext context;
  CUmodule module;
  CUfunction kernel;
  CHECK(cuInit(0));
  CHECK(cuDeviceGet(&device, 0));
  CHECK(cuDevicePrimaryCtxRetain(&context, device));
  CHECK(cuCtxSetCurrent(context));
  CHECK(cuModuleLoad(&module, "scale.ptx"));
  CHECK(cuModuleGetFunction(&kernel, module, "main"));

  float values[8] = {1, 2, 3, 4, 5, 6, 7, 8};
  uint32_t fault[14] = {0};
  struct {
    CUdeviceptr buffer;
    uint64_t buffer_size;
    CUdeviceptr fault;
    uint64_t push_size;
    float push[4];
  } arguments = {.buffer_size = sizeof values, .push_size = sizeof(float), .push = {10}};
  CHECK(cuMemAlloc(&arguments.buffer, sizeof values));
  CHECK(cuMemAlloc(&arguments.fault, sizeof fault));
  CHECK(cuMemcpyHtoD(arguments.buffer, values, sizeof values));
  CHECK(cuMemcpyHtoD(arguments.fault, fault, sizeof fault));

  size_t size = sizeof arguments;
  void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, &arguments, CU_LAUNCH_PARAM_BUFFER_SIZE, &size, CU_LAUNCH_PARAM_END};
  CHECK(cuLaunchKernel(kernel, /* workgroups */ 2, 1, 1, /* their size */ 4, 1, 1, 0, NULL, NULL, extra));
  CHECK(cuCtxSynchronize());

  CHECK(cuMemcpyDtoH(values, arguments.buffer, sizeof values));
  CHECK(cuMemcpyDtoH(fault, arguments.fault, sizeof fault));
  if (fault[0] != 0) return fprintf(stderr, "out of bounds\n"), 1;
  for (int i = 0; i < 8; i++) printf("%g\n", values[i]);
}
