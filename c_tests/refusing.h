/* An allocator that can be told to refuse. It needs glibc, and _GNU_SOURCE. */

#ifndef REFUSING_H
#define REFUSING_H

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

void* __libc_malloc(size_t size);
void* __libc_calloc(size_t count, size_t size);
void* __libc_realloc(void* old, size_t size);
void* __libc_memalign(size_t alignment, size_t size);

/* Once this is down to zero, every allocation fails. */
static long allocations_left = -1, allocations_refused;
/* If set, no other thread gets any memory. */
static const pthread_t* only_thread;

/* If set, each allocation forks. Memory runs out there for the child, and the parent waits for it
 * and goes on. So every allocation is refused in turn, in one pass. These count the children by
 * their exit status, and a crash as 1. */
static int is_forking, is_child, children[3];

static int may_allocate(void) {
  if (is_forking) {
    int status = -1;
    const pid_t child = fork();
    if (child == 0) {
      is_forking = 0, is_child = 1, allocations_left = 0;
    } else {
      if (child > 0) waitpid(child, &status, 0);
      children[WIFEXITED(status) && WEXITSTATUS(status) < 3 ? WEXITSTATUS(status) : 1]++;
    }
  }
  if (only_thread && !pthread_equal(*only_thread, pthread_self())) return 0;
  if (allocations_left == 0) return !++allocations_refused;
  if (allocations_left > 0) allocations_left--;
  return 1;
}

void* malloc(size_t size) { return may_allocate() ? __libc_malloc(size) : NULL; }
void* calloc(size_t count, size_t size) {
  return may_allocate() ? __libc_calloc(count, size) : NULL;
}
void* realloc(void* old, size_t size) { return may_allocate() ? __libc_realloc(old, size) : NULL; }

int posix_memalign(void** memory, size_t alignment, size_t size) {
  *memory = may_allocate() ? __libc_memalign(alignment, size) : NULL;
  return *memory ? 0 : ENOMEM;
}

#endif
