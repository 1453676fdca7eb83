/* Uses libpuzzles and another Rust library in one program. */

#include <puzzles.h>
#include <stdbool.h>

bool neighbour_catches_a_panic(void);

int main(void) {
  return !neighbour_catches_a_panic() || puzzles_block_min_holes("b..$", NULL) != 2;
}
