// Calls every route through openapi-fetch, with types from openapi-typescript.
import assert from "node:assert/strict";
import createClient from "openapi-fetch";
import { assertLinesSolved, boards, connection, lines } from "./common.js";
import type { paths } from "./generated/schema.js";

// Without the media types, an answer's type would include the text that `Accept` can ask for.
const api = createClient<paths, "application/json" | "application/problem+json">(connection);

for (const board of boards) {
  const solved = await api.POST("/solve", { body: { board }, params: { query: { algorithm: "astar" } } });
  assert.deepEqual(solved.data?.moves, ["down", "right"]);
  assert.equal(solved.data.board[1][1], 0);
  assert.equal((await api.POST("/solve", { body: { board, goal: board } })).data?.length, 0);
  for (const moves of [solved.data.moves, "DR"]) {
    assert.equal((await api.POST("/verify", { body: { board, moves } })).data?.solved, true);
  }
}
assert.equal((await api.POST("/solve", { body: { board: boards[0], max_nodes: 0 } })).error?.field, "max_nodes");
const drawn = await api.POST("/solve", { body: { board: boards[0] }, headers: { Accept: "text/plain" }, parseAs: "text" });
assert.match(drawn.data ?? "", /down/);

assert.equal((await api.POST("/solve/missionaries", { body: { rule: "eaten" } })).data?.moves.length, 11);
assert.equal((await api.POST("/solve/black-white", { body: {} })).data?.cost, 14);
assert.equal((await api.POST("/generate", { body: { width: 3, distance: 12 } })).data?.boards[0].distance, 12);
assertLinesSolved((await api.POST("/batch", { body: lines, bodySerializer: (body) => body, parseAs: "text" })).data);

const job = (await api.POST("/jobs", { body: { board: boards[0] } })).data;
const params = { path: { id: job?.id ?? "" } };
assert.deepEqual((await api.GET("/jobs/{id}", { params })).data?.answer?.moves, ["down", "right"]);
assert.equal((await api.POST("/jobs/{id}/cancel", { params })).data?.state, "done");
assert.equal((await api.DELETE("/jobs/{id}", { params })).response.status, 204);

assert.equal((await api.GET("/healthz")).data?.status, "ok");
assert.equal((await api.GET("/readyz")).data?.status, "ok");
assert.match((await api.GET("/metrics", { parseAs: "text" })).data ?? "", /slidesolver_ready 1/);
assert.match((await api.GET("/openapi.yaml", { parseAs: "text" })).data ?? "", /^openapi:/);
assert.equal((await api.GET("/openapi.json")).data?.openapi, "3.1.0");
assert.match((await api.GET("/docs", { parseAs: "text" })).data ?? "", /<html/);
assert.match((await api.GET("/", { parseAs: "text" })).data ?? "", /<html/);
