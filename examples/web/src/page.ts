// What both halves of the page need.

export function element<T extends HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

/** Fills a board with cells, in reading order. */
export function lay(board: HTMLElement, columns: number, cells: HTMLElement[]): void {
  board.style.setProperty("--rows", String(cells.length / columns));
  board.style.setProperty("--columns", String(columns));
  board.replaceChildren(...cells);
}

/** The row and column under a pointer. They may be off the board. */
export function placeOf(
  event: PointerEvent,
  board: HTMLElement,
  rows: number,
  columns: number,
): [number, number] {
  const { top, left, height, width } = board.getBoundingClientRect();
  return [
    Math.floor(((event.clientY - top) / height) * rows),
    Math.floor(((event.clientX - left) / width) * columns),
  ];
}
