// A user's code, which must compile against the installed package's types.

import { createSolver, SolverError, type Answer } from "slidesolver";

const solver = await createSolver();
const answer: Answer = await solver.solve({ board: [[1, 2], [0, 3]], metric: "multi" }, { signal: AbortSignal.abort() });
export const moves: string[] = answer.moves;
export const field = (error: unknown): string | undefined => (error instanceof SolverError ? error.field : undefined);

// @ts-expect-error: there is no such metric
await solver.solve({ board: "1 2 / 0 3", metric: "double" });
// @ts-expect-error: the moves are missing
await solver.verify({ board: "1 2 / 0 3" });
