#include <iostream>
#include <puzzles_judge.hpp>

int main() {
  std::cout << "holes: " << BlockTheBlockPuzzle().minimumHoles({"b..$", "....", "HHHH", "HHHH"});
  const auto solution = puzzles::solve("DEABC\nFGHIJ\nKLMNO\nPQRST\nUVWXY");
  std::cout << "\nmoves: " << puzzles::format_moves(solution.value().moves) << '\n';
  try {
    loopover("AB\nC");
  } catch (const puzzles::Error& error) {
    std::cout << "error: " << error.what() << '\n';
  }
}
