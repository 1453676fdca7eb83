import { parentPort } from "node:worker_threads";
import { work } from "./work.js";

parentPort?.on("message", (job) => work(job, (report) => parentPort?.postMessage(report)));
