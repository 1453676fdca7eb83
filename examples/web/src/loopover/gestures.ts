// Turns the pointer and the keys into moves.

import { ARROWS, onStroke, type Place, placeOf } from "../page.js";
import type { Drag } from "./moves.js";
import { hold, slide, tiles } from "./view.js";

/** A pointer picks a row or a column once it has gone this many pixels, and then keeps to it. */
const DEAD_ZONE = 12;

export interface Player {
  size(): Place;
  /** The tile that the keys or the pointer hold. */
  cursor(): Place;
  point(cursor: Place): void;
  /** A line has been taken hold of. */
  grab(): void;
  move(drag: Drag): void;
}

export function listen(player: Player): void {
  const step = (down: number, right: number): void => {
    const [[row, column], [rows, columns]] = [player.cursor(), player.size()];
    player.point([(row + down + rows) % rows, (column + right + columns) % columns]);
  };
  const carry = (drag: Drag): void => {
    if (drag.cells) player.move(drag);
    step(drag.isRow ? 0 : drag.cells, drag.isRow ? drag.cells : 0);
  };
  const through = (isRow: boolean, cells: number): Drag => ({
    isRow,
    line: player.cursor()[isRow ? 0 : 1],
    cells,
  });

  tiles.onkeydown = (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    if (!event.shiftKey) return step(...arrow);
    const drag = through(!arrow[0], arrow[0] + arrow[1]);
    carry(drag);
    slide(player.size(), drag);
  };

  onStroke(tiles, (down) => {
    let drag: Drag | undefined;
    player.point(placeOf(down, tiles, player.size()));
    return {
      move(event) {
        const [x, y] = [event.clientX - down.clientX, event.clientY - down.clientY];
        if (!drag && Math.max(Math.abs(x), Math.abs(y)) < DEAD_ZONE) return;
        if (!drag) player.grab();
        const isRow = drag?.isRow ?? Math.abs(x) > Math.abs(y);
        drag = through(isRow, (isRow ? x : y) / (tiles.clientWidth / player.size()[1]));
        hold(player.size(), drag);
      },
      end() {
        if (!drag) return;
        const [whole, length] = [Math.round(drag.cells), player.size()[drag.isRow ? 1 : 0]];
        // A player is charged for the short way round.
        const turns = Math.sign(whole) * Math.ceil(Math.abs(whole) / length - 0.5);
        carry({ ...drag, cells: whole - turns * length });
        slide(player.size(), { ...drag, cells: whole - drag.cells });
      },
    };
  });
}
