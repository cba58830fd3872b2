/** Fetches a gzipped WebAssembly module, and compiles it as it comes. `onProgress` is told the bytes so far. */
export async function compile(url: URL, onProgress: (bytes: number) => void = () => {}): Promise<WebAssembly.Module> {
  const response = await fetch(url);
  if (!response.ok || !response.body) {
    throw new Error(`${url} could not be fetched (${response.status})`);
  }
  let bytes = 0;
  const counter = new TransformStream<Uint8Array<ArrayBuffer>, BufferSource>({
    transform(chunk, controller) {
      onProgress((bytes += chunk.length));
      controller.enqueue(chunk);
    },
  });
  const wasm = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(wasm, { headers: { "Content-Type": "application/wasm" } }));
}
