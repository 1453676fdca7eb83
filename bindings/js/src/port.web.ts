// Starts a worker in a browser.

import type { Job, Thread } from "./messages.js";

export function spawn(): Thread {
  // Bundlers know this exact form.
  const worker = new Worker(new URL("./thread.web.js", import.meta.url), { type: "module" });
  return {
    start(job: Job, listen) {
      worker.onmessage = (event) => listen(event.data);
      worker.onerror = (event) =>
        listen({ crash: new Error(event.message ?? "the worker did not load") });
      worker.postMessage(job);
    },
    rest() {},
    end: () => worker.terminate(),
  };
}
