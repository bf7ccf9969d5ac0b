/* A stand-in for libcuda.so.1, which runs each launch in the PTX interpreter gpusim. It lets `spv2ir run --target nvptx`
 * go through its own launching code on a machine without a GPU. gpusim and ptxas come from PATH.
 *
 * Device memory is one file for each allocation. gpusim gives the Nth file that it loads the address N << 32, and so
 * do we. To have it load them all, in order, the kernel gets an extra first parameter: a table of every file. */
#define _GNU_SOURCE
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SUCCESS, INVALID_VALUE, INVALID_PTX = 218, NOT_FOUND = 500, LAUNCH_FAILED = 719 };

static char folder[] = "/tmp/libcuda-XXXXXX";
static struct allocation {
  char *bytes;
  size_t size;
} *allocations;
static size_t allocation_count;
static const char *ptx, *kernel;
static int pending_error; /* of the last launch, which a real driver also reports later */

int cuInit(unsigned flags) { return SUCCESS; }
int cuDeviceGet(int *device, int ordinal) { return *device = SUCCESS; }
int cuDevicePrimaryCtxRetain(void **context, int device) { return SUCCESS; }
int cuCtxSetCurrent(void *context) { return SUCCESS; }
int cuCtxSynchronize(void) { return pending_error; }

int cuGetErrorString(int error, const char **text) {
  *text = "an error in the stand-in for the driver";
  return SUCCESS;
}

/* It is an sm_80. */
int cuDeviceGetAttribute(int *value, int attribute, int device) {
  enum { MAJOR = 75, MINOR = 76 };
  *value = attribute == MAJOR ? 8 : 0;
  return attribute == MAJOR || attribute == MINOR ? SUCCESS : INVALID_VALUE;
}

/* A driver assembles the PTX, so ptxas must take it. */
int cuModuleLoadDataEx(void **module, const void *image, unsigned count, int *options, void **values) {
  ptx = image;
  FILE *assembler = popen("ptxas -arch=sm_80 -o /dev/null -", "w");
  fputs(ptx, assembler);
  return pclose(assembler) ? INVALID_PTX : SUCCESS;
}

int cuModuleLoad(void **module, const char *path) {
  char *text = NULL;
  size_t room;
  FILE *file = fopen(path, "r");
  return file && getdelim(&text, &room, 0, file) > 0 ? cuModuleLoadDataEx(module, text, 0, NULL, NULL) : NOT_FOUND;
}

/* The function is where its list of parameters starts in the PTX. */
int cuModuleGetFunction(void **function, void *module, const char *name) {
  char *heading;
  asprintf(&heading, ".entry %s(", name);
  char *found = strstr(ptx, heading);
  if (!found) return NOT_FOUND;
  *function = found + strlen(heading);
  kernel = name;
  return SUCCESS;
}

int cuMemAlloc_v2(uint64_t *address, size_t size) {
  if (!size) return INVALID_VALUE;
  allocations = realloc(allocations, ++allocation_count * sizeof *allocations);
  allocations[allocation_count - 1] = (struct allocation){calloc(size, 1), size};
  *address = (uint64_t)allocation_count << 32;
  return SUCCESS;
}

static char *bytes_at(uint64_t address, size_t size) {
  uint64_t number = (address >> 32) - 1, offset = (uint32_t)address;
  return number < allocation_count && offset + size <= allocations[number].size ? allocations[number].bytes + offset : NULL;
}

int cuMemcpyHtoD_v2(uint64_t to, const void *from, size_t size) {
  return bytes_at(to, size) && memcpy(bytes_at(to, size), from, size) ? SUCCESS : INVALID_VALUE;
}

int cuMemcpyDtoH_v2(void *to, uint64_t from, size_t size) {
  return bytes_at(from, size) && memcpy(to, bytes_at(from, size), size) ? SUCCESS : INVALID_VALUE;
}

static FILE *open_in_folder(const char *name, size_t number, const char *mode) {
  char path[64];
  snprintf(path, sizeof path, "%s/%s%zu", folder, name, number);
  return fopen(path, mode);
}

static void write_code(const char *parameters) {
  FILE *file = open_in_folder("code", 0, "w");
  fprintf(file, "%.*s\n.param .u64 all_memory%s", (int)(parameters - ptx), ptx, *parameters == ')' ? "" : ",");
  fputs(parameters, file);
  fclose(file);
}

static void write_memory(FILE *command) {
  fputs(allocation_count ? " table=" : " value=0000000000000000", command);
  for (size_t i = 0; i < allocation_count; i++) {
    FILE *file = open_in_folder("memory", i, "w");
    fwrite(allocations[i].bytes, 1, allocations[i].size, file);
    fclose(file);
    fprintf(command, "%smemory%zu", i ? "," : "", i);
  }
}

static void read_memory(void) {
  for (size_t i = 0; i < allocation_count; i++) {
    FILE *file = open_in_folder("memory", i, "r");
    fread(allocations[i].bytes, 1, allocations[i].size, file);
    fclose(file);
  }
}

/* Cuts the bytes into values as the PTX declares them, and returns how many bytes that took.
 * A line is as in ".param .u64 .ptr .global .align 16 name" or ".param .align 16 .b8 name[32]". */
static size_t write_arguments(FILE *command, const char *parameters, const unsigned char *bytes, size_t available) {
  size_t offset = 0;
  const char *end = strchr(parameters, ')');
  for (const char *line = strstr(parameters, ".param"); line && line < end; line = strstr(line + 1, ".param ")) {
    size_t size, align, bits;
    if (sscanf(line, ".param .align %zu .b8 %*[^[][%zu]", &align, &size) != 2) {
      sscanf(line, ".param .%*c%zu", &bits);
      size = align = bits / 8;
    }
    offset = (offset + align - 1) / align * align;
    fputs(" value=", command);
    for (; size > 0; size--, offset++) fprintf(command, "%02x", offset < available ? bytes[offset] : 0);
  }
  return offset;
}

int cuLaunchKernel(void *function, unsigned gx, unsigned gy, unsigned gz, unsigned x, unsigned y, unsigned z,
                   unsigned shared, void *stream, void **parameters, void **extra) {
  size_t given = extra ? *(size_t *)extra[3] : 0, length;
  if (extra && (extra[0] != (void *)1 || extra[2] != (void *)2 || extra[4])) return INVALID_VALUE;
  strcpy(strrchr(folder, '-'), "-XXXXXX");
  if (!mkdtemp(folder)) return LAUNCH_FAILED;
  write_code(function);

  char *text;
  FILE *command = open_memstream(&text, &length);
  fprintf(command, "cd %s && gpusim -groups %u,%u,%u -size %u,%u,%u -shared %u code0 %s", folder, gx, gy, gz, x, y, z,
          shared, kernel);
  write_memory(command);
  size_t declared = write_arguments(command, function, extra ? extra[1] : NULL, given);
  fclose(command);
  if (declared == given && system(text)) pending_error = LAUNCH_FAILED;
  read_memory();

  asprintf(&text, "rm -r %s", folder);
  system(text);
  return declared == given ? SUCCESS : INVALID_VALUE;
}
