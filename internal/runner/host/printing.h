/* Collects what a shader prints. Each text goes to the parent at once, so neither a crash nor a timeout loses it.
 * printed.go is the other end: it describes the records, and puts them in order. */
#include <sys/uio.h>

#include "protocol.h"

enum { PRINTED_DESCRIPTOR = 3 };

/* The parent holds all the text, and a record for each, so a short text counts as a longer one. */
enum { MAX_PRINTED_BYTES = 256 << 20, LEAST_PRINTED_BYTES = 32 };

/* Texts are shown in the order of their keys. Those of one key stay in the order in which they came. */
struct print_key {
  uint64_t major, minor;
};

/* While this is set, as it is for a repeated run, texts are dropped. */
static int printing_muted;

static pthread_mutex_t printing_lock = PTHREAD_MUTEX_INITIALIZER;
static uint64_t printed_bytes;

static void send_record(struct print_key key, uint64_t size, const char *text) {
  uint64_t head[] = {key.major, key.minor, size};
  struct iovec parts[] = {{head, sizeof head}, {(void *)text, text ? size : 0}};
  while (parts[0].iov_len + parts[1].iov_len > 0) {
    /* Ctrl-Z can cut a write short. */
    ssize_t written = writev(PRINTED_DESCRIPTOR, parts, 2);
    need(written >= 0, "cannot pass on what the shader printed");
    for (struct iovec *part = parts; part < parts + 2; part++) {
      size_t done = (size_t)written < part->iov_len ? (size_t)written : part->iov_len;
      part->iov_base = (char *)part->iov_base + done;
      part->iov_len -= done;
      written -= done;
    }
  }
}

/* Any thread may call this. */
static void collect_printed(struct print_key key, const char *text) {
  if (printing_muted) return;
  uint64_t size = strlen(text);
  pthread_mutex_lock(&printing_lock);
  printed_bytes += size < LEAST_PRINTED_BYTES ? LEAST_PRINTED_BYTES : size;
  if (printed_bytes > MAX_PRINTED_BYTES) fail(EXIT_STOPPED, "the shader was stopped at the limit of 256 MiB of printed text");
  send_record(key, size, text);
  pthread_mutex_unlock(&printing_lock);
}

/* Takes back the texts from a key on. After a failure, how far the other threads had come is chance. */
static void forget_printed_from(struct print_key key) {
  if (!printing_muted) send_record(key, UINT64_MAX, NULL);
}
