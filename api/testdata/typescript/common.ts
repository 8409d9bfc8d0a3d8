// What the two programs share: the server's address, inputs, and a check of a batch's answer.
import assert from "node:assert/strict";

export const connection = {
  baseUrl: process.argv[2],
  /** Prints each path, so that the test can tell that no route was left out. */
  fetch: (request: RequestInfo | URL) => {
    assert(request instanceof Request);
    console.log(new URL(request.url).pathname.replace(/^\/jobs\/\w+/, "/jobs/{id}"));
    return fetch(request);
  },
};

/** One board in each form. It is solved by down, right. */
export const boards = [[[1, 2, 3], [4, 0, 6], [7, 5, 8]], [1, 2, 3, 4, 0, 6, 7, 5, 8], "1 2 3/4 _ 6/7 5 8"];

export const lines = '{"id": "a", "board": [[1,2],[0,3]]}\n{"id": "b", "board": [[1,2],[3,0]]}\n';

export function assertLinesSolved(answer: string | undefined) {
  const moves = answer?.trim().split("\n").map((line) => JSON.parse(line).moves);
  assert.deepEqual(moves, [["right"], []]);
}
