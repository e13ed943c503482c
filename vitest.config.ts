import { defineConfig } from "vitest/config";

// Tests import "graze2d", which resolves to the built package, as it does for users.
export default defineConfig({
  test: { include: ["test/*.test.ts"], setupFiles: ["test/support/setup.ts"], testTimeout: 120_000 },
});
