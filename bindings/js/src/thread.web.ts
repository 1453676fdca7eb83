import { work } from "./work.js";

self.onmessage = (event) => work(event.data, (report) => self.postMessage(report));
