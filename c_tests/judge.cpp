// puzzles_judge.hpp, called as the judges call it.

#include <sstream>

#include "check.h"
#include "published.h"
#include "puzzles_judge.hpp"

using namespace std;

static vector<string> rows_of(const char* board) {
  istringstream lines(board);
  vector<string> rows;
  for (string row; getline(lines, row);) rows.push_back(row);
  return rows;
}

int main() {
  for (const auto& example : BLOCK_EXAMPLES) {
    CHECK(BlockTheBlockPuzzle().minimumHoles(rows_of(example.board)) == example.holes);
  }
  for (const auto& example : LOOPOVER_EXAMPLES) {
    CHECK(puzzles::check(example.board, loopover(example.board).value()) == example.moves);
  }
  CHECK((loopover(LOOPOVER_EXAMPLES[0].board) == vector<string>{"L0", "L0"}));

  const vector<vector<char>> solved = {{'[', '\\', ','}, {'a', 'A', ';'}, {'1', '"', '#'}};
  auto mixed = solved;
  CHECK(loopover(mixed, solved).value().empty());
  swap(mixed[1][0], mixed[1][1]);
  CHECK(!loopover(mixed, solved));
  swap(mixed[1][1], mixed[1][2]);
  CHECK((loopover(mixed, solved) == vector<string>{"R1"}));

  const std::string random = puzzles::scramble(5, 5, 1), sorted = "ABCDE/FGHIJ/KLMNO/PQRST/UVWXY";
  CHECK(loopover(random, 1) == loopover(random, sorted, 1));
  CHECK(loopover(random) == loopover(random, 3) && loopover(random, sorted) == loopover(random, 3));
  CHECK(loopover(random, 3)->size() < loopover(random, 1)->size());
}
