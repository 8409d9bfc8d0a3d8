// Checks that run alike in a browser and under Node.js, on the installed package. test/bindings runs them.

function check(truth, what) {
  if (!truth) throw new Error(`${what}`);
}

const rejection = (promise) => promise.then((value) => check(false, `no error, but ${JSON.stringify(value)}`), (error) => error);

/** Gives the answers to the cases that all bindings share. */
export async function answer({ createSolver, SolverError }, cases) {
  const solver = await createSolver();
  const answers = [];
  for (const [call, request] of cases) {
    answers.push(
      await solver[call](request).catch((error) => {
        check(error instanceof SolverError, error);
        return { code: error.code, detail: error.message, field: error.field };
      }),
    );
  }
  return answers; // with the solver open, which must not keep Node.js from ending
}

/** Throws at the first thing that is wrong. A search that nothing stops outlasts the test. */
export async function behave({ createSolver }) {
  check((await rejection(createSolver({ memoryBytes: 1 }))) instanceof RangeError, "a tiny budget is refused");
  const solver = await createSolver({ memoryBytes: 2 ** 27 });
  const { boards } = await solver.generate({ width: 6, seed: 1 });
  const endless = { board: boards[0].board, timeout_ms: 3_600_000 };

  const controller = new AbortController();
  let isSearching = true;
  const search = solver.solve(endless, { signal: controller.signal }).finally(() => (isSearching = false));
  await new Promise((resolve) => setTimeout(resolve, 300));
  const quick = await solver.solve({ board: Uint8Array.of(1, 2, 0, 3) });
  check(quick.cost === 1 && isSearching, "timers run and a typed array is solved beside a long search");
  controller.abort();
  for (const best of [await search, await solver.solve(endless, { signal: AbortSignal.abort() })]) {
    check(best.stopped_by === "shutdown" && !best.optimal, `an abort stops the search: ${JSON.stringify(best)}`);
    check((await solver.verify({ board: endless.board, moves: best.moves })).solved, "its answer solves the board");
  }

  const flood = await solver.solve({ ...endless, algorithm: "astar", heuristic: "manhattan" });
  check(flood.stopped_by === "memory", `a search keeps to the budget: ${JSON.stringify(flood)}`);
  check(flood.message.includes("a larger memoryBytes "), `its message names the caller's setting: ${flood.message}`);
  check((await rejection(solver.solve({ board: "1 2 / 0 3", max_nodes: NaN }))).field === "max_nodes", "NaN is not taken for no limit");

  const cut = rejection(solver.solve(endless));
  solver.close();
  for (const error of [await cut, await rejection(solver.generate())]) check(error.message === "the solver is closed", error);
  return "ok";
}

/** Times what docs/performance.md states, in milliseconds. */
export async function time({ createSolver }) {
  const timed = async (work) => {
    const started = performance.now();
    return [await work(), performance.now() - started];
  };
  const [solver, start] = await timed(createSolver);
  const lines = [`start ${start.toFixed(0)}`];
  for (const [width, count, fields] of [[4, 101, {}], [5, 21, { max_nodes: 10_000 }]]) {
    const times = [];
    for (const { board } of (await solver.generate({ width, count, seed: 1 })).boards) {
      const [{ optimal, status }, took] = await timed(() => solver.solve({ board, ...fields }));
      check(width === 4 ? optimal : status === "solved", "each board is settled");
      times.push(Math.round(took));
    }
    const sorted = times.toSorted((a, b) => a - b);
    lines.push(`${count} ${width}x${width}: first ${times[0]}, median ${sorted[count >> 1]}, worst ${sorted.at(-1)}`);
  }
  solver.close();
  return lines.join("; ");
}
