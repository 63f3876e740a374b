/** wasm-bindgen's glue, which the packer wraps in this function for `boot.js`. */
declare function glue(): (options: { module_or_path: WebAssembly.Module }) => Promise<unknown>;
