// The families of boards. docs/performance.md describes them.

#pragma once

#include <algorithm>
#include <cstdlib>
#include <random>
#include <string>
#include <vector>

#include "../../c_tests/check.h"

/// A square board in the plain form, with its goal in the middle.
class Board {
 public:
  Board(int side, char fill) : side_(side), middle_(side / 2), first_(middle_ % 3) {
    last_ = first_ + (side - 1 - first_) / 3 * 3;
    const std::string row = std::string(static_cast<size_t>(side), fill) + '\n';
    for (int count = 0; count < side; ++count) text += row;
  }

  static Board of_family(const std::string& family, int side, unsigned seed) {
    Board board(side, family == "maze" ? 'H' : '.');
    std::mt19937 random(seed);
    if (family == "corridor") {
      char* winding = corridor(static_cast<size_t>(side));
      board.text = winding;
      std::free(winding);
      return board;
    }
    if (family == "holes") board.scatter_holes(random);
    if (family == "maze") board.dig_maze(random);
    if (family == "walled") board.build_wall();
    if (family == "near") {
      board.scatter_starts(random);
    } else {
      board.start_in_corners(family != "walled");
    }
    board.at(board.middle_, board.middle_) = '$';
    return board;
  }

  std::string text;

 private:
  char& at(int row, int column) { return text[static_cast<size_t>(row * (side_ + 1) + column)]; }

  void start_in_corners(bool bottom_too) {
    at(first_, first_) = at(first_, last_) = 'b';
    if (bottom_too) at(last_, first_) = at(last_, last_) = 'b';
  }

  void scatter_starts(std::mt19937& random) {
    for (int row = first_; row <= last_; row += 3) {
      for (int column = first_; column <= last_; column += 3) {
        if (random() % 20 == 0) at(row, column) = 'b';
      }
    }
  }

  void scatter_holes(std::mt19937& random) {
    const int clear = 6;
    const auto is_outer = [&](int line) { return line <= first_ + clear || line >= last_ - clear; };
    const auto is_inner = [&](int line) { return std::abs(line - middle_) <= clear; };
    for (int row = 0; row < side_; ++row) {
      for (int column = 0; column < side_; ++column) {
        const bool is_clear =
            (is_outer(row) && is_outer(column)) || (is_inner(row) && is_inner(column));
        if (!is_clear && random() % 100 < 30) at(row, column) = 'H';
      }
    }
  }

  /// A spanning tree of the lattice, by a random depth-first walk from a corner.
  void dig_maze(std::mt19937& random) {
    std::vector<std::pair<int, int>> path{{first_, first_}};
    std::pair<int, int> ways[] = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};
    at(first_, first_) = '.';
    while (!path.empty()) {
      const int row = path.back().first, column = path.back().second;
      for (unsigned last = 1; last < 4; ++last) std::swap(ways[last], ways[random() % (last + 1)]);
      const auto* way = std::find_if(ways, ways + 4, [&](auto step) {
        const int down = row + 3 * step.first, right = column + 3 * step.second;
        return std::min(down, right) >= 0 && std::max(down, right) < side_ &&
               at(down, right) == 'H';
      });
      if (way == ways + 4) {
        path.pop_back();
        continue;
      }
      for (int step : {1, 2, 3}) at(row + step * way->first, column + step * way->second) = '.';
      path.emplace_back(row + 3 * way->first, column + 3 * way->second);
    }
  }

  void build_wall() {
    const int row = first_ + side_ / 9 * 3;
    for (int column = 0; column < side_; ++column)
      at(row, column) = column == last_ - 3 ? '.' : 'H';
  }

  int side_, middle_, first_, last_;
};
