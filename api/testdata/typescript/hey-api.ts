// Calls every route through a client from @hey-api/openapi-ts.
import assert from "node:assert/strict";
import { assertLinesSolved, boards, connection, lines } from "./common.js";
import { client } from "./generated/hey-api/client.gen.js";
import * as api from "./generated/hey-api/index.js";

client.setConfig(connection);

for (const board of boards) {
  const solved = await api.solve({ body: { board }, query: { algorithm: "astar" } });
  assert.deepEqual(solved.data?.moves, ["down", "right"]);
  assert.equal(solved.data.board[1][1], 0);
  assert.equal((await api.solve({ body: { board, goal: board } })).data?.length, 0);
  for (const moves of [solved.data.moves, "DR"]) {
    assert.equal((await api.verify({ body: { board, moves } })).data?.solved, true);
  }
}
assert.equal((await api.solve({ body: { board: boards[0], max_nodes: 0 } })).error?.field, "max_nodes");

assert.equal((await api.solveMissionaries({ body: { rule: "eaten" } })).data?.moves.length, 11);
assert.equal((await api.solveBlackWhite({ body: {} })).data?.cost, 14);
assert.equal((await api.generate({ body: { width: 3, distance: 12 } })).data?.boards[0].distance, 12);
assertLinesSolved((await api.batch({ body: lines, parseAs: "text" })).data);

const job = (await api.submitJob({ body: { board: boards[0] }, headers: { "Idempotency-Key": "hey-api" } })).data;
const path = { id: job?.id ?? "" };
assert.deepEqual((await api.getJob({ path })).data?.answer?.moves, ["down", "right"]);
assert.equal((await api.cancelJob({ path })).data?.state, "done");
await api.deleteJob({ path });
assert.equal((await api.getJob({ path })).error?.code, "not_found");

assert.equal((await api.health()).data?.status, "ok");
assert.equal((await api.ready()).data?.status, "ok");
assert.match((await api.metrics()).data ?? "", /slidesolver_ready 1/);
assert.match(String((await api.openapi({ parseAs: "text" })).data), /^openapi:/);
assert.equal((await api.openapiJson()).data?.openapi, "3.1.0");
assert.match((await api.docs()).data ?? "", /<html/);
assert.match((await api.page()).data ?? "", /<html/);
