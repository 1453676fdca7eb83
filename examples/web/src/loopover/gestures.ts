// Turns the pointer and the keys into moves.

import { arrowOf, onStroke, type Place, placeOf } from "../page.js";
import type { Game } from "./game.js";
import type { Drag } from "./moves.js";
import type { State } from "./state.js";
import { hold, slide, tiles } from "./view.js";

/** In pixels: the distance after which a pointer keeps to its row or its column. */
const COMMITMENT = 12;

export interface Player {
  state: Readonly<State>;
  /** Picks the tile that the keys or the pointer hold. */
  point(cursor: Place): void;
  /** A line has been taken hold of. */
  grab(): void;
  /** `game` goes on by one gesture. */
  move(game: Game, drag: Drag): void;
}

export function listen(player: Player): void {
  const { state } = player;
  const step = (down: number, right: number): void => {
    const [[row, column], [rows, columns]] = [state.cursor, state.game.size];
    player.point([
      (row + (down % rows) + rows) % rows,
      (column + (right % columns) + columns) % columns,
    ]);
  };
  const through = (isRow: boolean, cells: number): Drag => ({
    isRow,
    line: state.cursor[isRow ? 0 : 1],
    cells,
  });
  /** A player is charged for the short way round. */
  const move = (game: Game, drag: Drag): void => {
    const length = game.size[drag.isRow ? 1 : 0];
    const turns = Math.sign(drag.cells) * Math.ceil(Math.abs(drag.cells) / length - 0.5);
    player.move(game, { ...drag, cells: drag.cells - turns * length });
  };

  /** While Shift stays down, presses that move one line are one gesture. */
  let chord: { before: Game; drag: Drag; after: Game } | undefined;
  tiles.onblur = () => (chord = undefined);
  tiles.onkeyup = ({ shiftKey }) => void (shiftKey || (chord = undefined));
  tiles.onkeydown = (event) => {
    const arrow = arrowOf(event);
    if (!arrow) return;
    event.preventDefault();
    if (!event.shiftKey) return step(...arrow);
    const press = through(!arrow[0], arrow[0] + arrow[1]);
    const isSame = chord?.drag.isRow === press.isRow && chord.drag.line === press.line;
    const last = isSame && chord?.after === state.game ? chord : undefined;
    const before = last?.before ?? state.game;
    const drag = { ...press, cells: press.cells + (last?.drag.cells ?? 0) };
    move(before, drag);
    chord = { before, drag, after: state.game };
    step(...arrow);
    slide(state.game.size, press);
  };

  // `touch-action` would also stop a scroll that starts just outside the board.
  let isHeld = false;
  tiles.addEventListener("touchmove", (event) => isHeld && event.preventDefault());
  onStroke(tiles, (down) => {
    isHeld = true;
    const { size, start } = state.game;
    let [drag, isCommitted] = [through(true, 0), false];
    player.point(placeOf(down, tiles, size));
    return {
      move(event) {
        const [x, y] = [event.clientX - down.clientX, event.clientY - down.clientY];
        const isRow = isCommitted ? drag.isRow : Math.abs(x) > Math.abs(y);
        drag = through(isRow, (isRow ? x : y) / (tiles.clientWidth / size[1]));
        if (!isCommitted && Math.max(Math.abs(x), Math.abs(y)) >= COMMITMENT) {
          isCommitted = true;
          player.grab();
        }
        if (state.game.start === start) hold(size, drag);
      },
      end(isCancelled) {
        isHeld = false;
        hold(size);
        // A new board may have come in the meantime.
        if (state.game.start !== start) return;
        const cells = isCancelled ? 0 : Math.round(drag.cells);
        if (cells) move(state.game, { ...drag, cells });
        step(drag.isRow ? 0 : cells, drag.isRow ? cells : 0);
        if (isCommitted || cells) slide(size, { ...drag, cells: cells - drag.cells });
      },
    };
  });
}
