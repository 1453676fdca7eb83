// What both halves of the page need.

import { preload, PuzzleError } from "libpuzzles";

await preload();

/** Larger boards solve well, but their cells would be too small to see. */
export const MAX_SIDE = 30;
export const TOO_LARGE = `This page shows boards of up to ${MAX_SIDE} a side.`;

/** Far more than any such board takes. A text box is slow to lay out much more. */
const MAX_TEXT = 50_000;

/** A touch within this many milliseconds of a scroll is meant to stop the page. */
const REST_MS = 100;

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

/** Shows a fault where it can be seen, or clears the last one. `advice` is by error code. */
export function report(id: string, error?: unknown, advice: Record<number, string> = {}): void {
  const place = element(id);
  const { message = "" } = (error ?? {}) as Partial<Error>;
  // The page never gets shorter, which could move a board under a finger.
  if (place.textContent) place.style.minHeight = `${place.offsetHeight}px`;
  place.textContent =
    error instanceof PuzzleError ? `${message}. ${advice[error.code] ?? ""}` : message;
  if (error) place.scrollIntoView({ block: "nearest" });
}

/** A button that is disabled would drop the focus, so it goes to `heir` first. */
export function enable(button: HTMLInputElement, isEnabled: boolean, heir: HTMLElement): void {
  if (!isEnabled && document.activeElement === button) heir.focus({ preventScroll: true });
  button.disabled = !isEnabled;
}

/** The button, and Ctrl+Z or Command+Z in its half of the page, outside text fields. */
export function onUndo(button: HTMLElement, undo: () => void): void {
  button.onclick = undo;
  button.closest("section")?.addEventListener("keydown", (event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && /^z$/i.test(event.key);
    if (!isUndo || (event.target as Element).matches("textarea, [type=number]")) return;
    event.preventDefault();
    undo();
  });
}

/** Gives a board its size, and returns its cells. They are new only if their number changes. */
export function lay(board: HTMLElement, [rows, columns]: Place, tag: string): HTMLElement[] {
  board.style.setProperty("--rows", String(rows));
  board.style.setProperty("--columns", String(columns));
  const length = rows * columns;
  if (board.children.length !== length) {
    board.replaceChildren(...Array.from({ length }, () => document.createElement(tag)));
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

export interface Stroke {
  move(event: PointerEvent): void;
  /** A second finger cancels a stroke, and so does the browser when it scrolls. */
  end(isCancelled: boolean): void;
}

let scrolledAt = -REST_MS;
for (const view of [window, visualViewport]) {
  view?.addEventListener("scroll", () => (scrolledAt = performance.now()));
}
visualViewport?.addEventListener("resize", function () {
  document.body.classList.toggle("zoomed", this.scale > 1.01);
});

/** Follows the left button or a lone finger, from inside the board, on a page at rest. */
export function onStroke(board: HTMLElement, begin: (event: PointerEvent) => Stroke): void {
  let held: { id: number; stroke: Stroke } | undefined;
  const release = (isCancelled: boolean): void => {
    held?.stroke.end(isCancelled);
    held = undefined;
  };
  addEventListener("pointerdown", () => release(true), { capture: true });
  board.onpointerdown = (event) => {
    // A browser gives the board a touch that lands just outside it.
    const isInside = placeOf(event, board, [1, 1]).every((at) => at === 0);
    const isScrolling = event.pointerType === "touch" && performance.now() < scrolledAt + REST_MS;
    if (!isInside || isScrolling || !event.isPrimary || event.button !== 0) return;
    board.setPointerCapture(event.pointerId);
    held = { id: event.pointerId, stroke: begin(event) };
  };
  board.onpointermove = board.onpointerup = (event) => {
    if (event.pointerId !== held?.id) return;
    held.stroke.move(event);
    if (event.type === "pointerup") release(false);
  };
  board.onpointercancel = () => release(true);
}

/** Loads what is in a form's text box. `fail` hears why that cannot be done. */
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
    } catch (error) {
      fail(error);
    }
  };
}
