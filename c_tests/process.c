/* Loading, unloading and forking, and what a call leaves behind. It is not linked to the library.
 */

#define _XOPEN_SOURCE 700

#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "check.h"

/* Loads the library, solves on two threads, and unloads it. */
static void* solve_once(void* length) {
  puzzles_moves* (*solve)(const char*, const char*, const puzzles_options*, puzzles_error*);
  void (*release)(puzzles_moves*);
  void* library = dlopen("libpuzzles.so", RTLD_NOW | RTLD_LOCAL);
  CHECK(library);
  CHECK((*(void**)& solve = dlsym(library, "puzzles_loopover_solve")));
  CHECK((*(void**)& release = dlsym(library, "puzzles_moves_free")));
  puzzles_options options = options_for(PUZZLES_EFFORT_DEFAULT, 2);
  puzzles_moves* moves = solve("KXFPBT/GNAWQD/UHRCLI/EVMSJO", NULL, &options, NULL);
  CHECK(moves && moves->count > 0);
  CHECK(*(size_t*)length == 0 || *(size_t*)length == moves->count);
  *(size_t*)length = moves->count;
  release(moves);
  CHECK(dlclose(library) == 0);
  return NULL;
}

/* Linux may list a thread for a moment after it has been joined. */
static int is_alone(void) {
  for (int tries = 0; tries < 10; tries++, sleep(1)) {
    char line[256];
    int threads = 0;
    FILE* status = fopen("/proc/self/status", "r");
    CHECK(status);
    while (fgets(line, sizeof line, status) && sscanf(line, "Threads: %d", &threads) != 1) continue;
    fclose(status);
    if (threads == 1) return 1;
  }
  return 0;
}

int main(void) {
  size_t length = 0;
  /* This thread ends after the library has been closed, so nothing of it may run then. */
  pthread_t thread;
  CHECK(!pthread_create(&thread, NULL, solve_once, &length) && !pthread_join(thread, NULL));
  solve_once(&length);

  CHECK(dlopen("libpuzzles.so", RTLD_NOW));
  solve_once(&length);
  int status = -1;
  pid_t child = fork();
  solve_once(&length);
  if (child == 0) _exit(0);
  CHECK(child > 0 && waitpid(child, &status, 0) == child && status == 0);

  CHECK(is_alone());
  const int signals[] = {SIGINT, SIGSEGV, SIGBUS, SIGABRT, SIGPIPE};
  for (size_t i = 0; i < COUNT(signals); i++) {
    struct sigaction action;
    CHECK(sigaction(signals[i], NULL, &action) == 0);
    CHECK(action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN);
  }
  return 0;
}
