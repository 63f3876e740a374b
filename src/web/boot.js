// Unpacks the WebAssembly module and starts it twice: here for the views, and in a worker for the work.
// The packer puts wasm-bindgen's glue before this, wrapped in the function `glue`.

/** @returns {Promise<WebAssembly.Module>} */
async function compile() {
  const text = atob(document.getElementById("wasm")?.textContent ?? "");
  const packed = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
  const bytes = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(bytes, { headers: { "Content-Type": "application/wasm" } }));
}

const module = await compile();

// On file://, only a classic worker made from a Blob starts in every browser.
const source = `onmessage = (event) => (${glue.toString()})().initSync({ module: event.data });`;
const workerUrl = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));

/** @returns {Worker} */
function spawnWorker() {
  const worker = new Worker(workerUrl);
  worker.postMessage(module);
  return worker;
}

Object.assign(window, { spawnWorker });
await glue()({ module_or_path: module });
