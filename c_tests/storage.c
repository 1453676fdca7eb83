/* glibc takes a host's thread-local storage out of each thread's stack. However large that is, the
 * library's threads must start, and have room to work. The test defines STORAGE_BYTES. */

#define _GNU_SOURCE

#include <dirent.h>

#include "check.h"

static __thread volatile char storage[STORAGE_BYTES];

static int count_threads(void) {
  int count = 0;
  DIR* threads = opendir("/proc/self/task");
  CHECK(threads);
  for (struct dirent* entry; (entry = readdir(threads));) count += entry->d_name[0] != '.';
  closedir(threads);
  return count;
}

/* A helper shows within a few reports. This many only ends a test that has failed. */
enum { MOST_REPORTS = 300 };

static int32_t stop_at_a_helper(void* reports, size_t best, size_t lower_bound) {
  (void)best, (void)lower_bound;
  CHECK(++*(int*)reports < MOST_REPORTS);
  return count_threads() > 1;
}

int main(void) {
  storage[0] = 1;
  int reports = 0;
  char* board = puzzles_loopover_scramble(7, 7, 1, NULL);
  puzzles_options options = options_for(PUZZLES_EFFORT_SHORTEST, 2);
  options.progress = stop_at_a_helper;
  options.user_data = &reports;
  puzzles_moves* moves = puzzles_loopover_solve(board, NULL, &options, NULL);
  CHECK(moves && moves->stopped && solves(board, moves));
  return 0;
}
