// Starts a worker in Node.

import { Worker } from "node:worker_threads";
import type { Job, Thread } from "./messages.js";
import { SCRIPT } from "./script.node.js";

export function spawn(): Thread {
  // The main script's flags, such as --input-type, do not suit the worker's script.
  const worker = new Worker(SCRIPT, { eval: true, execArgv: [] });
  return {
    start(job: Job, listen) {
      worker.on("message", listen).on("error", (crash) => listen({ crash }));
      worker.ref();
      worker.postMessage(job);
    },
    rest() {
      worker.removeAllListeners("message").removeAllListeners("error").unref();
    },
    end: () => void worker.terminate(),
  };
}
