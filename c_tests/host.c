/* A caller that is cancelled, and a host with signal handlers. It needs Linux. */

#define _GNU_SOURCE

#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>

#include "check.h"

static char* board;
static int has_returned, helpers;

static int32_t cancel_self(void* unused, size_t best, size_t lower_bound) {
  (void)unused, (void)best, (void)lower_bound;
  CHECK(pthread_cancel(pthread_self()) == 0);
  return 0;
}

/* Any callback that prints or sleeps is a cancellation point too. */
static int32_t cancel_now(void* unused, size_t best, size_t lower_bound) {
  cancel_self(unused, best, lower_bound);
  pthread_testcancel();
  return 0;
}

static void* solve_until_cancelled(void* options) {
  puzzles_moves* moves = puzzles_loopover_solve(board, NULL, options, NULL);
  has_returned = moves && !moves->stopped && solves(board, moves);
  puzzles_moves_free(moves);
  pthread_testcancel();
  return NULL;
}

static void cancel(uint32_t threads, puzzles_progress_fn progress) {
  puzzles_options options = options_for(PUZZLES_EFFORT_DEFAULT, threads);
  options.progress = progress;
  pthread_t thread;
  void* result = NULL;
  has_returned = 0;
  CHECK(!pthread_create(&thread, NULL, solve_until_cancelled, &options));
  CHECK(!pthread_join(thread, &result) && result == PTHREAD_CANCELED && has_returned);
}

static int is_blocked(int signal) {
  sigset_t mask;
  CHECK(pthread_sigmask(SIG_BLOCK, NULL, &mask) == 0);
  return sigismember(&mask, signal);
}

static void* (*helper)(void*);

static void* check_mask(void* data) {
  for (int signal = 1; signal <= SIGSYS; signal++) {
    int is_fault = signal == SIGSEGV || signal == SIGBUS || signal == SIGFPE || signal == SIGILL ||
                   signal == SIGTRAP || signal == SIGSYS;
    CHECK(signal == SIGKILL || signal == SIGSTOP || is_blocked(signal) == !is_fault);
  }
  CHECK(is_blocked(SIGRTMIN) && is_blocked(SIGRTMAX));
  return helper(data);
}

/* The library's threads start through `check_mask`. */
int pthread_create(pthread_t* thread, const pthread_attr_t* settings, void* (*run)(void*),
                   void* data) {
  int (*real)(pthread_t*, const pthread_attr_t*, void* (*)(void*), void*);
  *(void**)&real = dlsym(RTLD_NEXT, "pthread_create");
  if (run == solve_until_cancelled) return real(thread, settings, run, data);
  if (helpers++ == 0) helper = run;
  return real(thread, settings, check_mask, data);
}

static int32_t check_own_mask(void* unused, size_t best, size_t lower_bound) {
  (void)unused, (void)best, (void)lower_bound;
  CHECK(is_blocked(SIGUSR1) && !is_blocked(SIGUSR2));
  return 0;
}

int main(void) {
  board = puzzles_loopover_scramble(6, 6, 1, NULL);
  cancel(2, cancel_self);
  cancel(1, cancel_now);
  cancel(2, cancel_now);

  sigset_t mask;
  CHECK(!sigemptyset(&mask) && !sigaddset(&mask, SIGUSR1));
  CHECK(!pthread_sigmask(SIG_SETMASK, &mask, NULL));
  puzzles_options options = options_for(PUZZLES_EFFORT_DEFAULT, 2);
  options.progress = check_own_mask;
  puzzles_moves_free(puzzles_loopover_solve(board, NULL, &options, NULL));
  check_own_mask(NULL, 0, 0);
  CHECK(helpers > 0);
  return 0;
}
