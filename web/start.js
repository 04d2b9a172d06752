// Checks the browser, downloads the program, and starts it.

import { acceptDrops } from "./files.js";
import { claimGameKeys } from "./keys.js";
import { listenToPage, showCrash } from "./page.js";
import { claimOwnCopy } from "./store.js";
import init from "./wallslide.js";
import { useProgram } from "./workers.js";

const progress = document.getElementById("progress");
const message = document.getElementById("message");

function hasWebGl2() {
  const context = document.createElement("canvas").getContext("webgl2");
  // A page may have only a few.
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

async function download() {
  const response = await fetch(new URL("wallslide_bg.wasm", import.meta.url));
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  // Counted against the size that the build wrote down, since a server gives only the packed size.
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, output) {
      received += chunk.length;
      progress.value = received;
      message.textContent = `Loading… ${Math.floor(100 * progress.position)}%`;
      output.enqueue(chunk);
    },
  });
  // Not every server knows this type, and the compiler insists on it.
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(response.body.pipeThrough(counter), { headers }));
}

async function start() {
  if (!globalThis.WebAssembly) {
    return showFailure("This page needs WebAssembly, which this browser lacks or has turned off.");
  }
  if (!hasWebGl2()) {
    return showFailure(
      "This page needs WebGL2, which this browser lacks or has turned off. " +
        "Turn on its graphics acceleration, or try another browser.",
    );
  }
  let program;
  try {
    program = await download();
  } catch (error) {
    if (error instanceof WebAssembly.CompileError) {
      return showFailure("The program arrived damaged, or this browser is too old to run it.", error.message);
    }
    return showFailure("The program could not be downloaded. Check the connection, and reload.", error.message);
  }
  message.textContent = "Starting…";
  // winit trusts this size where it exists, but it ignores the pixel ratio of an emulated phone.
  delete ResizeObserverEntry.prototype.devicePixelContentBoxSize;
  useProgram(program);
  listenToPage();
  claimGameKeys();
  acceptDrops();
  await claimOwnCopy();
  await init({ module_or_path: program });
}

start().catch((error) => showCrash(error.message));
