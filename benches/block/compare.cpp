// Times puzzles_block_min_holes beside two flow libraries and one bare pass over the text.
// docs/performance.md explains the method.

#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <functional>
#include <map>

#include "boards.hpp"
#include "flows.hpp"

namespace {

const char* const FAMILIES[] = {"open", "holes", "maze", "near", "walled", "corridor"};

/// Tuning uses seeds from 1,000,000, so this table must not.
constexpr unsigned FIRST_SEED = 1;

/// A peer that takes longer than this in both directions is credited with this time.
constexpr unsigned PATIENCE_SECONDS = 2;

/// The mean microseconds of as many calls as fill 2 ms, each of which must give `expected`.
double time_of(const std::function<int()>& call, int expected) {
  for (int calls = 1;; calls *= 4) {
    const auto start = std::chrono::steady_clock::now();
    for (int count = 0; count < calls; ++count) CHECK(call() == expected);
    const std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;
    if (time.count() >= 2000) return time.count() / calls;
  }
}

/// A flow in the wrong direction can take hours, so a child process tries each one first.
bool ends_in_time(const std::function<int()>& call) {
  const pid_t child = fork();
  if (child == 0) {
    alarm(PATIENCE_SECONDS);
    _exit(call() < -1);
  }
  int status = 0;
  CHECK(child > 0 && waitpid(child, &status, 0) == child);
  return status == 0;
}

double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

struct Times {
  double ours, slowest, pass, lemon, boost;
};

/// Each peer's time is that of its faster direction on each board.
Times measure(const char* family, int side, unsigned boards, bool with_peers) {
  std::vector<double> ours, pass, lemon, boost;
  for (unsigned seed = FIRST_SEED; seed < FIRST_SEED + boards; ++seed) {
    const std::string text = Board::of_family(family, side, seed).text;
    const int answer = puzzles_block_min_holes(text.c_str(), nullptr);
    const auto faster_way = [&](int (*peer)(const std::string&, int)) {
      double best = PATIENCE_SECONDS * 1e6;
      for (int source : {Network::STARTS, Network::GOAL}) {
        const auto call = [&] { return peer(text, source); };
        if (with_peers && ends_in_time(call)) best = std::min(best, time_of(call, answer));
      }
      return best;
    };
    ours.push_back(time_of([&] { return puzzles_block_min_holes(text.c_str(), nullptr); }, answer));
    pass.push_back(time_of([&] { return std::strlen(text.c_str()) == text.size(); }, true));
    lemon.push_back(faster_way(with_lemon));
    boost.push_back(faster_way(with_boost));
  }
  return {median(ours), *std::max_element(ours.begin(), ours.end()), median(pass), median(lemon),
          median(boost)};
}

void compare(int side, unsigned boards) {
  double product = 1;
  for (const std::string family : FAMILIES) {
    const Times times = measure(family.c_str(), side, boards, true);
    std::printf("| %d | %s | %.2f | %.2f | %.2f | %.1f | %.1f | %.1f |\n", side, family.c_str(),
                times.ours, times.slowest, times.pass, times.lemon, times.boost,
                times.lemon / times.ours);
    product *= times.lemon / times.ours;
  }
  std::printf("| %d | geometric mean | | | | | | %.1f |\n", side,
              std::pow(product, 1.0 / COUNT(FAMILIES)));
}

/// How the times differ among large boards with holes, by their answers.
void spread(unsigned boards) {
  std::map<int, std::vector<double>> times;
  for (unsigned seed = FIRST_SEED; seed < FIRST_SEED + boards; ++seed) {
    const std::string text = Board::of_family("holes", 2000, seed).text;
    const auto call = [&] { return puzzles_block_min_holes(text.c_str(), nullptr); };
    const int answer = call();
    times[answer].push_back(
        median({time_of(call, answer), time_of(call, answer), time_of(call, answer)}));
  }
  std::puts("\n| Answer | Boards | Fastest µs | Median µs | Slowest µs |\n|---|---|---|---|---|");
  for (const auto& [answer, all] : times) {
    const auto [fastest, slowest] = std::minmax_element(all.begin(), all.end());
    std::printf("| %d | %zu | %.0f | %.0f | %.0f |\n", answer, all.size(), *fastest, median(all),
                *slowest);
  }
}

}  // namespace

int main() {
  std::puts(
      "| Side | Family | libpuzzles µs | Slowest µs | One pass µs | LEMON µs | Boost µs | Speed-up "
      "over LEMON "
      "|");
  std::puts("|---|---|---|---|---|---|---|---|");
  compare(50, 31);
  compare(2000, 5);
  spread(30);

  std::puts("\n| Family | ns a cell at side 500 | ns a cell at side 5,000 |\n|---|---|---|");
  for (const char* family : FAMILIES) {
    const auto per_cell = [&](int side) {
      return 1000 * measure(family, side, 5, false).ours / side / side;
    };
    std::printf("| %s | %.3f | %.3f |\n", family, per_cell(500), per_cell(5000));
  }
}
