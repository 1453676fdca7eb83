/* The examples that were published with the two puzzles. */

#ifndef PUBLISHED_H
#define PUBLISHED_H

/* TopCoder SRM 625, BlockTheBlockPuzzle. */
static const struct {
  int holes;
  const char* board;
} BLOCK_EXAMPLES[] = {
    {2, "b..$\n....\nHHHH\nHHHH\n"},
    {0,
     "............H..\n...............\n...............\nHHH$HHH.....H..\nHHHHHHH........\n"
     "HHHHHHHH.......\n......b..H.....\n...............\n...............\n...H..H..H.....\n"
     "...............\n...............\n...............\n...............\n...............\n"},
    {1,
     "............H..\n...............\n...............\nHHH$HHH........\nHHHHHHH........\n"
     "HHHHHHHH.......\n......b..H.....\n...............\n...............\n...H..H..H.....\n"
     "...............\n...............\n...............\n...............\n...............\n"},
    {4, "b..$...\n...H...\n.......\nb..b..b\n...H...\n.......\nb..b..b\n"},
    {-1, "b..b..b\n..b..b.\n.......\nb..$bbb\n.b.....\n....b..\nb..b..b\n"},
};

/* The Loopover challenge, with the length of each shortest solution. */
static const struct {
  unsigned moves;
  const char* board;
} LOOPOVER_EXAMPLES[] = {
    {2, "DEABC\nFGHIJ\nKLMNO\nPQRST\nUVWXY"},
    {8, "ACDBE\nFGHIJ\nKLMNO\nPQRST\nUVWXY"},
    {8, "ABCDE\nKGHIJ\nPLMNO\nFQRST\nUVWXY"},
};

#endif
