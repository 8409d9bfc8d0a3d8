// The public API. Routes are relative, so that the page also works under a proxy's prefix.

import { inPageWords } from "./words.js";

/** @import { Answer, Mention, Progress, Request, Rows } from "./types.js" */

/** The server's time limit for a request that names none. */
const defaultTimeout = 10_000;

/** A server that is silent for this long past a request's time limit is taken to hang. */
const graceMilliseconds = 5000;

const closedEarly = "the connection closed before the answer came";

/** A refusal by the server, as opposed to a failure to reach it. */
export class Refusal extends Error {
  /** @param {{status?: number, code?: string, detail: string, mentions?: Mention[]}} problem */
  constructor({ status, code, detail, mentions }) {
    super(inPageWords(detail, mentions));
    this.code = code;
    this.blamesRequest = status === 400;
  }
}

/**
 * Sends a request and yields the reply's text as it comes. Every way to fail is an error in words.
 *
 * @param {string} route @param {Request[]} requests One, or a batch. @param {string} accept @param {AbortSignal} signal
 */
async function* post(route, requests, accept, signal) {
  const patience = Number(requests[0].timeout_ms ?? defaultTimeout) + graceMilliseconds;
  const hang = new AbortController();
  /** @template T @param {Promise<T>} reply @param {string} failure */
  const awaited = async (reply, failure) => {
    const timer = setTimeout(() => hang.abort(), patience);
    try {
      return await reply;
    } catch {
      throw new Error(hang.signal.aborted ? `the server has not answered for ${Math.round(patience / 1000)} seconds` : failure);
    } finally {
      clearTimeout(timer);
    }
  };
  signal.throwIfAborted();
  signal.addEventListener("abort", () => hang.abort());
  const headers = { "Content-Type": "application/json", Accept: accept };
  const body = requests.map((request) => JSON.stringify(request)).join("\n");
  const sent = fetch(route, { method: "POST", headers, body, signal: hang.signal });
  const response = await awaited(sent, "the server cannot be reached; check the connection and try again");
  if (!response.ok) {
    // A balancer's own errors are not JSON.
    const problem = await awaited(response.json(), `the server answered with HTTP ${response.status}`);
    throw new Refusal({ detail: `the server answered with HTTP ${response.status}`, ...problem });
  }
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  while (reader) {
    const { value } = await awaited(reader.read(), closedEarly);
    signal.throwIfAborted();
    if (value === undefined) return;
    yield value;
  }
}

/** @param {string} route @param {Request} request @param {AbortSignal} signal */
async function postForJSON(route, request, signal) {
  let text = "";
  for await (const chunk of post(route, [request], "application/json", signal)) text += chunk;
  return JSON.parse(text);
}

/**
 * @param {Request} request
 * @param {AbortSignal} signal
 * @returns {Promise<{goal: Rows, boards: {board: Rows}[]}>}
 */
export function generate(request, signal) {
  return postForJSON("generate", request, signal);
}

/**
 * Has the server judge a line of steps.
 *
 * @param {string} route
 * @param {Request} request
 * @param {AbortSignal} signal
 * @returns {Promise<{distances: (number | null)[], mistakes: number[]}>}
 */
export async function review(route, request, signal) {
  return (await postForJSON(route, { ...request, review: true }, signal)).review;
}

/**
 * Has the server read and check a puzzle, with next to no search.
 *
 * @param {string} route
 * @param {Request} request
 * @param {AbortSignal} signal
 * @returns {Promise<Answer>}
 */
export function inspect(route, request, signal) {
  return postForJSON(route, { ...request, algorithm: "bfs", max_nodes: 1 }, signal);
}

/** Tells of each request for a sliding puzzle whether the server takes it. One that gets no answer is taken to be fine. @param {Request[]} requests @param {AbortSignal} signal */
export async function areTaken(requests, signal) {
  /** @type {{error?: {status: number}}[]} */
  const answers = [];
  try {
    for await (const line of linesOf(post("batch", requests, "application/x-ndjson", signal))) answers.push(JSON.parse(line));
  } catch {
    signal.throwIfAborted();
  }
  return requests.map((_, at) => answers[at]?.error?.status !== 400);
}

/**
 * Solves a puzzle. Aborting closes the connection, which stops the search.
 *
 * @param {string} route
 * @param {Request} request
 * @param {AbortSignal} signal
 * @param {(progress: Progress) => void} onProgress
 * @returns {Promise<Answer>}
 */
export async function solve(route, request, signal, onProgress) {
  let event = "";
  for await (const line of linesOf(post(route, [request], "text/event-stream", signal))) {
    if (line.startsWith("event:")) event = line.slice("event:".length).trim();
    if (!line.startsWith("data:")) continue;
    const data = JSON.parse(line.slice("data:".length));
    if (event === "result") return data;
    if (event === "error") throw new Refusal(data);
    if (event === "progress") onProgress(data);
  }
  throw new Error(closedEarly);
}

/** Each chunk is searched once, as an answer can be a line of many megabytes. @param {AsyncIterable<string>} chunks */
async function* linesOf(chunks) {
  let unfinished = "";
  for await (const chunk of chunks) {
    const lines = chunk.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    yield* lines;
  }
}
