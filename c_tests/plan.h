/* Which methods take the lead on which Loopover boards at the default effort, in turn. The last
 * gives the result. A test in src/loopover keeps this true, and seeded.c compares the moves between
 * machines.
 *
 * A board has distinct tiles, or so many colours. Its first tiles are reversed, it is slid up by so
 * many rows, and then it gets random shifts, which may be known to the solver. Moves may be counted
 * in drags, and the target may want only so many of its first tiles. */

/* clang-format off */
/* rows, columns, colours, reversed, slid, shifts, known, drags, wanted, methods */
{ 3,  3, 0,  0, 0,     99, 0, 0,  0, "belts, proof"},
{ 4,  4, 0,  0, 0,    999, 0, 0,  0, "belts, proof"},
{ 5,  5, 0,  0, 0,    999, 0, 0,  0, "belts, beam"},
{ 8,  7, 0,  0, 0,   9999, 0, 0,  0, "belts, beam"},
{14, 14, 0,  0, 0,   9999, 0, 0,  0, "belts, mended belts, route, beam"},
{ 2, 30, 0,  0, 0,   9999, 0, 0,  0, "belts, beam"},
{16, 16, 0,  0, 0,   9999, 0, 0,  0, "belts, mended belts, route"},
{20, 20, 0,  0, 0,  99999, 0, 0,  0, "belts, mended belts"},
{60, 70, 0,  0, 0, 999999, 0, 0,  0, "belts"},
{10, 10, 0,  0, 0,     35, 0, 0,  0, "belts, anneal"},
{20, 20, 0,  0, 0,     90, 0, 0,  0, "belts, anneal, belts, anneal"},
{16, 16, 0,  0, 0,    200, 0, 0,  0, "belts, mended belts, route"},
{20, 20, 0,  0, 0,    300, 1, 0,  0, "known"},
{30, 40, 0, 90, 0,      0, 0, 0,  0, "belts, other measure, mend"},
{30, 40, 0, 90, 0,      5, 0, 0,  0, "belts, anneal"},
{ 4,  4, 4,  0, 0,     99, 0, 0,  0, "belts, anneal, turns"},
{ 8,  8, 3,  0, 0,    999, 0, 0,  0, "deals, anneal, turns, looks beam"},
{30, 30, 4,  0, 0,  99999, 0, 0,  0, "deals"},
{40, 40, 4,  0, 0,      3, 0, 0,  0, "deals, anneal"},
{20, 20, 5,  0, 0,     30, 0, 0,  0, "deals, anneal"},
{ 4,  4, 0,  0, 0,    999, 0, 1,  0, "chains, proof"},
{ 7,  7, 0,  0, 0,   9999, 0, 1,  0, "chains, beam, chains, beam"},
{13, 12, 0,  0, 0,   9999, 0, 1,  0, "chains"},
{20, 20, 0,  0, 0,     30, 0, 1,  0, "chains, anneal"},
{ 9,  9, 3,  0, 0,    999, 0, 1,  0, "deals, anneal, press"},
{ 5,  5, 0,  0, 0,    999, 0, 0, 10, "gather, looks beam"},
{30, 30, 0,  0, 0,  99999, 0, 0, 45, "gather"},
{30, 30, 3,  0, 0,  99999, 0, 1, 60, "gather, anneal, turns, press"},
{ 9, 10, 0,  0, 0,     54, 1, 1,  0, "known, windows"},
{ 3,  4, 0,  0, 0,     19, 0, 0,  0, "belts, proof"},
{30, 31, 9,  0, 2,      0, 0, 0,  0, "deals, anneal, slide"},
{30, 30, 5,  0, 0,    110, 0, 1,  0, "deals, press, anneal, press, other measure"},
{20, 20, 4,  0, 0,  99999, 0, 1,  0, "deals, press"},
{ 5,  8, 0, 40, 0,      0, 0, 1,  0, "chains, beam, fresh start"},
{30, 30, 0,  0, 3,      2, 0, 0,  0, "sweeps"},
