/* Which methods run on which Loopover boards at the default effort, in the order in which they
 * start. The one in brackets gives the result. A test in src/loopover keeps this true, and seeded.c
 * compares the moves between machines.
 *
 * A board has distinct tiles, or so many colours. Its first tiles are reversed, it is slid up by so
 * many rows, and then it gets random shifts, which may be known to the solver. Moves may be counted
 * in drags, and the target may want only so many of its first tiles. */

/* clang-format off */
/* rows, columns, colours, reversed, slid, shifts, known, drags, wanted, methods */
{ 3,  3, 0,  0, 0,     99, 0, 0,  0, "belts, [tiny proof]"},
{ 4,  4, 0,  0, 0,    999, 0, 0,  0, "belts, [small beam], proof"},
{ 3,  5, 0,  0, 0,    998, 0, 0,  0, "belts, [small beam], proof"},
{ 5,  5, 0,  0, 0,    999, 0, 0,  0, "belts, [small beam], proof"},
{ 8,  7, 0,  0, 0,   9999, 0, 0,  0, "belts, [small beam], proof"},
{14, 14, 0,  0, 0,   9999, 0, 0,  0, "belts, route, proof, [large beam]"},
{ 2, 30, 0,  0, 0,   9999, 0, 0,  0, "belts, [small beam], proof"},
{16, 16, 0,  0, 0,   9999, 0, 0,  0, "belts, [route], mended belts, proof"},
{20, 20, 0,  0, 0,  99999, 0, 0,  0, "belts, [mended belts], proof"},
{60, 70, 0,  0, 0, 999999, 0, 0,  0, "[belts], proof"},
{10, 10, 0,  0, 0,     35, 0, 0,  0, "belts, mend, [anneal], polish, small beam, proof"},
{12, 12, 0,  0, 0,     50, 0, 0,  0, "belts, mend, [anneal], polish, large beam, proof"},
{20, 20, 0,  0, 0,     50, 0, 0,  0, "belts, mend, [anneal], polish, proof"},
{20, 20, 0,  0, 0,     90, 0, 0,  0, "belts, mend, anneal, [polish], proof"},
{16, 16, 0,  0, 0,    200, 0, 0,  0, "belts, mend, anneal, [route], proof"},
{20, 20, 0,  0, 0,    300, 1, 0,  0, "[known], mend, anneal, shorten, proof"},
{30, 40, 0, 90, 0,      0, 0, 0,  0, "belts, [mend], anneal, polish, proof"},
{30, 40, 0, 90, 0,      5, 0, 0,  0, "belts, mend, [anneal], polish, proof"},
{ 4,  4, 4,  0, 0,     99, 0, 0,  0, "belts, slide, [anneal], looks beam, proof"},
{ 8,  8, 3,  0, 0,    999, 0, 0,  0, "deals, slide, anneal, looks beam, [polish], proof"},
{30, 30, 4,  0, 0,  99999, 0, 0,  0, "[deals], slide, anneal, proof"},
{40, 40, 4,  0, 0,      3, 0, 0,  0, "deals, mend, slide, [anneal]"},
{20, 20, 5,  0, 0,     30, 0, 0,  0, "deals, mend, slide, [anneal], polish, looks beam, proof"},
{ 4,  4, 0,  0, 0,    999, 0, 1,  0, "chains, [small beam], proof"},
{ 7,  7, 0,  0, 0,   9999, 0, 1,  0, "chains, [small beam], proof"},
{13, 12, 0,  0, 0,   9999, 0, 1,  0, "[chains], proof"},
{30, 21, 0,  0, 0,  99999, 0, 1,  0, "[chains], proof"},
{20, 20, 0,  0, 0,     30, 0, 1,  0, "chains, mend, [anneal], polish, proof"},
{ 9,  9, 3,  0, 0,    999, 0, 1,  0, "deals, slide, anneal, [looks beam], proof"},
{ 5,  5, 0,  0, 0,    999, 0, 0, 10, "gather, slide, anneal, [looks beam], proof"},
{30, 30, 0,  0, 0,  99999, 0, 0, 45, "[gather], slide, anneal, looks beam, proof"},
{30, 30, 3,  0, 0,  99999, 0, 1, 60, "gather, slide, [anneal], shift anneal, polish, mend, looks beam, proof"},
{ 9, 10, 0,  0, 0,     54, 1, 1,  0, "known, mend, anneal, [shorten], small beam, proof"},
{ 3,  4, 0,  0, 0,     19, 0, 0,  0, "belts, small beam, [proof]"},
{30, 31, 9,  0, 2,      0, 0, 0,  0, "deals, [slide], anneal, mend, proof"},
{30, 30, 5,  0, 0,    110, 0, 1,  0, "deals, mend, slide, anneal, [shift anneal], chains, polish, proof"},
