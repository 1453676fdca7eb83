// libpuzzles for C++17: standard types, no manual frees. MIT licence.
//
// "No answer" is an empty std::optional, and bad input throws puzzles::Error. puzzles.h has the
// rules and limits of each function.

#ifndef PUZZLES_HPP
#define PUZZLES_HPP

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "puzzles.h"

namespace puzzles {

/// Bad input, a limit, a lack of memory, or a search that ended without an answer: that of level(),
/// of all_shortest(), or of solve() with `parts`.
class Error : public std::runtime_error {
 public:
  explicit Error(const puzzles_error& error)
      : std::runtime_error(error.message),
        code_(error.code),
        line_(error.line),
        column_(error.column) {}

  /// One of the PUZZLES_ERROR_ codes, PUZZLES_NOT_FOUND or PUZZLES_STOPPED.
  std::int32_t code() const noexcept { return code_; }
  /// The place at fault, from 1, or 0 if there is none.
  std::uint32_t line() const noexcept { return line_; }
  std::uint32_t column() const noexcept { return column_; }

 private:
  std::int32_t code_;
  std::uint32_t line_, column_;
};

/// A shift or a drag of one row ('L', 'R') or column ('U', 'D').
struct Move {
  char direction;
  std::uint16_t index;
  /// How many cells the line moves: 1 for a single shift.
  std::uint16_t amount = 1;

  /// Such as "L0" or "L0x3".
  std::string str() const {
    // Only append: in C++20, GCC 12 gives a false -Wrestrict where text is put before a string.
    std::string word(1, direction);
    word += std::to_string(index);
    if (amount != 1) word.append(1, 'x').append(std::to_string(amount));
    return word;
  }

  friend bool operator==(Move a, Move b) {
    return a.direction == b.direction && a.index == b.index && a.amount == b.amount;
  }
  friend bool operator!=(Move a, Move b) { return !(a == b); }
};

struct Solution;

/// A board or a list of moves, made from whatever you hold. Pass that directly:
///
///     "AB\nCD"      {"AB", "CD"}      {{'A', 'B'}, {'C', 'D'}}      {{0, 1}, {2, 3}}
///
/// or the same as std::string, std::vector<std::string> or std::vector<std::vector<T>>. In a grid,
/// T is an integer, a string or a character. A `char` above 127 is taken as Latin-1. A
/// std::vector<Move> or a Solution gives its moves, in LRUD notation.
class Text {
 public:
  Text(std::string text) : text_(std::move(text)) {}
  Text(std::string_view text) : text_(text) {}
  Text(const char* text) : text_(text ? text : "") {}
  Text(const std::vector<std::string>& rows) { write_rows(rows); }
  Text(std::initializer_list<std::string_view> rows) { write_rows(rows); }
  template <class T>
  Text(const std::vector<std::vector<T>>& grid) {
    write_grid(grid);
  }
  template <class T>
  Text(std::initializer_list<std::initializer_list<T>> grid) {
    write_grid(grid);
  }

  // A template, so that a list in braces is never taken for a vector of moves.
  template <class Allocator>
  Text(const std::vector<Move, Allocator>& moves) : is_lrud_(true) {
    for (Move move : moves) {
      if (move.amount > 0) text_.append(move.str()).push_back(' ');
    }
  }

  template <class Found, std::enable_if_t<std::is_same_v<Found, Solution>, int> = 0>
  Text(const Found& found) : Text(found.moves) {}

  /// Whether the text was made from Move values. It is then in LRUD, whatever notation a call
  /// names.
  bool is_lrud() const noexcept { return is_lrud_; }

  /// The text as the C interface gets it.
  const std::string& str() const noexcept { return text_; }

 private:
  // Writes the rows as lines of text if that is safe, and else as a list literal. Lines are the
  // fastest to read, and give an error its column in the row. A list is needed if lines would lose
  // where a row starts or ends, or if the items may be the single cells of a square board. The
  // Python and JavaScript wrappers choose by the same rule.
  template <class Rows>
  void write_rows(const Rows& rows) {
    const bool may_be_cells = std::all_of(rows.begin(), rows.end(), may_be_cell) &&
                              std::any_of(rows.begin(), rows.end(), may_be_character);
    if (rows.size() < 2 || may_be_cells || !std::all_of(rows.begin(), rows.end(), is_line)) {
      return write_list(rows, '\n', [this](std::string_view row) { write_cell(row); });
    }
    for (std::string_view row : rows) text_.append(row).push_back('\n');
  }

  // Whether the row is one line, not empty, with no space or tab at either end.
  static bool is_line(std::string_view row) {
    return row.find_first_not_of(" \t") == 0 && row.find_last_not_of(" \t") == row.size() - 1 &&
           row.find('\n') == row.npos && row.find('\r') == row.npos;
  }

  // Whether the row could be one character: any number of code points, at most one in ASCII.
  static bool may_be_character(std::string_view row) {
    return std::count_if(row.begin(), row.end(), [](char byte) { return !(byte & 0x80); }) < 2;
  }

  static bool may_be_cell(std::string_view row) {
    return may_be_character(row) || row.find_first_not_of("0123456789.") == row.npos;
  }

  template <class Grid>
  void write_grid(const Grid& grid) {
    write_list(grid, '\n', [this](const auto& row) {
      this->write_list(row, ' ', [this](const auto& cell) { this->write_cell(cell); });
    });
  }

  template <class Items, class Write>
  void write_list(const Items& items, char separator, Write write) {
    text_ += '[';
    for (const auto& item : items) {
      write(item);
      text_ += {',', separator};
    }
    text_ += ']';
  }

  template <class T>
  void write_cell(const T& cell) {
    if constexpr (std::is_same_v<T, char> || std::is_same_v<T, wchar_t> ||
                  std::is_same_v<T, char16_t> || std::is_same_v<T, char32_t>) {
      text_ += '"';
      write_character(static_cast<std::make_unsigned_t<T>>(cell));
      text_ += '"';
    } else if constexpr (std::is_integral_v<T>) {
      text_ += std::to_string(cell);
    } else {
      text_ += '"';
      for (char byte : std::string_view(cell)) {
        if (byte == '"' || byte == '\\') text_ += '\\';
        text_ += byte;
      }
      text_ += '"';
    }
  }

  // Writes a code point as a JSON escape, or as two if it needs a surrogate pair.
  void write_character(std::uint32_t point) {
    if (point > 0xffff) {
      // Past Unicode's range, this writes two low surrogates, which the library refuses.
      write_character(0xd800 + std::min<std::uint32_t>((point - 0x10000) >> 10, 0x400));
      return write_character(0xdc00 + (point & 0x3ff));
    }
    text_ += "\\u";
    for (int shift = 12; shift >= 0; shift -= 4) text_ += "0123456789abcdef"[point >> shift & 15];
  }

  std::string text_;
  bool is_lrud_ = false;
};

/// A place on a block board, from 0 at the top left.
struct Cell {
  std::uint32_t row, column;

  friend bool operator==(Cell a, Cell b) { return a.row == b.row && a.column == b.column; }
  friend bool operator!=(Cell a, Cell b) { return !(a == b); }
};

enum class Notation : std::uint32_t {
  lrud = PUZZLES_NOTATION_LRUD,                ///< "L0 L0 U2"
  row_column = PUZZLES_NOTATION_ROW_COLUMN,    ///< "-2R0 -1C2"
  lrud_from_1 = PUZZLES_NOTATION_LRUD_FROM_1,  ///< "L1 L1 U3": lines are numbered from 1
  programmer = PUZZLES_NOTATION_PROGRAMMER,    ///< "-2R0 1C2": a positive column move is up
};

struct Options {
  /// 1 to 9, or a PUZZLES_EFFORT_ constant.
  std::uint32_t effort = PUZZLES_EFFORT_DEFAULT;
  /// How long to go on improving. Zero or less means that the time has already run out.
  std::optional<std::chrono::milliseconds> time_limit{};
  /// The most threads to use. The moves are the same with any number.
  std::uint32_t threads = 1;
  /// A callback, which runs on the calling thread. Return true to stop with the best solution so
  /// far. If it throws, the search ends and solve() throws the same exception.
  std::function<bool(std::size_t best, std::size_t lower_bound)> progress{};
  /// Moves that solve the board, or that made it from the target. The solution is never longer than
  /// these.
  std::optional<Text> known_moves{};
  /// How `known_moves` are written, and the moves that a _with function reads.
  Notation notation = Notation::lrud;
  /// Whether tiles may repeat. Equal tiles are then interchangeable, and a target is needed.
  bool repeats = false;
  /// Whether a line moved by any distance is one move.
  bool drags = false;
  /// The text, such as "?", that marks the cells of the target that take any tile.
  std::optional<std::string> wildcard{};
  /// Asks only whether some solution has fewer than `shorter_than` moves, and ends the search once
  /// that is known. The answer is yes if the result has fewer moves, and no if its `lower_bound` is
  /// at least `shorter_than`.
  std::optional<std::size_t> shorter_than{};
  /// If `parts` is not 0, the search for `shorter_than` is split into parts, and solve() searches
  /// only `part`, counted from 1. It throws PUZZLES_NOT_FOUND if the part has no solution that is
  /// short enough, and PUZZLES_STOPPED if the part must be run again. The answer is no only if
  /// every part throws PUZZLES_NOT_FOUND.
  std::uint32_t part = 0, parts = 0;
};

struct Solution {
  std::vector<Move> moves;
  /// No solution is shorter. If it equals moves.size(), this solution is proven shortest.
  std::size_t lower_bound;
  /// Whether the time limit, the callback or a lack of memory ended the search.
  bool stopped;

  /// The moves, joined by single spaces. A drag is one word, such as "L0x3".
  std::string text(Notation notation = Notation::lrud) const;
};

/// A board that is `par` moves from its target.
struct Level {
  std::string board;
  std::size_t par;
  /// These make the board from the target.
  std::vector<Move> moves;
  /// The inverse of `moves`, which solves the board. If its lower bound is `par`, the par is
  /// proven.
  Solution solution;
};

/// A board's shortest solutions. puzzles_solutions says how they are counted.
struct Solutions {
  std::size_t length;
  std::uint64_t count;
  /// Every single move that leaves the board one move nearer to the target.
  std::vector<Move> first_moves;
  /// Up to `most` of the solutions.
  std::vector<Solution> solutions;
};

/// One board of a game. The move that led here was certainly wasted if this position's
/// `lower_bound` is at least the previous position's `best`.
struct Position {
  /// The length of the shortest solution that was found from here, and a length that none can beat.
  std::size_t best, lower_bound;
  /// The first move of the best solution from here, unless the board is solved.
  std::optional<Move> next;
};

struct Review {
  /// The first board, and the board after each move.
  std::vector<Position> positions;
  /// The best solution of the first board.
  Solution solution;
  /// Whether the time limit, the callback or a lack of memory ended the review.
  bool stopped;
};

namespace detail {

/// The bytes as a C string. Throws an Error with `code` if they hold a NUL.
inline const char* c_string(const std::string& bytes, std::int32_t code) {
  const std::size_t nul = bytes.find('\0');
  if (nul == bytes.npos) return bytes.c_str();
  puzzles_error error{code, 1, 1, "the text holds a NUL byte; expected UTF-8 text"};
  for (std::size_t at = 0; at < nul; ++at) {
    if (bytes[at] == '\n' || (bytes[at] == '\r' && bytes[at + 1] != '\n')) {
      ++error.line;
      error.column = 1;
    } else if ((bytes[at] & 0xc0) != 0x80) {
      ++error.column;
    }
  }
  throw Error(error);
}

inline const char* c_board(const Text& board) { return c_string(board.str(), PUZZLES_ERROR_BOARD); }

inline const char* c_target(const Text* target) {
  return target ? c_string(target->str(), PUZZLES_ERROR_TARGET) : nullptr;
}

inline const char* c_moves(const Text& moves) { return c_string(moves.str(), PUZZLES_ERROR_MOVES); }

/// The notation in which C must read `moves`: LRUD if they were Move values, and else `notation`.
inline std::uint32_t notation_of(const Text* moves, Notation notation) {
  return static_cast<std::uint32_t>(moves && moves->is_lrud() ? Notation::lrud : notation);
}

inline Options in_notation(Notation notation) {
  Options options;
  options.notation = notation;
  return options;
}

/// The options that say how text is read and counted. `moves` may be null.
inline puzzles_options text_options(const Text* moves, const Options& options) {
  puzzles_options given{};
  given.size = sizeof given;
  given.notation = notation_of(moves, options.notation);
  given.flags =
      (options.repeats ? PUZZLES_FLAG_REPEATS : 0) | (options.drags ? PUZZLES_FLAG_DRAGS : 0);
  if (options.wildcard) given.wildcard = c_string(*options.wildcard, PUZZLES_ERROR_ARGUMENT);
  return given;
}

/// Whether there is an answer. Throws if the call failed.
inline bool has_answer(const puzzles_error& error) {
  if (error.code == PUZZLES_IMPOSSIBLE || error.code == PUZZLES_NOT_SOLVED) return false;
  if (error.code != PUZZLES_OK) throw Error(error);
  return true;
}

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

template <class Find>
std::optional<std::vector<Cell>> find_cells(Find find, const Text& board) {
  puzzles_error error;
  const Owned<puzzles_cells> found(find(c_board(board), &error), puzzles_cells_free);
  if (!has_answer(error)) return std::nullopt;
  std::vector<Cell> cells(found->count);
  std::transform(found->items, found->items + found->count, cells.begin(),
                 [](puzzles_cell cell) { return Cell{cell.row, cell.column}; });
  return cells;
}

template <class Function, class... Arguments>
std::string call_for_string(Function function, Arguments... arguments) {
  puzzles_error error;
  const Owned<char> text(function(arguments..., &error), puzzles_string_free);
  if (!text) throw Error(error);
  return text.get();
}

inline std::vector<Move> moves_of(const puzzles_moves& found) {
  std::vector<Move> moves(found.count);
  for (std::size_t at = 0; at < found.count; ++at) {
    moves[at] = {static_cast<char>(found.items[at].direction), found.items[at].index};
    if (found.amounts) moves[at].amount = found.amounts[at];
  }
  return moves;
}

inline Solution converted(const puzzles_moves& found) {
  return {moves_of(found), found.lower_bound, found.stopped != 0};
}

inline Solutions converted(const puzzles_solutions& found) {
  Solutions all{found.length, found.count, moves_of(*found.first_moves), {}};
  for (std::size_t at = 0; at < found.listed; ++at) {
    all.solutions.push_back(converted(*found.solutions[at]));
  }
  return all;
}

inline Review converted(const puzzles_review& found) {
  Review review{{}, converted(*found.solution), found.stopped != 0};
  for (std::size_t at = 0; at < found.count; ++at) {
    const puzzles_position& position = found.positions[at];
    const Move next{static_cast<char>(position.next.direction), position.next.index,
                    static_cast<std::uint16_t>(position.next_amount)};
    review.positions.push_back({position.best, position.lower_bound,
                                position.best > 0 ? std::optional(next) : std::nullopt});
  }
  return review;
}

/// Passes progress to the user's callback. If that throws, stops the search and holds the exception
/// until the library's frames have left the stack.
struct Relay {
  const Options& options;
  std::exception_ptr thrown;

  static std::int32_t call(void* data, std::size_t best, std::size_t lower_bound) noexcept {
    Relay& relay = *static_cast<Relay*>(data);
    try {
      return relay.options.progress(best, lower_bound);
    } catch (...) {
      relay.thrown = std::current_exception();
      return 1;
    }
  }
};

/// Calls `search` with C's options and error report, and converts its result to the C++ type.
template <class Result, class Search>
auto run(const Options& options, void (*free_result)(Result*), Search search)
    -> std::optional<decltype(converted(std::declval<Result>()))> {
  Relay relay{options, nullptr};
  const Text* known = options.known_moves ? &*options.known_moves : nullptr;
  puzzles_options given = text_options(known, options);
  given.known_moves = known ? c_moves(*known) : nullptr;
  given.effort = options.effort;
  if (options.time_limit) {
    given.flags |= PUZZLES_FLAG_TIME_LIMIT;
    given.time_limit_ms = static_cast<std::uint32_t>(
        std::clamp<std::int64_t>(options.time_limit->count(), 0, UINT32_MAX));
  }
  given.threads = options.threads;
  given.part = options.part;
  given.parts = options.parts;
  given.shorter_than = options.shorter_than.value_or(0);
  // C treats 0 as unset. Send SIZE_MAX, which also stops at the first solution. With `parts`, the 0
  // is left for the library to refuse.
  if (options.shorter_than == 0u && options.parts == 0) given.shorter_than = SIZE_MAX;
  if (options.progress) given.progress = Relay::call;
  given.user_data = &relay;
  puzzles_error error;
  const Owned<Result> found(search(&given, &error), free_result);
  if (relay.thrown) std::rethrow_exception(relay.thrown);
  if (!has_answer(error)) return std::nullopt;
  return converted(*found);
}

inline std::optional<Solution> solve(const Text& board, const Text* target,
                                     const Options& options) {
  return run(options, puzzles_moves_free, [&](const puzzles_options* given, puzzles_error* error) {
    return puzzles_loopover_solve(c_board(board), c_target(target), given, error);
  });
}

inline std::optional<Solutions> all_shortest(const Text& board, const Text* target,
                                             std::size_t most, const Options& options) {
  return run(
      options, puzzles_solutions_free, [&](const puzzles_options* given, puzzles_error* error) {
        return puzzles_loopover_all_shortest(c_board(board), c_target(target), most, given, error);
      });
}

inline std::optional<Review> review(const Text& board, const Text* target, const Text& moves,
                                    Options options) {
  // C reads the game and any known moves in one notation. Convert the known moves, as converting
  // the game could merge or drop its moves.
  const std::uint32_t notation = notation_of(&moves, options.notation);
  if (options.known_moves) {
    const Text& known = *options.known_moves;
    options.known_moves = call_for_string(puzzles_moves_convert, c_moves(known),
                                          notation_of(&known, options.notation), notation);
  }
  options.notation = static_cast<Notation>(notation);
  return run(options, puzzles_review_free, [&](const puzzles_options* given, puzzles_error* error) {
    return puzzles_loopover_review(c_board(board), c_target(target), c_moves(moves), given, error);
  });
}

inline std::optional<std::int64_t> check(const Text& board, const Text* target, const Text& moves,
                                         const Options& options) {
  const puzzles_options given = text_options(&moves, options);
  puzzles_error error;
  const std::int64_t length =
      puzzles_loopover_check_with(c_board(board), c_target(target), c_moves(moves), &given, &error);
  return has_answer(error) ? std::optional(length) : std::nullopt;
}

}  // namespace detail

/// The fewest holes that stop the block, or no value if it cannot be stopped.
inline std::optional<int> min_holes(const Text& board) {
  puzzles_error error;
  const int count = puzzles_block_min_holes(detail::c_board(board), &error);
  return detail::has_answer(error) ? std::optional(count) : std::nullopt;
}

/// One smallest set of cells to remove, in reading order, or no value if the block cannot be
/// stopped.
inline std::optional<std::vector<Cell>> find_holes(const Text& board) {
  return detail::find_cells(puzzles_block_find_holes, board);
}

/// Where the block stands upright on a shortest win, or no value if it cannot win.
inline std::optional<std::vector<Cell>> find_route(const Text& board) {
  return detail::find_cells(puzzles_block_find_route, board);
}

/// Moves that put a Loopover board in reading order, or no value if it is unsolvable.
inline std::optional<Solution> solve(const Text& board, const Options& options = {}) {
  return detail::solve(board, nullptr, options);
}

/// Moves that turn a Loopover board into the target, or no value if it is unsolvable.
/// It is a template so that the {} in solve(board, {}) means the default options.
template <class = void>
std::optional<Solution> solve(const Text& board, const Text& target, const Options& options = {}) {
  return detail::solve(board, &target, options);
}

/// Counts the shortest solutions, gives their length and first moves, and lists up to `most` of
/// them. There is no value if the board is unsolvable. The call ignores the effort, and throws an
/// Error with PUZZLES_STOPPED if the time limit or the callback ends the search.
inline std::optional<Solutions> all_shortest(const Text& board, std::size_t most = 10,
                                             const Options& options = {}) {
  return detail::all_shortest(board, nullptr, most, options);
}

/// The same with a target. It is a template so that a `most` of 0 is never taken for a null text.
template <class = void>
std::optional<Solutions> all_shortest(const Text& board, const Text& target, std::size_t most = 10,
                                      const Options& options = {}) {
  return detail::all_shortest(board, &target, most, options);
}

/// What is known of each position of a game, or no value if the board is unsolvable. The moves need
/// not solve the board. The time limit is for the whole game.
inline std::optional<Review> review(const Text& board, const Text& moves,
                                    const Options& options = {}) {
  return detail::review(board, nullptr, moves, options);
}

/// The same with a target. It is a template so that the {} in review(board, moves, {}) means the
/// options.
template <class = void>
std::optional<Review> review(const Text& board, const Text& target, const Text& moves,
                             const Options& options = {}) {
  return detail::review(board, &target, moves, options);
}

/// The board after the moves, with the options' `notation` and `repeats`.
inline std::string apply_with(const Text& board, const Text& moves, const Options& options) {
  const puzzles_options given = detail::text_options(&moves, options);
  return detail::call_for_string(puzzles_loopover_apply_with, detail::c_board(board),
                                 detail::c_moves(moves), &given);
}

/// The board after the moves.
inline std::string apply(const Text& board, const Text& moves, Notation notation = Notation::lrud) {
  return apply_with(board, moves, detail::in_notation(notation));
}

/// The length of the moves in single shifts, or no value if they do not end in reading order.
inline std::optional<std::int64_t> check(const Text& board, const Text& moves,
                                         Notation notation = Notation::lrud) {
  return detail::check(board, nullptr, moves, detail::in_notation(notation));
}

/// The length of the moves in single shifts, or no value if they do not reach the target.
inline std::optional<std::int64_t> check(const Text& board, const Text& target, const Text& moves,
                                         Notation notation = Notation::lrud) {
  return detail::check(board, &target, moves, detail::in_notation(notation));
}

/// As check(), with the options' `notation`, `repeats`, `drags` and `wildcard`.
inline std::optional<std::int64_t> check_with(const Text& board, const Text& moves,
                                              const Options& options) {
  return detail::check(board, nullptr, moves, options);
}

inline std::optional<std::int64_t> check_with(const Text& board, const Text& target,
                                              const Text& moves, const Options& options) {
  return detail::check(board, &target, moves, options);
}

/// A random solvable board. A seed gives the same board on every machine.
inline std::string scramble(std::uint32_t rows, std::uint32_t columns, std::uint64_t seed) {
  return detail::call_for_string(puzzles_loopover_scramble, rows, columns, seed);
}

/// A board that takes `par` moves to turn into the target. Throws an Error with PUZZLES_NOT_FOUND
/// if the search ends without a level, and with PUZZLES_STOPPED if the time limit or the callback
/// ends the search. Store the level, as another version of the library may make a different one
/// from the same seed.
inline Level level(const Text& target, std::size_t par, std::uint64_t seed,
                   const Options& options = {}) {
  const auto make = [&](const puzzles_options* given, puzzles_error* error) {
    return puzzles_loopover_level(detail::c_target(&target), par, seed, given, error);
  };
  const Solution made = detail::run(options, puzzles_moves_free, make).value();
  Solution back{{made.moves.rbegin(), made.moves.rend()}, made.lower_bound, false};
  for (Move& move : back.moves)
    move.direction = "RLDU"[std::string_view("LRUD").find(move.direction)];
  return {apply_with(target, made, options), par, made.moves, std::move(back)};
}

/// Exactly `count` random shifts, none of which cancels another, though fewer moves may undo them.
/// A seed gives the same shifts on every machine.
inline std::vector<Move> random_moves(std::uint32_t rows, std::uint32_t columns, std::size_t count,
                                      std::uint64_t seed) {
  puzzles_error error;
  const detail::Owned<puzzles_moves> found(
      puzzles_loopover_random_moves(rows, columns, count, seed, &error), puzzles_moves_free);
  if (!found) throw Error(error);
  return detail::moves_of(*found);
}

/// The moves in another notation, joined by single spaces. `from` applies only to text.
inline std::string convert(const Text& moves, Notation from, Notation to) {
  return detail::call_for_string(puzzles_moves_convert, detail::c_moves(moves),
                                 detail::notation_of(&moves, from), static_cast<std::uint32_t>(to));
}

/// The moves that undo `moves`, word for word, in the same notation.
inline std::string invert(const Text& moves, Notation notation = Notation::lrud) {
  const std::string words = moves.is_lrud() ? convert(moves, notation, notation) : moves.str();
  return detail::call_for_string(puzzles_moves_invert, detail::c_string(words, PUZZLES_ERROR_MOVES),
                                 static_cast<std::uint32_t>(notation));
}

/// The moves, joined by single spaces.
inline std::string format_moves(const std::vector<Move>& moves,
                                Notation notation = Notation::lrud) {
  return convert(moves, Notation::lrud, notation);
}

/// The same for a solution. It is a template so that a list in braces is never taken for a
/// Solution.
template <class Found, std::enable_if_t<std::is_same_v<Found, Solution>, int> = 0>
std::string format_moves(const Found& found, Notation notation = Notation::lrud) {
  return format_moves(found.moves, notation);
}

inline std::string Solution::text(Notation notation) const { return format_moves(moves, notation); }

}  // namespace puzzles

#endif  // PUZZLES_HPP
