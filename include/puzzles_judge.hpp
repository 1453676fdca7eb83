// The two puzzles under the names that their judges use. Link with libpuzzles. MIT licence.
//
// Bad input throws puzzles::Error. For a judge that takes one file, see docs/judge.md.

#ifndef PUZZLES_JUDGE_HPP
#define PUZZLES_JUDGE_HPP

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "puzzles.hpp"

class BlockTheBlockPuzzle {
 public:
  /// The fewest holes that stop the block, or -1 if it cannot be stopped.
  int minimumHoles(std::vector<std::string> board) {
    return puzzles::min_holes(board).value_or(-1);
  }
};

namespace puzzles::detail {

/// This effort takes a few milliseconds a board. The Loopover kata allows 12 seconds for 300
/// boards.
inline constexpr std::uint32_t kata_effort = 3;

inline std::optional<std::vector<std::string>> as_strings(const std::optional<Solution>& solution) {
  if (!solution) return std::nullopt;
  std::vector<std::string> moves;
  moves.reserve(solution->moves.size());
  for (Move move : solution->moves) moves.push_back(move.str());
  return moves;
}

inline Options at_effort(std::uint32_t effort) {
  Options options;
  options.effort = effort;
  return options;
}

}  // namespace puzzles::detail

/// Moves such as "L0" that put the tiles in reading order, or no value if there are none. A higher
/// effort, up to 9, takes longer and finds fewer moves.
inline std::optional<std::vector<std::string>> loopover(
    const puzzles::Text& mixed, std::uint32_t effort = puzzles::detail::kata_effort) {
  return puzzles::detail::as_strings(puzzles::solve(mixed, puzzles::detail::at_effort(effort)));
}

/// The same for moves that turn `mixed` into `solved`.
inline std::optional<std::vector<std::string>> loopover(
    const puzzles::Text& mixed, const puzzles::Text& solved,
    std::uint32_t effort = puzzles::detail::kata_effort) {
  return puzzles::detail::as_strings(
      puzzles::solve(mixed, solved, puzzles::detail::at_effort(effort)));
}

#endif  // PUZZLES_JUDGE_HPP
