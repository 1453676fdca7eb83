// What both halves of the page need.

import { preload } from "libpuzzles";

await preload();

/** Larger boards solve well, but their cells would be too small to see. */
export const MAX_SIDE = 30;
export const TOO_LARGE = `This page shows boards of up to ${MAX_SIDE} a side.`;

/** Far more than any such board takes. A text box is slow to lay out much more. */
const MAX_TEXT = 50_000;

export type Place = [row: number, column: number];

const ARROWS: Partial<Record<string, Place>> = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
};

/** An arrow with Alt, Ctrl or Command is the browser's. */
export function arrowOf(event: KeyboardEvent): Place | undefined {
  return event.altKey || event.ctrlKey || event.metaKey ? undefined : ARROWS[event.key];
}

export function element<T extends HTMLElement = HTMLInputElement>(id: string): T {
  return document.getElementById(id) as T;
}

/** A button that is disabled would drop the focus, so it goes to `heir` first. */
export function enable(button: HTMLInputElement, isEnabled: boolean, heir: HTMLElement): void {
  if (!isEnabled && document.activeElement === button) heir.focus({ preventScroll: true });
  button.disabled = !isEnabled;
}

/** The button, and Ctrl+Z or Command+Z anywhere in its half of the page but a text box. */
export function onUndo(button: HTMLElement, undo: () => void): void {
  button.onclick = undo;
  button.closest("section")?.addEventListener("keydown", (event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && /^z$/i.test(event.key);
    if (!isUndo || event.target instanceof HTMLTextAreaElement) return;
    event.preventDefault();
    undo();
  });
}

/** Gives a board so many rows and columns, and returns its cells. Those that it has are kept. */
export function lay(board: HTMLElement, [rows, columns]: Place, tag: string): HTMLElement[] {
  board.style.setProperty("--rows", String(rows));
  board.style.setProperty("--columns", String(columns));
  if (board.children.length !== rows * columns) {
    board.replaceChildren(
      ...Array.from({ length: rows * columns }, () => document.createElement(tag)),
    );
  }
  return [...board.children] as HTMLElement[];
}

/** The row and column under a pointer. They may be off the board. */
export function placeOf(event: PointerEvent, board: HTMLElement, [rows, columns]: Place): Place {
  const { top, left, height, width } = board.getBoundingClientRect();
  return [
    Math.floor(((event.clientY - top) / height) * rows),
    Math.floor(((event.clientX - left) / width) * columns),
  ];
}

/** A finger may land just outside a board, and still be given to it. */
export function within([row, column]: Place, [rows, columns]: Place): Place {
  return [Math.max(0, Math.min(row, rows - 1)), Math.max(0, Math.min(column, columns - 1))];
}

export interface Stroke {
  move(event: PointerEvent): void;
  /** The browser cancels a stroke that it takes for itself, as when it scrolls. */
  end(isCancelled: boolean): void;
}

/** Follows one finger, or the left button, from the moment that it goes down on the board. */
export function onStroke(board: HTMLElement, begin: (event: PointerEvent) => Stroke): void {
  let held: { id: number; stroke: Stroke } | undefined;
  board.onpointerdown = (event) => {
    if (held || event.button !== 0) return;
    board.setPointerCapture(event.pointerId);
    held = { id: event.pointerId, stroke: begin(event) };
  };
  board.onpointermove = (event) => {
    if (event.pointerId === held?.id) held.stroke.move(event);
  };
  board.onpointerup = board.onpointercancel = (event) => {
    if (event.pointerId !== held?.id) return;
    const [{ stroke }, isCancelled] = [held, event.type === "pointercancel"];
    held = undefined;
    if (!isCancelled) stroke.move(event);
    stroke.end(isCancelled);
  };
}

/** Loads what is in a form's text box. `fail` hears why that cannot be done, or that it was. */
export function onLoad(
  form: HTMLElement,
  load: (text: string) => void,
  fail: (error: unknown) => void,
): void {
  const box = form.querySelector("textarea") as HTMLTextAreaElement;
  box.onpaste = (event) => {
    if ((event.clipboardData?.getData("text").length ?? 0) <= MAX_TEXT) return;
    event.preventDefault();
    fail(new Error(TOO_LARGE));
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    try {
      if (box.value.length > MAX_TEXT) throw new Error(TOO_LARGE);
      if (!box.value.trim()) throw new Error("Paste a board into the box first.");
      load(box.value);
      fail(undefined);
    } catch (error) {
      fail(error);
    }
  };
}
