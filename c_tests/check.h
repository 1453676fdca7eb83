/* What the test programs share. It is valid C99 and C++17. */

#ifndef CHECK_H
#define CHECK_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "puzzles.h"

/* Unlike assert, this cannot be compiled away. */
#define CHECK(condition)                                                      \
  do {                                                                        \
    if (!(condition)) {                                                       \
      fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition); \
      exit(1);                                                                \
    }                                                                         \
  } while (0)

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

static inline puzzles_options options_for(uint32_t effort, uint32_t threads) {
  puzzles_options options;
  memset(&options, 0, sizeof options);
  options.size = sizeof options;
  options.effort = effort;
  options.threads = threads;
  return options;
}

static inline int reaches(const char* board, const char* target, const puzzles_options* options,
                          const puzzles_moves* moves) {
  char* text = puzzles_moves_text(moves, PUZZLES_NOTATION_LRUD, NULL);
  int64_t length = puzzles_loopover_check_with(board, target, text, options, NULL);
  puzzles_string_free(text);
  return length == (int64_t)moves->count;
}

static inline int solves(const char* board, const puzzles_moves* moves) {
  return reaches(board, NULL, NULL, moves);
}

/* A callback that sets an int. */
static inline int32_t note_solution(void* has_solution, size_t best, size_t lower_bound) {
  (void)best, (void)lower_bound;
  *(int*)has_solution = 1;
  return 0;
}

/* `count` copies of `piece`, from malloc. */
static inline char* repeated(const char* piece, size_t count) {
  size_t done = strlen(piece), size = done * count;
  char* text = (char*)malloc(size + 1);
  CHECK(text);
  memcpy(text, piece, done);
  for (; done < size; done *= 2) memcpy(text + done, text, done < size - done ? done : size - done);
  text[size] = '\0';
  return text;
}

/* A block board that is one winding corridor from corner to corner, from malloc. */
static inline char* corridor(size_t side) {
  char* board = repeated("H", side * (side + 1));
  size_t last = (side - 1) / 3 * 3;
  for (size_t row = 0; row < side; row++) {
    char* cells = board + row * (side + 1);
    if (row % 3 == 0) memset(cells, '.', last + 1);
    if (row < last) cells[row / 3 % 2 ? 0 : last] = '.';
    cells[side] = '\n';
  }
  board[0] = '$';
  board[last * (side + 1) + (last / 3 % 2 ? 0 : last)] = 'b';
  return board;
}

#endif
