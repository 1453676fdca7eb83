// Both boards and the settings live in the page's address, so that it can be reloaded or shared.

/** Browsers limit changes of the address. So after a `BURST` of them, each waits for `GAP_MS`. */
const BURST = 20;
const GAP_MS = 400;

const saved = new URLSearchParams(location.hash.slice(1));
let timer: ReturnType<typeof setTimeout> | undefined;
let refilledAt = 0;

/** Anyone can write an address, so check this as you would a paste. */
export function recalled(name: string): string {
  return saved.get(name) ?? "";
}

export function remember(values: Record<string, string>): void {
  for (const [name, value] of Object.entries(values)) {
    if (value) saved.set(name, value);
    else saved.delete(name);
  }
  write();
}

function write(): void {
  clearTimeout(timer);
  if (location.hash === `#${saved}`) return;
  const now = performance.now();
  if (refilledAt > now + BURST * GAP_MS) {
    timer = setTimeout(write, GAP_MS);
  } else {
    refilledAt = Math.max(refilledAt, now) + GAP_MS;
    history.replaceState(null, "", `#${saved}`);
  }
}

/** Keeps a form's field in the address. A value that the field would not take is passed over. */
export function keep(field: HTMLInputElement): void {
  const usual = field.value;
  field.value = recalled(field.id) || usual;
  if (!field.value || !field.validity.valid) field.value = usual;
  field.addEventListener("change", () => remember({ [field.id]: field.value }));
}

onhashchange = () => location.reload();
