// Stands in for a judge: reads a size and rows, and prints the answer.

#include "bundle.cpp"

#include <iostream>

int main() {
  std::size_t size = 0;
  std::cin >> size;
  std::vector<std::string> board(size);
  for (std::string& row : board) std::cin >> row;
  std::cout << BlockTheBlockPuzzle().minimumHoles(board) << '\n';
}
