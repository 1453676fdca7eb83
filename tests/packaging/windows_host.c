/* A Windows host that counts the library's threads, and that loads and unloads the named DLL. */

#include <windows.h>

#include "../../c_tests/check.h"

#define FIND(name) \
  __typeof__(name)* call_##name = (__typeof__(name)*)(void*)GetProcAddress(library, #name)

static LONG started, ended;

/* Windows calls this on each thread as it starts and ends. The nap makes a late end easy to see. */
static void NTAPI on_thread(void* module, DWORD reason, void* unused) {
  (void)module, (void)unused;
  if (reason == DLL_THREAD_ATTACH) InterlockedIncrement(&started);
  if (reason == DLL_THREAD_DETACH) Sleep(1), InterlockedIncrement(&ended);
}

__attribute__((section(".CRT$XLB"), used)) const PIMAGE_TLS_CALLBACK thread_hook = on_thread;

static void load_solve_and_unload(const char* name, uint32_t threads) {
  HMODULE library = LoadLibraryA(name);
  CHECK(library);
  FIND(puzzles_loopover_solve);
  FIND(puzzles_moves_free);
  puzzles_options options = options_for(threads > 1 ? 5 : 1, threads);
  puzzles_moves* moves =
      call_puzzles_loopover_solve("YKULM/BPREN/JICHD/WTGVA/QSFOX", NULL, &options, NULL);
  CHECK(moves && started == ended);
  call_puzzles_moves_free(moves);
  CHECK(FreeLibrary(library));
}

int main(int count, char** arguments) {
  CHECK(count == 2);
  for (int turn = 0; turn < 1200; turn++) load_solve_and_unload(arguments[1], turn < 100 ? 2 : 1);
  CHECK(started >= 100);
  return 0;
}
