// java -cp jna.jar Solve.java

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import com.sun.jna.Structure;
import java.util.Map;

public class Solve {
  @Structure.FieldOrder({"code", "line", "column", "message"})
  public static class Report extends Structure {
    public int code, line, column;
    public byte[] message = new byte[244];
  }

  // Returned strings are taken as raw pointers, so that they can be freed. size_t is 64 bits here.
  public interface Puzzles extends Library {
    int puzzles_block_min_holes(String board, Report error);

    Pointer puzzles_loopover_solve(String board, String target, Pointer options, Report error);

    Pointer puzzles_moves_format(Pointer items, long count, int notation, Report error);

    void puzzles_moves_free(Pointer moves);

    void puzzles_string_free(Pointer string);
  }

  static final Puzzles LIBRARY =
      Native.load("puzzles", Puzzles.class, Map.of(Library.OPTION_STRING_ENCODING, "UTF-8"));

  static String loopover(String board) {
    Report error = new Report();
    Pointer moves = LIBRARY.puzzles_loopover_solve(board, null, null, error);
    if (moves == null) throw new IllegalArgumentException(Native.toString(error.message, "UTF-8"));
    Pointer text = LIBRARY.puzzles_moves_format(moves.getPointer(8), moves.getLong(0), 0, error);
    LIBRARY.puzzles_moves_free(moves);
    if (text == null) throw new IllegalStateException(Native.toString(error.message, "UTF-8"));
    String result = text.getString(0, "UTF-8");
    LIBRARY.puzzles_string_free(text);
    return result;
  }

  public static void main(String[] arguments) {
    System.out.println("holes: " + LIBRARY.puzzles_block_min_holes("b..$\n....\nHHHH\nHHHH", null));
    System.out.println("moves: " + loopover("DEABC\nFGHIJ\nKLMNO\nPQRST\nUVWXY"));
    try {
      loopover("AB\nC");
    } catch (IllegalArgumentException error) {
      System.out.println("error: " + error.getMessage());
    }
  }
}
