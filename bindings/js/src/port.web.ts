// Starts a worker in a browser.
//
// Its script comes from a string, which no bundler can lose. A page whose security policy forbids
// that gets the same script as a file.

import type { Job, Thread } from "./messages.js";
import { SCRIPT } from "./script.web.js";

const ADVICE = "the worker did not load; a content security policy must allow `worker-src blob:`";

let address: string | undefined;

export function spawn(): Thread {
  // It is made with its first job, so that no error comes before there is anyone to hear it.
  let worker: Worker | undefined;
  let isFile = false;
  const start: Thread["start"] = (job: Job, listen) => {
    address ??= URL.createObjectURL(new Blob([SCRIPT], { type: "text/javascript" }));
    worker ??= new Worker(address);
    worker.onmessage = (event) => listen(event.data);
    worker.onerror = (event) => {
      if (event.message || isFile) return listen({ crash: new Error(event.message || ADVICE) });
      // Bundlers know this exact form.
      worker = new Worker(new URL("./thread.js", import.meta.url), { type: "module" });
      isFile = true;
      start(job, listen);
    };
    worker.postMessage(job);
  };
  const end = (): void => {
    if (!worker) return;
    worker.onerror = null;
    worker.terminate();
  };
  return { start, rest() {}, end };
}
