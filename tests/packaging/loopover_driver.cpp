// Stands in for a judge. With a number of rows as its argument, it reads two grids of that many
// rows. With none, all its input is one board. It prints the moves, "none" or "invalid".

#include "bundle.cpp"

#include <iostream>
#include <iterator>

static std::vector<std::vector<char>> read_grid(int rows) {
  std::vector<std::vector<char>> grid;
  for (std::string row; rows-- > 0 && std::cin >> row;) grid.emplace_back(row.begin(), row.end());
  return grid;
}

int main(int count, char** arguments) {
  try {
    const int rows = count > 1 ? std::stoi(arguments[1]) : 0;
    const auto mixed = read_grid(rows), solved = read_grid(rows);
    const auto moves = rows ? loopover(mixed, solved)
                            : loopover(std::string(std::istreambuf_iterator<char>(std::cin), {}));
    for (const std::string& move : moves.value_or(std::vector<std::string>{"none"})) {
      std::cout << move << ' ';
    }
  } catch (const std::invalid_argument&) {
    std::cout << "invalid";
  }
}
