/* The declarations of version 1.0.0. Never edit this file: programs were built on it. */

#ifndef PUZZLES_H
#define PUZZLES_H 
#include <stddef.h>
#include <stdint.h>
#define PUZZLES_VERSION 1000000
#define PUZZLES_OK 0
#define PUZZLES_IMPOSSIBLE -1
#define PUZZLES_ERROR_ARGUMENT -2
#define PUZZLES_ERROR_BOARD -3
#define PUZZLES_ERROR_TARGET -4
#define PUZZLES_ERROR_MOVES -5
#define PUZZLES_ERROR_TOO_LARGE -6
#define PUZZLES_ERROR_MEMORY -7
#define PUZZLES_ERROR_INTERNAL -8
#define PUZZLES_NOT_SOLVED -9
#define PUZZLES_EFFORT_DEFAULT 0
#define PUZZLES_EFFORT_FASTEST 1
#define PUZZLES_EFFORT_BEST 9
#define PUZZLES_EFFORT_SHORTEST 100
#define PUZZLES_NOTATION_LRUD 0
#define PUZZLES_NOTATION_ROW_COLUMN 1
typedef struct puzzles_error {
  int32_t code;
  uint32_t line;
  uint32_t column;
  char message[244];
} puzzles_error;
typedef struct puzzles_cell {
  uint32_t row;
  uint32_t column;
} puzzles_cell;
typedef struct puzzles_cells {
  size_t count;
  const struct puzzles_cell *items;
} puzzles_cells;
typedef struct puzzles_move {
  uint16_t direction;
  uint16_t index;
} puzzles_move;
typedef struct puzzles_moves {
  size_t count;
  const struct puzzles_move *items;
  size_t lower_bound;
  uint32_t stopped;
} puzzles_moves;
typedef int32_t (*puzzles_progress_fn)(void *user_data, size_t best, size_t lower_bound);
typedef struct puzzles_options {
  uint32_t size;
  uint32_t effort;
  uint32_t time_limit_ms;
  uint32_t threads;
  puzzles_progress_fn progress;
  void *user_data;
} puzzles_options;
#ifdef __cplusplus
extern "C" {
#endif
uint32_t puzzles_version(void);
int32_t puzzles_block_min_holes(const char *board, struct puzzles_error *error);
struct puzzles_cells *puzzles_block_find_holes(const char *board, struct puzzles_error *error);
struct puzzles_cells *puzzles_block_find_route(const char *board, struct puzzles_error *error);
void puzzles_cells_free(struct puzzles_cells *cells);
struct puzzles_moves *puzzles_loopover_solve(const char *board,
                                             const char *target,
                                             const struct puzzles_options *options,
                                             struct puzzles_error *error);
char *puzzles_loopover_apply(const char *board,
                             const char *moves,
                             uint32_t notation,
                             struct puzzles_error *error);
int64_t puzzles_loopover_check(const char *board,
                               const char *target,
                               const char *moves,
                               uint32_t notation,
                               struct puzzles_error *error);
char *puzzles_loopover_scramble(uint32_t rows,
                                uint32_t columns,
                                uint64_t seed,
                                struct puzzles_error *error);
char *puzzles_moves_format(const struct puzzles_move *items,
                           size_t count,
                           uint32_t notation,
                           struct puzzles_error *error);
void puzzles_moves_free(struct puzzles_moves *moves);
void puzzles_string_free(char *string);
#ifdef __cplusplus
}
#endif
#endif
