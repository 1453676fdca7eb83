// puzzles.hpp.

#include "check.h"
#include "puzzles.hpp"

using namespace std::chrono_literals;
using namespace std::string_literals;
using puzzles::Cell, puzzles::Move, puzzles::Notation;

template <class T>
using Grid = std::vector<std::vector<T>>;

template <class Call>
static puzzles::Error error_of(Call call) {
  try {
    call();
  } catch (const puzzles::Error& error) {
    return error;
  }
  throw std::logic_error("the call did not throw");
}

static void answers() {
  CHECK(puzzles::min_holes("b..$") == 2 && !puzzles::min_holes("bb.$"));
  CHECK((puzzles::find_holes("b..$") == std::vector<Cell>{{0, 1}, {0, 2}}));
  CHECK((puzzles::find_route("b..$") == std::vector<Cell>{{0, 0}, {0, 3}}));
  CHECK(puzzles::find_holes("bHH$")->empty() && !puzzles::find_route("bHH$"));

  const auto solution = puzzles::solve("DEABC/FGHIJ").value();
  CHECK((solution.moves == std::vector<Move>{{'L', 0}, {'L', 0}}));
  CHECK(solution.lower_bound == 2 && !solution.stopped && !puzzles::solve("BAC/DEF/GHI"));
  CHECK(puzzles::format_moves(solution.moves, Notation::row_column) == "-2R0");
  CHECK(puzzles::format_moves({}).empty());
  CHECK(puzzles::apply("ABC/DEF", {"R0", "U2"}) == "CAF\nDEB");
  CHECK(puzzles::check("CAB/DEF", "L0") == 1 && !puzzles::check("CAB/DEF", "R0"));
  CHECK(puzzles::check("AB/CD", "BA/CD", "3R0", Notation::row_column) == 3);
  CHECK(puzzles::check("AB/CD", std::vector<std::string>{}) == 0);
  CHECK(puzzles::scramble(3, 3, 1) == "GCA\nFDE\nHBI");
}

static void boards() {
  const auto reads_as = [](const puzzles::Text& board, const char* expected) {
    return puzzles::apply(board, "") == expected;
  };
  CHECK(reads_as("AB\nCD"s, "AB\nCD") && reads_as(std::string_view("AB\nCDE", 5), "AB\nCD"));
  CHECK(reads_as({"AB", "CD"}, "AB\nCD"));
  CHECK(reads_as(std::vector<std::string>{"[\\", "\"]"}, "[\\\n\"]"));
  CHECK(reads_as({{'"', '\\'}, {',', '\xe9'}}, "\" \\\n, é"));
  CHECK(reads_as({{0, 1}, {2, 30}}, "0 1\n2 30"));
  CHECK(reads_as(Grid<std::uint8_t>{{1, 2}, {3, 65}}, "1 2\n3 65"));
  CHECK(reads_as(Grid<char32_t>{{U'α', U'😀'}, {U'a', U'b'}}, "α 😀\na b"));
  CHECK(reads_as(Grid<std::string>{{"x1", "\""}, {"β", "y"}}, "x1 \"\nβ y"));
  CHECK(puzzles::min_holes(Grid<char>{{'b', '.', '.', '$'}}) == 2);
  CHECK(puzzles::solve({"BA", "CD"}, {"AB", "CD"})->moves.size() == 1);
}

static void lists_of_rows() {
  const auto board_of = [](const puzzles::Text& board) { return puzzles::apply(board, ""); };
  CHECK(board_of({"|2|1|", "|3|4|"}) == "2 1\n3 4" && board_of({" |2|1|", "|3|4| "}) == "2 1\n3 4");
  CHECK(board_of({"3", "213", "456", "789"}) == "213\n456\n789");
  CHECK(board_of({"Board:", "2", "BA", "CD"}) == "BA\nCD" && board_of({"βα", "γδ"}) == "βα\nγδ");
  CHECK(board_of({"B", "A", "C", "D"}) == "B A\nC D");
  CHECK(board_of({"2", "10", "11", "12"}) == "2 10\n11 12");
}

static void notations() {
  const puzzles::Solution solution{{{'L', 0}, {'L', 0}, {'U', 2}}, 0, false};
  CHECK(solution.text(Notation::lrud_from_1) == "L1 L1 U3");
  CHECK(solution.text(Notation::programmer) == "-2R0 1C2");
  CHECK(puzzles::apply("ABC/DEF", {"R1 // first:", "U3"}, Notation::lrud_from_1) == "CAF\nDEB");
  CHECK(puzzles::apply("AB/CD/EF", "1C0", Notation::programmer) == "CB\nED\nAF");
  CHECK((Move{'D', 12, 30}.str() == "D12x30" && Move{'D', 12}.str() == "D12"));
}

static void errors() {
  auto error = error_of([] { puzzles::min_holes({"b..$", "..x."}); });
  CHECK(error.code() == PUZZLES_ERROR_BOARD && error.line() == 2 && error.column() == 3);
  CHECK(strstr(error.what(), "'x'"));
  error = error_of([] { puzzles::solve("AB\nCD", "AB\r\nαD\0junk"s); });
  CHECK(error.code() == PUZZLES_ERROR_TARGET && error.line() == 2 && error.column() == 3);
  CHECK(error_of([] { puzzles::apply("AB\nCD", "L0\0R0"s); }).code() == PUZZLES_ERROR_MOVES);
  CHECK(error_of([] { puzzles::scramble(1, 1, 0); }).code() == PUZZLES_ERROR_ARGUMENT);

  // Rows are never dropped, split or folded to make a board.
  for (const auto& rows : Grid<std::string>{{"AB", "", "CD"}, {"AB\nCD", "EF"}, {"ABCD"}, {}}) {
    CHECK(error_of([&] { puzzles::solve(rows); }).code() == PUZZLES_ERROR_BOARD);
  }
  CHECK(error_of([] { puzzles::solve({{1, 2}, {3}}); }).line() == 2);

  puzzles::Options picture;
  picture.repeats = true;
  CHECK(strstr(error_of([&] { puzzles::apply_with({" ## ", " #. "}, "", picture); }).what(),
               "space"));
}

static void options() {
  const std::string board = puzzles::scramble(6, 6, 1);
  puzzles::Options options;
  options.effort = PUZZLES_EFFORT_SHORTEST;
  options.threads = 2;
  options.time_limit = 20ms;
  CHECK(puzzles::solve(board, options)->stopped);
  puzzles::Options fastest;
  fastest.effort = 1;
  const std::vector<Move> at_once = puzzles::solve(board, fastest)->moves;
  for (auto limit : {0ms, -5ms}) {
    for (puzzles::Options late : {options, fastest}) {
      late.time_limit = limit;
      const auto found = puzzles::solve(board, late);
      CHECK(found->stopped && found->moves == at_once && !puzzles::solve("AB/CD", late)->stopped);
    }
  }

  std::size_t first = 0;
  options.time_limit.reset();
  options.progress = [&](std::size_t best, std::size_t) { return (first = best) > 0; };
  CHECK(puzzles::solve(board, options)->moves.size() == first && first > 0);

  int calls = 0, caught = 0;
  options.progress = [&](std::size_t, std::size_t) { return ++calls == 2 ? throw 42 : false; };
  try {
    puzzles::solve(board, options);
  } catch (int thrown) {
    caught = thrown;
  }
  CHECK(caught == 42 && calls == 2);
}

static void games() {
  const std::string board = "BCA/DEF";
  const auto solution = puzzles::solve(board, {});
  CHECK(puzzles::check(board, solution->moves) == 1);
  CHECK(puzzles::check(board, "ABC/DEF", solution->moves, puzzles::Notation::row_column) == 1);
  CHECK(puzzles::apply(board, solution->moves) == "ABC\nDEF");
  CHECK(puzzles::apply("ABC/DEF", {"R0", "U2"}) == "CAF\nDEB");

  puzzles::Options options;
  options.effort = 1;
  options.known_moves = puzzles::random_moves(4, 4, 9, 1);
  const std::string level = puzzles::apply("ABCD/EFGH/IJKL/MNOP", *options.known_moves);
  CHECK(puzzles::solve(level, options)->moves.size() == 9);

  options.repeats = true;
  options.notation = puzzles::Notation::row_column;
  options.known_moves = "C1";
  CHECK(puzzles::solve("ABA/BAB", "AAA/BBB", options)->moves.size() == 1);
  CHECK(puzzles::apply_with("ABA/BAB", "C1", options) == "AAA\nBBB");
  CHECK(puzzles::check_with("ABA/BAB", "AAA/BBB", "C1", options) == 1);
  CHECK(!puzzles::check_with("ABA/BAB", "AAA/BBB", "C0", options));
}

static void drags_free_cells_and_levels() {
  puzzles::Options options;
  options.drags = true;
  puzzles::Solution solution = *puzzles::solve("DEABC/FGHIJ", options);
  CHECK(solution.text() == "L0x2" && solution.text(puzzles::Notation::row_column) == "-2R0");
  CHECK(puzzles::check_with("DEABC/FGHIJ", solution, options) == 1);
  CHECK(puzzles::apply("DEABC/FGHIJ", solution, puzzles::Notation::row_column) == "ABCDE\nFGHIJ");

  const auto [moves, lower_bound, stopped] = solution;
  CHECK((moves == std::vector<Move>{{'L', 0, 2}}) && lower_bound == 1 && !stopped);
  CHECK(puzzles::apply("DEABC/FGHIJ", moves) == "ABCDE\nFGHIJ");
  CHECK(puzzles::format_moves(moves) == "L0x2" && puzzles::format_moves(solution) == "L0x2");
  CHECK(puzzles::invert(solution) == "R0x2" &&
        puzzles::invert(moves, Notation::row_column) == "2R0");
  CHECK(puzzles::convert("-3R0 C1", Notation::row_column, Notation::lrud) == "L0x3 D1");

  const puzzles::Level level = puzzles::level("ABCD/EFGH", 5, 1, options);
  CHECK(level.par == 5 && level.moves.size() == 5 && level.solution.lower_bound == 5);
  CHECK(puzzles::apply("ABCD/EFGH", level.moves) == level.board);
  CHECK(puzzles::check_with(level.board, level.solution, options) == 5);
  static_assert(!std::is_convertible_v<puzzles::Level, puzzles::Text>);
  const auto too_deep = [&] { puzzles::level("AB/CD", 5, 1, options); };
  CHECK(error_of(too_deep).code() == PUZZLES_NOT_FOUND);
  options.progress = [](std::size_t, std::size_t) { return true; };
  const puzzles::Error stopped_by_callback = error_of(too_deep);
  options.progress = nullptr;
  options.time_limit = 0ms;
  const puzzles::Error late = error_of(too_deep);
  CHECK(late.code() == PUZZLES_STOPPED && stopped_by_callback.code() == PUZZLES_STOPPED);
  CHECK(!strcmp(late.what(), stopped_by_callback.what()));

  options = {};
  // GCC 12 gives a false -Wrestrict where a literal of one character is assigned to any string.
  options.wildcard = "_"s;
  CHECK(puzzles::solve("BAC/DEF/GHI", "A__/___/___", options)->text() == "L0");
  CHECK(puzzles::check_with("BAC/DEF/GHI", "A__/___/___", "R0x2", options) == 2);

  options = {};
  options.effort = PUZZLES_EFFORT_SHORTEST;
  const std::string hard = puzzles::scramble(5, 5, 1);
  for (const std::size_t asked : {0, 17, 40}) {
    options.shorter_than = asked;
    const puzzles::Solution found = *puzzles::solve(hard, options);
    CHECK(!found.stopped && (asked > 30 ? found.moves.size() < asked : found.lower_bound >= asked));
  }
  options.time_limit = std::chrono::milliseconds(0);
  CHECK(puzzles::solve(hard, options)->stopped);
  options.shorter_than = 999;
  CHECK(!puzzles::solve(hard, options)->stopped);
}

static void counts_reviews_and_parts() {
  const puzzles::Solutions all = *puzzles::all_shortest("CAB/FDE/GHI");
  CHECK(all.length == 2 && all.count == 1 && puzzles::format_moves(all.first_moves) == "L0 L1");
  CHECK(all.solutions.size() == 1 && puzzles::check("CAB/FDE/GHI", all.solutions[0]) == 2);
  CHECK(puzzles::all_shortest("CAB/FDE/GHI", 0)->solutions.empty() &&
        !puzzles::all_shortest("BAC/DEF/GHI"));
  CHECK(puzzles::all_shortest("xy/zw", "yx/zw")->first_moves.size() == 1);

  puzzles::Options options;
  options.drags = true;
  options.notation = Notation::row_column;
  options.known_moves = "2R0";
  const puzzles::Review review =
      *puzzles::review("CDEAB/FGHIJ", std::vector<Move>{{'R', 0}, {'R', 0}}, options);
  CHECK(review.positions.size() == 3 && !review.stopped && review.solution.text() == "R0x2");
  CHECK((review.positions[0].next == Move{'R', 0, 2} && !review.positions[2].next));
  CHECK(puzzles::review("xy/zw", "yx/zw", "U0")->positions[1].best == 2 &&
        !puzzles::review("BAC/DEF/GHI", "", {}));

  options = {};
  options.part = options.parts = 1;
  const auto search_part = [&] { puzzles::solve("CAB/FDE/GHI", options); };
  options.shorter_than = 2;
  CHECK(error_of(search_part).code() == PUZZLES_NOT_FOUND);
  options.shorter_than = 0;
  CHECK(error_of(search_part).code() == PUZZLES_ERROR_ARGUMENT);
}

int main() {
  counts_reviews_and_parts();
  drags_free_cells_and_levels();
  games();
  answers();
  boards();
  lists_of_rows();
  notations();
  errors();
  options();
}
