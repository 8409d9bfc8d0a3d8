import { host } from "./host.js";

const channel = new MessageChannel();

const handle = host({
  async compile(url) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url} answered ${response.status}`);
    // Compiling during the download needs this type, which not every server knows.
    const isTyped = response.headers.get("Content-Type") === "application/wasm";
    return isTyped ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
  },
  post: (report) => postMessage(report),
  afterEvents(resume) {
    channel.port1.onmessage = () => resume();
    channel.port2.postMessage(null);
  },
});

addEventListener("message", (event) => handle(event.data));
