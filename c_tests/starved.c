/* Makes memory run out at one point of a call after another, and refuses threads. It needs glibc.
 */

#define _GNU_SOURCE

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>

#include "check.h"

void* __libc_malloc(size_t size);
void* __libc_calloc(size_t count, size_t size);
void* __libc_realloc(void* old, size_t size);
void* __libc_memalign(size_t alignment, size_t size);

/* Once this is down to zero, every allocation fails. */
static long allocations_left = -1;
static int threads_left, threads_refused;
/* If set, no other thread gets any memory. */
static const pthread_t* only_thread;

static int may_allocate(void) {
  if (only_thread && !pthread_equal(*only_thread, pthread_self())) return 0;
  if (allocations_left == 0) return 0;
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

int pthread_create(pthread_t* thread, const pthread_attr_t* settings, void* (*run)(void*),
                   void* data) {
  int (*real)(pthread_t*, const pthread_attr_t*, void* (*)(void*), void*);
  *(void**)&real = dlsym(RTLD_NEXT, "pthread_create");
  if (threads_left-- > 0) return real(thread, settings, run, data);
  threads_refused++;
  return EAGAIN;
}

/* `call` passes `&error`. With enough memory it gives `expected`, and before that, the one error.
 */
#define STARVE(call, expected)                      \
  do {                                              \
    puzzles_error error;                            \
    long allowed = 0;                               \
    do {                                            \
      allocations_left = allowed;                   \
      allowed += 1 + allowed / 100;                 \
      call;                                         \
      allocations_left = -1;                        \
    } while (error.code == PUZZLES_ERROR_MEMORY);   \
    CHECK(allowed > 1 && error.code == (expected)); \
  } while (0)

static void starve_solve(const char* board, uint32_t effort) {
  puzzles_options options = options_for(effort, 1);
  STARVE(puzzles_moves_free(puzzles_loopover_solve(board, NULL, &options, &error)), PUZZLES_OK);
}

static void allocations(void) {
  const char* floor = "# a title\n[\"b..\\u002e..$\", \".......\"]";
  STARVE(puzzles_block_min_holes(floor, &error), PUZZLES_OK);
  STARVE(puzzles_block_min_holes("title\nb..$\n....", &error), PUZZLES_ERROR_BOARD);
  STARVE(puzzles_cells_free(puzzles_block_find_holes(floor, &error)), PUZZLES_OK);
  STARVE(puzzles_cells_free(puzzles_block_find_route(floor, &error)), PUZZLES_OK);
  STARVE(puzzles_string_free(puzzles_loopover_scramble(9, 9, 1, &error)), PUZZLES_OK);
  STARVE(puzzles_string_free(puzzles_loopover_apply("2 2\nx y\nz w", "\"\\u004c0\"", 0, &error)),
         PUZZLES_OK);
  STARVE(puzzles_loopover_check("ab/cd", "badc", "U0", 0, &error), PUZZLES_NOT_SOLVED);

  const uint32_t sides[] = {3, 4, 7, 20, 70};
  for (size_t i = 0; i < COUNT(sides); i++) {
    char* board = puzzles_loopover_scramble(sides[i], sides[i], 1, NULL);
    starve_solve(board, sides[i] == 4 ? PUZZLES_EFFORT_SHORTEST : sides[i] == 7 ? 3 : 2);
    puzzles_string_free(board);
  }
}

static void threads(void) {
  char* board = puzzles_loopover_scramble(6, 6, 1, NULL);
  puzzles_options options = options_for(5, 1);
  puzzles_moves* alone = puzzles_loopover_solve(board, NULL, &options, NULL);
  options.threads = 4;
  threads_left = 4;
  puzzles_moves* fewer = puzzles_loopover_solve(board, NULL, &options, NULL);
  CHECK(alone && fewer && threads_refused > 0 && fewer->count == alone->count);
  CHECK(memcmp(fewer->items, alone->items, alone->count * sizeof(puzzles_move)) == 0);

  /* Threads that start, but get no memory. */
  const pthread_t self = pthread_self();
  puzzles_error error;
  threads_left = 1000;
  only_thread = &self;
  puzzles_moves* starved = puzzles_loopover_solve(board, NULL, &options, &error);
  only_thread = NULL;
  CHECK(threads_left < 1000);
  CHECK(starved ? solves(board, starved) : error.code == PUZZLES_ERROR_MEMORY);
}

int main(void) {
  allocations();
  threads();
  return 0;
}
