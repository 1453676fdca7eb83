/*
 * libpuzzles: solvers for Loopover and the rolling-block puzzle. MIT licence.
 *
 * These rules hold for every function.
 *
 * Text. Boards, targets and moves are NUL-terminated UTF-8, at most 512 MiB. The plain form has one
 * row a line and one character a cell. Separated cells, spreadsheet exports, literals such as
 * ["AB", "CD"] and one-line boards are read too (see docs/board-text.md).
 *
 * Moves. In Loopover, a line is a row or a column. A shift moves one line by one cell, and a drag
 * moves it by any distance. A parallel run is a stretch of moves that are all of rows, or all of
 * columns.
 *
 * Errors. `error` may be NULL. Otherwise the call always fills it in, with PUZZLES_OK and an empty
 * message on success. Besides the codes in its own comment, any function that takes `error` can
 * give PUZZLES_ERROR_ARGUMENT for a NULL input, PUZZLES_ERROR_TOO_LARGE, PUZZLES_ERROR_MEMORY and
 * PUZZLES_ERROR_INTERNAL.
 *
 * Results. A returned pointer is yours, to pass once to the matching free function. It is NULL
 * whenever the code is not PUZZLES_OK. An empty answer is not NULL: its `count` is 0 and its
 * `items` is NULL.
 *
 * Your process. No input makes the library crash, abort, print or unwind. Any function may run on
 * many threads at once, and on a stack of 256 KiB. After a call returns, the library holds no
 * pointer of yours and runs no thread. It has no state between calls, opens no file, reads no
 * environment setting of its own, and installs no signal handler or panic hook. Its threads block
 * every signal but those that a fault raises, so your crash handler runs on them too. A deferred
 * pthread_cancel takes effect only after the call has returned.
 */

#ifndef PUZZLES_H
#define PUZZLES_H

/* Generated from src/ffi/ by `cargo build`. Make changes there. */

#include <stddef.h>
#include <stdint.h>

/**
 * The version of this header: major * 1000000 + minor * 1000 + patch.
 */
#define PUZZLES_VERSION 1004000

/**
 * The call succeeded.
 */
#define PUZZLES_OK 0

/**
 * The board is valid, but it has no answer. The message says why.
 */
#define PUZZLES_IMPOSSIBLE -1

/**
 * A NULL input, a bad option or size, or an unknown notation.
 */
#define PUZZLES_ERROR_ARGUMENT -2

/**
 * The board's text is faulty.
 */
#define PUZZLES_ERROR_BOARD -3

/**
 * The target's text is faulty, or it does not match the board.
 */
#define PUZZLES_ERROR_TARGET -4

/**
 * A move is faulty, or off the board.
 */
#define PUZZLES_ERROR_MOVES -5

/**
 * A text, a board or a tile is past a limit. The message names the limit.
 */
#define PUZZLES_ERROR_TOO_LARGE -6

/**
 * Memory ran out. Nothing has leaked, and later calls are not affected.
 */
#define PUZZLES_ERROR_MEMORY -7

/**
 * A bug in the library was caught. Please report it, with the input.
 */
#define PUZZLES_ERROR_INTERNAL -8

/**
 * The moves are valid, but they do not reach the target.
 */
#define PUZZLES_NOT_SOLVED -9

/**
 * Since 1.3. The search ran to its end, and found no level of the given par, or no solution in the
 * given `part`. The message says whether a level or a solution may still exist.
 */
#define PUZZLES_NOT_FOUND -10

/**
 * Since 1.4. The time limit or the callback ended the call before it had an answer.
 */
#define PUZZLES_STOPPED -11

/**
 * The same as effort 5: a fraction of a second.
 */
#define PUZZLES_EFFORT_DEFAULT 0

/**
 * The first solution alone. It takes time linear in its moves, which on a random board are about
 * 3.3 shifts or 2.2 drags a tile.
 */
#define PUZZLES_EFFORT_FASTEST 1

/**
 * The highest budget of work: seconds.
 */
#define PUZZLES_EFFORT_BEST 9

/**
 * Search until the solution is proven shortest. On most boards of more than 25 tiles that
 * never happens, so set a time limit or a callback.
 */
#define PUZZLES_EFFORT_SHORTEST 100

/**
 * "L0 L0 U2": L or R and a row, or U or D and a column, to shift by one cell. Indexes are from 0.
 * A count from 1 to 2147483647 may follow, and wraps: "L0x3" is "L0 L0 L0".
 */
#define PUZZLES_NOTATION_LRUD 0

/**
 * "-2R0 -1C2": an amount (1 if left out), R for a row or C for a column, and
 * an index (0 if left out). Positive is right or down. A final ' counts the index from the far
 * end. Amounts wrap, and may be up to 2147483647 either way.
 */
#define PUZZLES_NOTATION_ROW_COLUMN 1

/**
 * Since 1.4. As LRUD, but the top row and the left column are 1. Index 0 is an error.
 */
#define PUZZLES_NOTATION_LRUD_FROM_1 2

/**
 * Since 1.4. The Loopover community's Programmer Notation: as row-column, but a positive column
 * move is up.
 */
#define PUZZLES_NOTATION_PROGRAMMER 3

/**
 * Tiles may repeat, as in games of colours and pictures, and equal tiles are interchangeable.
 * Solving and checking then need a target, with each tile as many times as the board has it. A
 * board on which some tile repeats is always solvable. With this flag, a tile cannot be a
 * box-drawing character or any of , ; / | \ " ' [ ] { }, and a first line of text that could be a
 * row is read as a row.
 */
#define PUZZLES_FLAG_REPEATS 1

/**
 * Since 1.2. A line moved by any distance counts as one move, as under a player's finger. Each
 * item of a result is then a whole drag, with its distance in `amounts`, and every length and
 * bound counts drags.
 */
#define PUZZLES_FLAG_DRAGS 2

/**
 * Since 1.4. `time_limit_ms` is a limit even when it is 0, which then means that the time has
 * already run out. So it is safe to pass the time that is left.
 */
#define PUZZLES_FLAG_TIME_LIMIT 4

/**
 * The outcome of a call. You own it, and it needs no setting up or freeing. 256 bytes.
 */
typedef struct puzzles_error {
  /**
   * PUZZLES_OK, or one of the negative codes.
   */
  int32_t code;
  /**
   * The line at fault, from 1, in the text that `code` blames: the board, the target or the
   * moves. 0 if there is none.
   */
  uint32_t line;
  /**
   * The column at fault, from 1, in code points. 0 if there is none.
   */
  uint32_t column;
  /**
   * The cause and what was expected, after the line and column if any. UTF-8, NUL-terminated.
   */
  char message[244];
} puzzles_error;

/**
 * A place on a block board, from 0 at the top left.
 */
typedef struct puzzles_cell {
  uint32_t row;
  uint32_t column;
} puzzles_cell;

/**
 * A list of cells. Only the library makes one, as later versions may add fields at the end.
 */
typedef struct puzzles_cells {
  size_t count;
  /**
   * NULL if `count` is 0.
   */
  const struct puzzles_cell *items;
} puzzles_cells;

/**
 * A move of one row or column: by one cell, or by its entry in `amounts` if the `puzzles_moves`
 * has those.
 */
typedef struct puzzles_move {
  /**
   * 'L' or 'R' for a row, 'U' or 'D' for a column.
   */
  uint16_t direction;
  /**
   * The row from the top or the column from the left, from 0.
   */
  uint16_t index;
} puzzles_move;

/**
 * A list of moves, such as a solution. Only the library makes one, as later versions may add
 * fields at the end.
 */
typedef struct puzzles_moves {
  size_t count;
  /**
   * NULL if `count` is 0. Within a parallel run (a stretch of row moves, or of column moves),
   * each line moves one way only, and the short way round. In a solution or a level, no move
   * leaves the board looking as it did.
   */
  const struct puzzles_move *items;
  /**
   * No solution is shorter than this. If it equals `count`, this solution is proven shortest.
   */
  size_t lower_bound;
  /**
   * 1 if the time limit, the callback or a lack of memory ended the search, else 0.
   */
  uint32_t stopped;
  /**
   * Since 1.2. With PUZZLES_FLAG_DRAGS, how many cells each item moves its line: from 1 to half
   * the line's length. No line then moves twice in one parallel run. NULL without the flag, or
   * if `count` is 0. `items` alone do not hold the distances, so write a result with
   * puzzles_moves_text.
   */
  const uint16_t *amounts;
} puzzles_moves;

/**
 * A callback that is told how a search is going. `best` is the length of the best solution so far,
 * and no solution is shorter than `lower_bound`. Return 0 to go on, or anything else to finish
 * with the best solution.
 *
 * The callback runs on the thread that called puzzles_loopover_solve: with the first solution,
 * after each improvement, and about every 100 ms. It must not throw or longjmp.
 */
typedef int32_t (*puzzles_progress_fn)(void *user_data, size_t best, size_t lower_bound);

/**
 * Settings for the searches and the _with functions. Zero it, set `size`, then set what you need.
 *
 * Later versions may append fields whose zero keeps today's behaviour. A larger struct, up to
 * 4,096 bytes, is therefore accepted as long as the bytes that this version does not know are
 * zero. A smaller one, down to the size of version 1.0, is read as if the fields that are not
 * wholly inside it were zero.
 */
typedef struct puzzles_options {
  /**
   * sizeof(puzzles_options).
   */
  uint32_t size;
  /**
   * 1 to 9, PUZZLES_EFFORT_DEFAULT or PUZZLES_EFFORT_SHORTEST. An effort is a budget of work,
   * not of time. Unless the search is stopped, one version of the library gives the same moves
   * on every machine and with any number of threads, and a higher effort never gives a longer
   * solution, except with `shorter_than`.
   */
  uint32_t effort;
  /**
   * When to stop improving, in milliseconds from the start of the call. 0 is no limit, unless
   * PUZZLES_FLAG_TIME_LIMIT is set. A first solution is always completed, and `known_moves` are
   * always replayed. Each known move may take time in proportion to its line's length: a million
   * random moves take about ten seconds on 1000x1000.
   */
  uint32_t time_limit_ms;
  /**
   * The most threads to use. With 0 or 1, the caller's thread works alone. If a thread can't be
   * started or gets no memory, the search goes on with fewer.
   */
  uint32_t threads;
  /**
   * May be NULL.
   */
  puzzles_progress_fn progress;
  /**
   * Passed to `progress` as it is.
   */
  void *user_data;
  /**
   * Since 1.1. Moves that you know already, or NULL. They solve the board or, failing that, they
   * made it from the target. An empty text is a list of no moves. The solution is no longer than
   * they are, and from effort 2 the solver works at shortening them.
   */
  const char *known_moves;
  /**
   * Since 1.1. A PUZZLES_NOTATION_ value, which says how `known_moves` are written, and the
   * moves that a _with function reads.
   */
  uint32_t notation;
  /**
   * Since 1.1. PUZZLES_FLAG_ values, joined by |.
   */
  uint32_t flags;
  /**
   * Since 1.2. The text, such as "?", that marks the target's free cells, which take any tile.
   * May be NULL. "ABC/???" then asks for the first row alone. The target is read as if tiles may
   * repeat, and may hold a tile less often than the board does. Its cells are compared with the
   * wildcard byte for byte. With two or more free cells, every board is solvable, and
   * `lower_bound` holds for every way of filling them. In C and C++ source, beware that two
   * question marks and a slash are a trigraph: end the rows with line breaks, or use another
   * wildcard, such as "_".
   */
  const char *wildcard;
  /**
   * Since 1.3. If not 0, puzzles_loopover_solve asks only whether some solution has fewer than
   * `shorter_than` moves, and ends as soon as it knows, with `stopped` unset. The answer is yes
   * if `count` < `shorter_than`, though the moves need not be the fewest. It is no if
   * `lower_bound` >= `shorter_than`. Otherwise the effort or the time ran out first. As the
   * search ends early, a higher effort may give a longer solution. The other searches refuse
   * this option, and the _with functions ignore it.
   */
  size_t shorter_than;
  /**
   * Since 1.4. Which of the `parts` to search, from 1.
   */
  uint32_t part;
  /**
   * Since 1.4. If not 0, the number of parts, up to 1,000,000, into which to split the search
   * for a solution of fewer than `shorter_than` moves. puzzles_loopover_solve then searches only
   * `part`, exhaustively, whatever the effort. It returns one of these:
   * - Any solution that is short enough, even one from `known_moves` that lies in another part.
   * - NULL with PUZZLES_NOT_FOUND: this part has no such solution. That proves that none exists
   *   only if every part says the same.
   * - NULL with PUZZLES_STOPPED: this part must be run again.
   *
   * The split depends only on the board, the target, PUZZLES_FLAG_DRAGS, `shorter_than`, `parts`
   * and the library's version. The other searches refuse this option, and the _with functions
   * ignore it.
   */
  uint32_t parts;
} puzzles_options;

/**
 * Since 1.4. A board's shortest solutions. Only the library makes one, as later versions may add
 * fields at the end. It owns its lists of moves, so do not free those yourself.
 */
typedef struct puzzles_solutions {
  /**
   * How many shortest solutions there are. Two solutions count as one if they differ only in the
   * order of the moves within a parallel run, or in which way a line goes half way round. A
   * solved board has one, with no moves.
   */
  uint64_t count;
  /**
   * The number of moves in each solution.
   */
  size_t length;
  /**
   * Every single move that leaves the board one move nearer to the target. Moves that have the
   * same effect on every board, such as L0 and R0 on a line of two, are listed once. The pointer
   * is never NULL.
   */
  const struct puzzles_moves *first_moves;
  /**
   * The lesser of `count` and the call's `most`.
   */
  size_t listed;
  /**
   * An array of `listed` solutions, in an order that depends on neither the machine nor the
   * threads. NULL if `listed` is 0.
   */
  const struct puzzles_moves *const *solutions;
} puzzles_solutions;

/**
 * Since 1.4. One board of a game. The move that led here was certainly wasted if this position's
 * `lower_bound` is at least the previous position's `best`.
 */
typedef struct puzzles_position {
  /**
   * The length of the shortest solution that was found from here. If the game ends solved,
   * `best` is at most the number of moves that remain.
   */
  size_t best;
  /**
   * No solution from here is shorter.
   */
  size_t lower_bound;
  /**
   * The first move of the best solution from here, or all zero if `best` is 0.
   */
  struct puzzles_move next;
  /**
   * How many cells `next` moves its line: 1 for a shift, and 0 if `best` is 0.
   */
  uint32_t next_amount;
} puzzles_position;

/**
 * Since 1.4. What is known of each position of a game. Only the library makes one, as later
 * versions may add fields at the end. It owns its solution, so do not free that yourself.
 */
typedef struct puzzles_review {
  /**
   * The number of positions: one more than the game has moves.
   */
  size_t count;
  /**
   * The first board, and the board after each move. From one position to the next, `best` and
   * `lower_bound` each change by at most 1.
   */
  const struct puzzles_position *positions;
  /**
   * The best solution of the first board. It is never NULL.
   */
  const struct puzzles_moves *solution;
  /**
   * 1 if the time limit, the callback or a lack of memory ended the review, else 0.
   */
  uint32_t stopped;
} puzzles_review;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * The version of the library that is running, in the form of PUZZLES_VERSION.
 */
uint32_t puzzles_version(void);

/**
 * The fewest floor cells to turn into holes so that no start can reach the goal.
 *
 * A board is a rectangle of '.' (floor), 'H' (hole), 'b' (start, one or more) and '$' (goal,
 * exactly one), from 1 to 16,384 a side. The time is linear in the text, and plain text is not
 * copied.
 *
 * Returns 0 to 8, or a code:
 * - PUZZLES_IMPOSSIBLE, which is -1 as the judge expects: the goal can't be blocked.
 * - PUZZLES_ERROR_BOARD.
 */
int32_t puzzles_block_min_holes(const char *board, struct puzzles_error *error);

/**
 * One smallest set of cells to turn into holes, in reading order. Free it with
 * puzzles_cells_free.
 *
 * Returns NULL with:
 * - PUZZLES_IMPOSSIBLE: the goal can't be blocked.
 * - PUZZLES_ERROR_BOARD.
 */
struct puzzles_cells *puzzles_block_find_holes(const char *board, struct puzzles_error *error);

/**
 * A shortest win for the player: the cells where the block stands upright, from a start to the
 * goal, both included. Free it with puzzles_cells_free.
 *
 * Returns NULL with:
 * - PUZZLES_IMPOSSIBLE: the board can't be won. Note that in the other two block functions this
 *   code means the opposite: the goal can't be blocked.
 * - PUZZLES_ERROR_BOARD.
 */
struct puzzles_cells *puzzles_block_find_route(const char *board, struct puzzles_error *error);

/**
 * Frees a list of cells and its items. Accepts NULL.
 */
void puzzles_cells_free(struct puzzles_cells *cells);

/**
 * Single shifts as text, joined by single spaces. Free it with puzzles_string_free.
 *
 * The row-column and programmer notations merge equal neighbours ("L0 L0" becomes "-2R0") and
 * always write the amount. If `count` is 0, `items` may be NULL, and the result is an empty
 * string.
 *
 * Returns NULL with PUZZLES_ERROR_MOVES for a bad direction.
 */
char *puzzles_moves_format(const struct puzzles_move *items,
                           size_t count,
                           uint32_t notation,
                           struct puzzles_error *error);

/**
 * Since 1.2. A result of the library as text that reads back in the same notation. Free it with
 * puzzles_string_free.
 *
 * Without `amounts`, the text is what puzzles_moves_format gives for the items. With `amounts`,
 * each drag is one word: "L0x3" (but "L0" for one cell), or "-3R0".
 *
 * Returns NULL with PUZZLES_ERROR_ARGUMENT if `moves` is NULL.
 */
char *puzzles_moves_text(const struct puzzles_moves *moves,
                         uint32_t notation,
                         struct puzzles_error *error);

/**
 * Since 1.3. Moves in the notation `to`, joined by single spaces. `moves` is any text that
 * puzzles_loopover_apply reads in the notation `from`, with indexes of any size. Free the result
 * with puzzles_string_free.
 *
 * A word is one move as it is written. "L0x3" and "-3R0" convert to each other, and a word that
 * moves nothing is dropped. The row-column and programmer notations merge equal neighbours that
 * were written without an amount: "L0 L0" becomes "-2R0".
 *
 * Returns NULL with PUZZLES_ERROR_MOVES, also if a word such as "-C0'" is to become LRUD, as that
 * would need the board's size.
 */
char *puzzles_moves_convert(const char *moves,
                            uint32_t from,
                            uint32_t to,
                            struct puzzles_error *error);

/**
 * Since 1.3. The moves that undo `moves`, word for word and in the same notation: "L0x3 U1" gives
 * "D1 R0x3". `moves` is read as in puzzles_moves_convert. Free the result with
 * puzzles_string_free.
 *
 * Returns NULL with PUZZLES_ERROR_MOVES.
 */
char *puzzles_moves_invert(const char *moves, uint32_t notation, struct puzzles_error *error);

/**
 * Frees a list of moves and its items. Accepts NULL.
 */
void puzzles_moves_free(struct puzzles_moves *moves);

/**
 * Frees a string that the library returned. Accepts NULL.
 */
void puzzles_string_free(char *string);

/**
 * Moves that turn the board into the target. Free them with puzzles_moves_free.
 *
 * A board is a grid of tiles, from 2 to 4,096 a side, and a tile is at most 64 bytes. Tiles are
 * distinct, unless the options have PUZZLES_FLAG_REPEATS.
 *
 * The target holds the same tiles in the same shape. If `target` is NULL, tiles go in reading
 * order, and must be one unbroken sequence: whole numbers from 0 or from 1, or letters from A
 * (after Z come a to z). If `options` is NULL, every option is zero, which is its default.
 *
 * The solver first finds some solution, then improves it. A time limit, the callback or a lack of
 * memory ends the improving, and the call then succeeds with the best solution so far.
 *
 * Returns NULL with:
 * - PUZZLES_IMPOSSIBLE: both sides are odd, the board is an odd permutation of the target, no tile
 *   repeats, and fewer than two cells of the target hold the wildcard.
 * - PUZZLES_ERROR_BOARD, also if there is no target and the tiles are not such a sequence, or if
 *   the board holds the wildcard.
 * - PUZZLES_ERROR_TARGET.
 * - PUZZLES_ERROR_MOVES: the known moves are faulty, or neither solve the board nor make it from
 *   the target.
 * - PUZZLES_ERROR_ARGUMENT, for a bad `size`, `effort`, `notation`, flag, `wildcard`, `part` or
 *   `parts` in the options, for `parts` without `shorter_than`, and for PUZZLES_FLAG_REPEATS or a
 *   wildcard without a target.
 * - With `parts`: PUZZLES_NOT_FOUND, PUZZLES_STOPPED, PUZZLES_ERROR_MEMORY, and
 *   PUZZLES_ERROR_TOO_LARGE if the board is too large for an exact search.
 */
struct puzzles_moves *puzzles_loopover_solve(const char *board,
                                             const char *target,
                                             const struct puzzles_options *options,
                                             struct puzzles_error *error);

/**
 * Since 1.2. A level: `par` moves that, played on `target`, make a board. Undone, they solve it.
 * Free them with puzzles_moves_free.
 *
 * `count` is always `par`, and `stopped` is 0. If `lower_bound` equals `count`, the par is proven:
 * no solution is shorter. Otherwise the par is the shortest length that the solver knows, and a
 * player may beat it. "Levels", in docs/loopover.md, says which levels are proven, and which are
 * always found. For hints, keep the moves: puzzles_moves_invert turns their text into a solution.
 *
 * The target's tiles need no order. One version of the library gives the same moves for the same
 * arguments, but a later one may not: store or share the level, and not the seed. Levels of one
 * seed and different pars have nothing in common. At the start and about every 100 ms, `progress`
 * gets a depth that the search has reached as `best`, and 0 as `lower_bound`. The depth is only a
 * sign of progress: deeper levels may exist.
 *
 * Returns NULL with:
 * - PUZZLES_NOT_FOUND: the search ran to its end. If no such level exists, the message gives the
 *   greatest par that the target has. Otherwise, try other seeds, and then lower pars.
 * - PUZZLES_STOPPED: the time limit or the callback ended the search.
 * - PUZZLES_ERROR_TARGET.
 * - PUZZLES_ERROR_TOO_LARGE, also for a par above 10,000.
 * - PUZZLES_ERROR_ARGUMENT, also if the options have `known_moves`, a `wildcard`, `shorter_than`
 *   or `parts`.
 */
struct puzzles_moves *puzzles_loopover_level(const char *target,
                                             size_t par,
                                             uint64_t seed,
                                             const struct puzzles_options *options,
                                             struct puzzles_error *error);

/**
 * The board after the moves. Free it with puzzles_string_free.
 *
 * The moves may be split by spaces, commas or line ends, or be a literal such as ["L0", "U2"]. Two
 * slashes start a comment, and a count such as (4) may end a line. In the result, rows are joined
 * by '\n', with none at the end. Tiles keep their spelling, with single spaces between them if
 * they were separated or listed one by one. The result reads back as the same board.
 *
 * Returns NULL with PUZZLES_ERROR_BOARD or PUZZLES_ERROR_MOVES.
 */
char *puzzles_loopover_apply(const char *board,
                             const char *moves,
                             uint32_t notation,
                             struct puzzles_error *error);

/**
 * Replays someone's moves. `target` may be NULL, as for puzzles_loopover_solve.
 *
 * Returns their length in single shifts ("2R0" is 2) if they reach the target, or a code:
 * - PUZZLES_NOT_SOLVED: the message names the first misplaced tile.
 * - PUZZLES_ERROR_BOARD, PUZZLES_ERROR_TARGET or PUZZLES_ERROR_MOVES.
 *
 * If the moves would solve the board with their lines numbered the other way (from 0 or from 1),
 * or their columns going the other way, the message names that notation.
 */
int64_t puzzles_loopover_check(const char *board,
                               const char *target,
                               const char *moves,
                               uint32_t notation,
                               struct puzzles_error *error);

/**
 * Since 1.1. As puzzles_loopover_apply, with `notation` and PUZZLES_FLAG_REPEATS taken from the
 * options. The other settings are ignored, and `options` may be NULL.
 */
char *puzzles_loopover_apply_with(const char *board,
                                  const char *moves,
                                  const struct puzzles_options *options,
                                  struct puzzles_error *error);

/**
 * Since 1.1. As puzzles_loopover_check, with `notation`, `flags` and `wildcard` taken from the
 * options. The other settings are ignored, and `options` may be NULL.
 *
 * With PUZZLES_FLAG_DRAGS, the moves are counted as they were played: neighbouring moves of one
 * line are one drag, whichever way they go. So "L0 L0 R0" is 1 and "L0 L1 L0" is 3. Only a move
 * whose amount is written as 0 is skipped.
 */
int64_t puzzles_loopover_check_with(const char *board,
                                    const char *target,
                                    const char *moves,
                                    const struct puzzles_options *options,
                                    struct puzzles_error *error);

/**
 * A board drawn uniformly from the solvable ones. A seed gives the same board on every machine.
 * Free it with puzzles_string_free.
 *
 * Up to 26 tiles are written as letters from A, and more as numbers from 1 with single spaces.
 *
 * Returns NULL with PUZZLES_ERROR_ARGUMENT for a side below 2, and PUZZLES_ERROR_TOO_LARGE for a
 * side above 4,096.
 */
char *puzzles_loopover_scramble(uint32_t rows,
                                uint32_t columns,
                                uint64_t seed,
                                struct puzzles_error *error);

/**
 * Since 1.1. Exactly `count` random shifts, none of which cancels another. The board that they
 * make may have a far shorter solution: puzzles_loopover_level makes a board of a given par. A
 * seed gives the same moves on every machine and in every release.
 * `lower_bound` and `stopped` are 0. Free the moves with puzzles_moves_free.
 *
 * Sides are as for puzzles_loopover_scramble. Returns NULL with PUZZLES_ERROR_TOO_LARGE for a
 * count above 10,000,000.
 */
struct puzzles_moves *puzzles_loopover_random_moves(uint32_t rows,
                                                    uint32_t columns,
                                                    size_t count,
                                                    uint64_t seed,
                                                    struct puzzles_error *error);

/**
 * Since 1.4. Proves the shortest length, counts the solutions of that length, and lists up to
 * `most` of them. Free the result with puzzles_solutions_free.
 *
 * The board, the target and the options are as for puzzles_loopover_solve, but `effort` is
 * ignored. The call visits every shortest solution, and may take far longer than proving one, so
 * set a time limit unless the board is small or nearly solved.
 *
 * Returns NULL as puzzles_loopover_solve does, and with:
 * - PUZZLES_STOPPED: the time limit or the callback ended the search.
 * - PUZZLES_ERROR_TOO_LARGE: the board is too large for an exact search.
 * - PUZZLES_ERROR_ARGUMENT, also if the options have `shorter_than` or `parts`.
 */
struct puzzles_solutions *puzzles_loopover_all_shortest(const char *board,
                                                        const char *target,
                                                        size_t most,
                                                        const struct puzzles_options *options,
                                                        struct puzzles_error *error);

/**
 * Since 1.4. Frees the result and its lists of moves. Accepts NULL.
 */
void puzzles_solutions_free(struct puzzles_solutions *solutions);

/**
 * Since 1.4. Reviews the moves that were played from a board, whether or not they solve it. Free
 * the result with puzzles_review_free.
 *
 * The moves are in the options' `notation`. In shifts, "L0x3" is three moves. In drags, each word
 * is one move, even one that moves nothing. The board, the target and the options are as for
 * puzzles_loopover_solve. The work of an effort grows with the game's length, and the time limit
 * is for the whole game. A review that is stopped still succeeds, with every position. About every
 * 100 ms, `progress` gets the best length and the lower bound of the first board.
 *
 * Returns NULL as puzzles_loopover_solve does, and with:
 * - PUZZLES_ERROR_MOVES.
 * - PUZZLES_ERROR_TOO_LARGE, also for a game of over 10,000 moves.
 * - PUZZLES_ERROR_ARGUMENT, also if the options have `shorter_than` or `parts`.
 */
struct puzzles_review *puzzles_loopover_review(const char *board,
                                               const char *target,
                                               const char *moves,
                                               const struct puzzles_options *options,
                                               struct puzzles_error *error);

/**
 * Since 1.4. Frees a review, its positions and its solution. Accepts NULL.
 */
void puzzles_review_free(struct puzzles_review *review);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* PUZZLES_H */
