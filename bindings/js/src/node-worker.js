import { readFile } from "node:fs/promises";
import { parentPort } from "node:worker_threads";
import { host } from "./host.js";

const handle = host({
  compile: async (url) => WebAssembly.compile(await readFile(url)),
  post: (report) => parentPort?.postMessage(report),
  afterEvents: (resume) => setImmediate(resume),
});

parentPort?.on("message", handle);
