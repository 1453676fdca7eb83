// Moves as the library writes them, such as "L0" or "D2x3".

export interface Drag {
  isRow: boolean;
  line: number;
  /** Positive is right or down. */
  cells: number;
}

export function parse(move: string): Drag {
  const [line, cells = 1] = move.slice(1).split("x").map(Number);
  return { isRow: "LR".includes(move[0]), line, cells: "RD".includes(move[0]) ? cells : -cells };
}

export function spell({ isRow, line, cells }: Drag): string {
  const count = Math.abs(cells) > 1 ? `x${Math.abs(cells)}` : "";
  return (isRow ? "LR" : "UD")[Number(cells > 0)] + line + count;
}

export function describe(move: string): string {
  const { isRow, line, cells } = parse(move);
  const way = (isRow ? ["left", "right"] : ["up", "down"])[Number(cells > 0)];
  return `${isRow ? "row" : "column"} ${line + 1} ${way}${Math.abs(cells) > 1 ? ` by ${Math.abs(cells)}` : ""}`;
}

/** One for each move that is counted. */
export function counted(gestures: string[], drags: boolean): string[] {
  if (drags) return gestures;
  return gestures.flatMap((move) => Array(Math.abs(parse(move).cells)).fill(move.split("x")[0]));
}
