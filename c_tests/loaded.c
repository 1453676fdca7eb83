/* glibc allocates a loaded library's thread-local storage on its first use in each thread, and
 * aborts if it cannot. So no call may use any. This is not linked to the library. */

#define _GNU_SOURCE

#include <dlfcn.h>

#include "check.h"
#include "refusing.h"

static void* library;
static int helpers;

/* Calls a function of the loaded library. */
#define CALL(name) (__extension__(__typeof__(name)*) dlsym(library, #name))

static void check_no_storage(void) {
  void* storage = &storage;
  CHECK(dlinfo(library, RTLD_DI_TLS_DATA, &storage) == 0 && !storage);
}

static void* (*helper)(void*);

static void* check_helper(void* data) {
  void* result = helper(data);
  check_no_storage();
  return result;
}

static void* starved_call(void* allowed);

/* The library's threads start through `check_helper`. */
int pthread_create(pthread_t* thread, const pthread_attr_t* settings, void* (*run)(void*),
                   void* data) {
  int (*real)(pthread_t*, const pthread_attr_t*, void* (*)(void*), void*);
  *(void**)&real = dlsym(RTLD_NEXT, "pthread_create");
  if (run == starved_call) return real(thread, settings, run, data);
  if (helpers++ == 0) helper = run;
  return real(thread, settings, check_helper, data);
}

static void* starved_call(void* allowed) {
  puzzles_error error;
  __typeof__(puzzles_loopover_solve)* solve = CALL(puzzles_loopover_solve);
  allocations_refused = 0, allocations_left = *(long*)allowed;
  puzzles_moves* moves = solve("ba/cd", "ab/cd", NULL, &error);
  allocations_left = -1;
  CHECK(moves || error.code == PUZZLES_ERROR_MEMORY);
  CALL(puzzles_moves_free)(moves);
  return NULL;
}

static void solve(const char* board, const char* target, uint32_t effort, uint32_t flags) {
  puzzles_options options = options_for(effort, 2);
  options.flags = flags;
  options.time_limit_ms = 600000;
  options.wildcard = target && strchr(target, '_') ? "_" : NULL;
  puzzles_moves* moves = CALL(puzzles_loopover_solve)(board, target, &options, NULL);
  char* text = CALL(puzzles_moves_text)(moves, 0, NULL);
  CHECK(text && CALL(puzzles_loopover_check_with)(board, target, text, &options, NULL) > 0);
}

/* Nothing is freed, as the program ends soon. */
static void call_everything(void) {
  for (uint32_t drags = 0; drags <= PUZZLES_FLAG_DRAGS; drags += PUZZLES_FLAG_DRAGS) {
    for (uint32_t side = 4; side <= 32; side *= 2) {
      solve(CALL(puzzles_loopover_scramble)(side, side, 1, NULL), NULL, side == 4 ? 100 : 4, drags);
    }
    solve("ABBAB/BACAA/ACBAB/BAABC", "AAAAA/BB___/_____/____C", 4, drags | PUZZLES_FLAG_REPEATS);
  }
  CHECK(CALL(puzzles_loopover_level)("ABC/DEF", 4, 1, NULL, NULL));
  CHECK(CALL(puzzles_loopover_random_moves)(4, 4, 9, 1, NULL));
  CHECK(CALL(puzzles_loopover_apply)("[[\"dark_red\", \"é\"], [7, 8.0]]", "L0", 0, NULL));
  CHECK(CALL(puzzles_moves_convert)("L0", 0, 1, NULL) && CALL(puzzles_moves_invert)("L0", 0, NULL));
  CHECK(CALL(puzzles_block_find_holes)("b..$", NULL) &&
        CALL(puzzles_block_find_route)("B..$", NULL));
  CHECK(CALL(puzzles_block_min_holes)("b..x", NULL) == PUZZLES_ERROR_BOARD);
}

int main(void) {
  CHECK((library = dlopen("libpuzzles.so", RTLD_NOW | RTLD_LOCAL)));
  /* Memory runs out at each point of a thread's first call. */
  long allowed = 0;
  do {
    pthread_t thread;
    CHECK(!pthread_create(&thread, NULL, starved_call, &allowed) && !pthread_join(thread, NULL));
    allowed++;
  } while (allocations_refused);
  CHECK(allowed > 1);

  call_everything();
  check_no_storage();
  CHECK(helpers > 0);
  return 0;
}
