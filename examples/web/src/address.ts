// Both boards live in the page's address, so that it can be reloaded or shared.

const saved = new URLSearchParams(location.hash.slice(1));
let timer: ReturnType<typeof setTimeout> | undefined;

/** Anyone can write an address, so check this as you would a paste. */
export function recalled(name: string): string {
  return saved.get(name) ?? "";
}

export function remember(values: Record<string, string>): void {
  for (const [name, value] of Object.entries(values)) {
    if (value) saved.set(name, value);
    else saved.delete(name);
  }
  // Browsers limit how often the address may change.
  clearTimeout(timer);
  timer = setTimeout(() => history.replaceState(null, "", `#${saved}`), 100);
}

onhashchange = () => location.reload();
