// The calls, which are the same in a browser and under Node.js. host.js is the other end.

/** @typedef {import("./api.js").components["schemas"]} Schemas */
/** @typedef {Schemas["SlidingRequest"]} SolveRequest */
/** @typedef {Schemas["SlidingAnswer"]} Answer */

/**
 * @typedef {object} Config
 * @property {number} [memoryBytes] For tables and searches together: from 64 MiB to 2 GiB, and 256 MiB if left out.
 */

/**
 * @typedef {object} CallOptions
 * @property {AbortSignal} [signal] Ends the search, whose promise is then fulfilled with the best answer so far.
 */

/**
 * @typedef {object} Solver Requests and answers are the JSON of the HTTP API. Calls that overlap take turns on one thread.
 * @property {(request: SolveRequest, options?: CallOptions) => Promise<Answer>} solve
 * @property {(request: Schemas["VerifyRequest"], options?: CallOptions) => Promise<Schemas["VerifyAnswer"]>} verify
 * @property {(request?: Schemas["GenerateRequest"], options?: CallOptions) => Promise<Schemas["GenerateAnswer"]>} generate
 * @property {() => void} close Ends the worker and frees its memory. Calls that are under way are rejected.
 */

/** @typedef {{tag: number, memoryBytes: number} | {tag: number, route: string, body: string} | {tag: number, abort: true}} Order */
/** @typedef {{tag: number, json: string, isProblem: boolean} | {failure: string}} Report */

/**
 * @typedef {object} Thread
 * @property {(order: Order) => void} post
 * @property {(isBusy: boolean) => void} [setBusy]
 * @property {() => void} terminate
 */

/** Why a request got no answer. */
export class SolverError extends Error {
  /** @param {Schemas["Problem"]} problem */
  constructor(problem) {
    super(problem.detail);
    this.name = "SolverError";
    /** The API's stable code, such as `invalid_board`. */
    this.code = problem.code;
    /** The field at fault, if one is. */
    this.field = problem.field;
    this.mentions = problem.mentions;
  }
}

const MiB = 2 ** 20;

/**
 * JSON would write a typed array as an object, and NaN as null, which stands for a field left out.
 * @param {string} _
 * @param {unknown} value
 */
function plain(_, value) {
  if (typeof value === "number" && !Number.isFinite(value)) return String(value);
  return ArrayBuffer.isView(value) ? Array.from(/** @type {Uint8Array} */ (value)) : value;
}

/**
 * @param {(onReport: (report: Report) => void) => Thread} startThread
 * @param {Config} config
 * @returns {Promise<Solver>}
 */
export async function openSolver(startThread, { memoryBytes = 256 * MiB }) {
  if (!(memoryBytes >= 64 * MiB && memoryBytes <= 2048 * MiB)) {
    throw new RangeError(`memoryBytes must be from 64 MiB to 2 GiB, but is ${memoryBytes}`);
  }
  /** @type {Map<number, {resolve: (json: string) => void, reject: (error: Error) => void}>} */
  const pending = new Map();
  /** @type {Error | undefined} */
  let ending;
  let lastTag = 0;

  const thread = startThread((report) => {
    if ("failure" in report) end(new Error(`slidesolver's worker failed: ${report.failure}`));
    else if (report.isProblem) pending.get(report.tag)?.reject(new SolverError(JSON.parse(report.json)));
    else pending.get(report.tag)?.resolve(report.json);
  });

  /** @param {Error} reason */
  function end(reason) {
    ending ??= reason;
    thread.terminate();
    for (const { reject } of pending.values()) reject(ending);
  }

  /**
   * @param {{memoryBytes: number} | {route: string, body: string}} order
   * @param {AbortSignal} [signal]
   */
  async function send(order, signal) {
    if (ending) throw ending;
    const tag = ++lastTag;
    const abort = () => thread.post({ tag, abort: true });
    signal?.addEventListener("abort", abort);
    const reply = new Promise((resolve, reject) => pending.set(tag, { resolve, reject }));
    thread.setBusy?.(true);
    thread.post({ tag, ...order });
    if (signal?.aborted) abort();
    try {
      return JSON.parse(await reply);
    } finally {
      signal?.removeEventListener("abort", abort);
      pending.delete(tag);
      thread.setBusy?.(pending.size > 0);
    }
  }

  /** @param {string} route */
  const caller =
    (route) =>
    async (request = {}, /** @type {CallOptions} */ { signal } = {}) =>
      send({ route, body: JSON.stringify(request, plain) }, signal);

  await send({ memoryBytes });
  return {
    solve: caller("/solve"),
    verify: caller("/verify"),
    generate: caller("/generate"),
    close: () => end(new Error("the solver is closed")),
  };
}
