// mcs Solve.cs && mono Solve.exe

using System;
using System.Runtime.InteropServices;
using System.Text;

static class Solve {
  [StructLayout(LayoutKind.Sequential)]
  struct Error {
    public int Code;
    public uint Line, Column;
    [MarshalAs(UnmanagedType.ByValArray, SizeConst = 244)] public byte[] Message;

    public string Text => Encoding.UTF8.GetString(Message, 0, Array.IndexOf(Message, (byte)0));
  }

  // Texts go in as UTF-8 bytes. Returned strings are taken as raw pointers, so that they can be
  // freed.
  [DllImport("puzzles")]
  static extern int puzzles_block_min_holes(byte[] board, out Error error);

  [DllImport("puzzles")]
  static extern IntPtr puzzles_loopover_solve(byte[] board, byte[] target, IntPtr options, out Error error);

  [DllImport("puzzles")]
  static extern IntPtr puzzles_moves_format(IntPtr items, IntPtr count, uint notation, out Error error);

  [DllImport("puzzles")]
  static extern void puzzles_moves_free(IntPtr moves);

  [DllImport("puzzles")]
  static extern void puzzles_string_free(IntPtr text);

  static byte[] Utf8(string text) {
    if (text.Contains("\0")) throw new ArgumentException("the text holds a NUL");
    return Encoding.UTF8.GetBytes(text + "\0");
  }

  static string Loopover(string board) {
    Error error;
    IntPtr moves = puzzles_loopover_solve(Utf8(board), null, IntPtr.Zero, out error);
    if (moves == IntPtr.Zero) throw new ArgumentException(error.Text);
    IntPtr count = Marshal.ReadIntPtr(moves), items = Marshal.ReadIntPtr(moves, IntPtr.Size);
    IntPtr text = puzzles_moves_format(items, count, 0, out error);
    puzzles_moves_free(moves);
    if (text == IntPtr.Zero) throw new InvalidOperationException(error.Text);
    string result = Marshal.PtrToStringAnsi(text);
    puzzles_string_free(text);
    return result;
  }

  static void Main() {
    Error error;
    Console.WriteLine("holes: " + puzzles_block_min_holes(Utf8("b..$\n....\nHHHH\nHHHH"), out error));
    Console.WriteLine("moves: " + Loopover("DEABC\nFGHIJ\nKLMNO\nPQRST\nUVWXY"));
    try {
      Loopover("AB\nC");
    } catch (ArgumentException fault) {
      Console.WriteLine("error: " + fault.Message);
    }
  }
}
