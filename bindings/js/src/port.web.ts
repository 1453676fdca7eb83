// Starts a worker in a browser.
//
// Its script comes from a string, which no bundler can lose. A page whose security policy forbids
// `blob:` workers gets the same script as a file. A browser refuses a script in one of two ways:
// the constructor throws, as in Safari, or the worker gets an error event that has no message.

import type { Thread } from "./messages.js";
import { SCRIPT } from "./script.web.js";

const ADVICE = "the worker did not load; a content security policy must allow `worker-src blob:`";

let address: string | undefined;

function fromString(): Worker {
  address ??= URL.createObjectURL(new Blob([SCRIPT], { type: "text/javascript" }));
  return new Worker(address);
}

function fromFile(): Worker {
  // Bundlers know this exact form.
  return new Worker(new URL("./thread.js", import.meta.url), { type: "module" });
}

export function spawn(): Thread {
  // The worker is made with its first job, so that no error comes before anyone listens.
  let worker: Worker | undefined;
  let make = fromString;
  const start: Thread["start"] = (job, listen) => {
    const onRefusal = (cause: unknown): void => {
      if (make === fromFile) return listen({ crash: new Error(ADVICE, { cause }) });
      make = fromFile;
      worker = undefined;
      start(job, listen);
    };
    try {
      worker ??= make();
    } catch (error) {
      return onRefusal(error);
    }
    worker.onmessage = (event) => listen(event.data);
    worker.onerror = (event) =>
      event.message ? listen({ crash: new Error(event.message) }) : onRefusal(event);
    worker.postMessage(job);
  };
  const end = (): void => {
    if (!worker) return;
    worker.onerror = null;
    worker.terminate();
  };
  return { start, rest() {}, end };
}
