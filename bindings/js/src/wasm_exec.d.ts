// What Go's wasm_exec.js defines. `make npm` copies that file from the toolchain.

export {};

declare global {
  class Go {
    importObject: WebAssembly.Imports;
    run(instance: WebAssembly.Instance): Promise<void>;
  }
}
