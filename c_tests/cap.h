/* Caps the address space, on Linux. */

#ifndef CAP_H
#define CAP_H

#include <sys/resource.h>
#include <unistd.h>

#include "check.h"

#define MIB ((size_t)1 << 20)

static inline void lift_cap(void) {
  struct rlimit limit;
  CHECK(getrlimit(RLIMIT_AS, &limit) == 0);
  limit.rlim_cur = limit.rlim_max;
  CHECK(setrlimit(RLIMIT_AS, &limit) == 0);
}

/* Allows `spare` bytes more than the process has now. */
static inline void set_cap(size_t spare) {
  size_t pages = 0;
  FILE* sizes = fopen("/proc/self/statm", "r");
  CHECK(sizes && fscanf(sizes, "%zu", &pages) == 1 && fclose(sizes) == 0);
  struct rlimit limit;
  CHECK(getrlimit(RLIMIT_AS, &limit) == 0);
  limit.rlim_cur = pages * (size_t)sysconf(_SC_PAGESIZE) + spare;
  CHECK(setrlimit(RLIMIT_AS, &limit) == 0);
}

#endif
