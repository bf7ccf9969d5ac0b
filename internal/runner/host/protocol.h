/* What the child processes of `spv2ir run` share: reading the request from standard input, and writing the reply to
 * standard output. child.go is the other end, and describes both.
 * A child that fails writes a message to standard error, and its exit status tells the kind of failure. */
#pragma once
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

/* The exit statuses, which child.go turns into its kinds of failure. */
enum { EXIT_SETUP = 100, EXIT_UNBOUND, EXIT_STOPPED, EXIT_TOO_LARGE, EXIT_CRASHED, EXIT_BUG };

/* The flags of a block, as memory.go has them. */
enum { BLOCK_RETURNED = 1, BLOCK_ON_DEVICE = 2 };

/* This suits the largest type of OpenCL C. */
enum { BLOCK_ALIGN = 128 };

struct block {
  uint64_t flags, size;
  char *bytes;
  uint64_t address; /* by which other blocks know it */
};

static uint64_t threads, runs, wants_progress, block_count;
static struct block *blocks;

static void fail(int status, const char *message) {
  fputs(message, stderr);
  _exit(status);
}

static void need(int ok, const char *message) {
  if (!ok) fail(EXIT_SETUP, message);
}

static void *allocate(uint64_t size) {
  void *memory;
  need(!posix_memalign(&memory, BLOCK_ALIGN, size + 1), "out of memory");
  return memory;
}

static uint64_t read_number(void) {
  uint64_t number;
  need(fread(&number, sizeof number, 1, stdin) == 1, "the request is cut short");
  return number;
}

static void write_number(uint64_t number) { fwrite(&number, sizeof number, 1, stdout); }

static void greet(uint64_t number) {
  write_number(number);
  need(!fflush(stdout), "cannot write the reply");
}

/* The parent holds standard input open for as long as it lives, so even its SIGKILL ends us. */
static void *follow_parent(void *unused) {
  char byte;
  while (read(STDIN_FILENO, &byte, 1) > 0) {}
  _exit(EXIT_SETUP);
}

static void read_links(void) {
  for (uint64_t left = read_number(); left > 0; left--) {
    char *place = blocks[read_number()].bytes;
    place += read_number();
    uint64_t address;
    memcpy(&address, place, sizeof address);
    address += blocks[read_number()].address;
    memcpy(place, &address, sizeof address);
  }
}

/* Reads the whole request. A block for a device gets its address from a function. */
static void read_request(uint64_t (*allocate_on_device)(uint64_t size)) {
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  threads = read_number();
  runs = read_number();
  wants_progress = read_number();
  block_count = read_number();
  blocks = allocate(block_count * sizeof *blocks);
  for (struct block *b = blocks; b < blocks + block_count; b++) {
    b->flags = read_number();
    b->size = read_number();
    b->bytes = allocate(b->size);
    need(fread(b->bytes, 1, b->size, stdin) == b->size, "the request is cut short");
    b->address = b->flags & BLOCK_ON_DEVICE ? allocate_on_device(b->size) : (uintptr_t)b->bytes;
  }
  read_links();
  pthread_t follower;
  need(!pthread_create(&follower, NULL, follow_parent, NULL), "cannot start a thread");
}

static void write_results_and_exit(void) {
  for (struct block *b = blocks; b < blocks + block_count; b++) {
    if (b->flags & BLOCK_RETURNED) fwrite(b->bytes, 1, b->size, stdout);
  }
  need(!fflush(stdout), "cannot write the reply");
  _exit(0);
}

/* Any thread may call this while a run goes on. A number with the top bit set is no time, but thousandths of all work. */
static void report_progress(double done) {
  static _Atomic uint64_t reported;
  uint64_t thousandths = done * 1000;
  if (thousandths <= reported || !wants_progress) return;
  reported = thousandths;
  write_number(UINT64_C(1) << 63 | thousandths);
  fflush(stdout);
}

static uint64_t nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * UINT64_C(1000000000) + now.tv_nsec;
}
