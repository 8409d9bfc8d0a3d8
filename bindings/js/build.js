// Writes the npm package. `make npm` runs it, from the repository's root.
// Usage: node bindings/js/build.js VERSION DIRECTORY

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { mergeDataSegments } from "./segments.js";

// Searches spend their time in these. The rest is compiled without inlining, which makes it a good deal smaller.
const HOT_PACKAGES = [
  ...["solver/...", "puzzle/sliding", "memory"].map((name) => `slidesolver/internal/${name}`),
  ...["runtime", "internal/...", "sync/...", "cmp", "slices", "math", "math/bits", "encoding/binary"],
];

/** @type {(program: string, args: string[], env?: Record<string, string>) => string} */
const run = (program, args, env) =>
  execFileSync(program, args, { env: { ...process.env, ...env }, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

/** @param {string} path */
function buildProgram(path) {
  const flags = ["-trimpath", "-ldflags=-s -w", "-gcflags=all=-l", ...HOT_PACKAGES.map((pattern) => `-gcflags=${pattern}=`)];
  run("go", ["build", ...flags, "-o", path, "./cmd/wasm"], { GOOS: "js", GOARCH: "wasm" });
  writeFileSync(path, mergeDataSegments(readFileSync(path)));
}

const [version, directory] = process.argv.slice(2);
const stage = mkdtempSync(join(tmpdir(), "slidesolver-npm-"));
try {
  const source = join(stage, "src");
  for (const name of ["src", "example"]) cpSync(join("bindings/js", name), join(stage, name), { recursive: true });
  cpSync("docs/embedding.md", join(stage, "README.md"));
  writeFileSync(join(stage, "package.json"), JSON.stringify({ ...JSON.parse(readFileSync("bindings/js/package.json", "utf8")), version }, null, 2));
  writeFileSync(join(stage, "THIRD_PARTY_NOTICES.txt"), run("go", ["run", "./deploy/notices", "-goos", "js", "-goarch", "wasm", "./cmd/wasm"]));
  buildProgram(join(source, "slidesolver.wasm"));
  writeFileSync(join(source, "wasm_exec.js"), readFileSync(join(run("go", ["env", "GOROOT"]).trim(), "lib/wasm/wasm_exec.js")));
  rmSync(join(source, "wasm_exec.d.ts"));
  run("node", ["node_modules/typescript/bin/tsc", "-p", "bindings/js/tsconfig.types.json", "--outDir", source]);
  mkdirSync(directory, { recursive: true });
  console.log(join(directory, run("npm", ["pack", stage, "--silent", "--pack-destination", resolve(directory)]).trim()));
} finally {
  rmSync(stage, { recursive: true });
}
