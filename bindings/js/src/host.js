// Runs cmd/wasm inside a worker.

/* global Go */

import "./wasm_exec.js"; // Go's own, which defines Go

/** @typedef {import("./client.js").Order} Order */

/**
 * @typedef {object} Platform
 * @property {(url: URL) => Promise<WebAssembly.Module>} compile
 * @property {(report: import("./client.js").Report) => void} post
 * @property {(resume: () => void) => void} afterEvents Calls resume once waiting messages are handled, with no timer's delay.
 */

/**
 * Returns the worker's handler of messages. The first one starts the program.
 * @param {Platform} platform
 * @returns {(order: Order) => void}
 */
export function host({ compile, post, afterEvents }) {
  /** @type {{start: (tag: number, route: string, body: string) => void, abort: (tag: number) => void}} */
  let program;

  /** @type {(tag: number, json: string, isProblem: boolean) => void} */
  const reply = (tag, json, isProblem) => post({ tag, json, isProblem });

  /** @param {{tag: number, memoryBytes: number}} order */
  async function run({ tag, memoryBytes }) {
    /** @type {(start: typeof program.start, abort: typeof program.abort) => void} */
    const ready = (start, abort) => {
      program = { start, abort };
      reply(tag, "null", false);
    };
    Object.assign(globalThis, { slidesolverHost: { memoryBytes, ready, reply, afterEvents } });
    const go = new Go();
    const module = await compile(new URL("./slidesolver.wasm", import.meta.url));
    await go.run(await WebAssembly.instantiate(module, go.importObject));
    throw new Error("the program has ended; the console says why");
  }

  return (order) => {
    if ("route" in order) program.start(order.tag, order.route, order.body);
    else if ("abort" in order) program.abort(order.tag);
    else run(order).catch((error) => post({ failure: String(error) }));
  };
}
