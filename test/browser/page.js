import * as graze from "/dist/index.js";
import { goldenHash } from "/test/support/golden.js";

function attempt(backend) {
  try {
    return goldenHash(graze, backend);
  } catch (error) {
    return error.code ?? String(error);
  }
}

await fetch("/result", { method: "POST", body: JSON.stringify(["auto", "wasm", "ts"].map(attempt)) });
