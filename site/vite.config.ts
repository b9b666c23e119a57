import { defineConfig } from "vitest/config";
import { singlePage } from "./scripts/single-page.ts";
import { validators } from "./scripts/validators.ts";

export default defineConfig(({ command }) => ({
  plugins: [validators(), singlePage()],
  publicDir: command === "serve" && (process.env.RESULTS ?? "../results"),
  build: {
    modulePreload: false,
    // React's licence asks that its notice travel with it.
    rolldownOptions: { output: { comments: { legal: true } } },
  },
  test: {
    maxWorkers: 1,
    projects: [
      {
        extends: true,
        test: { name: "unit", dir: "tests/unit", setupFiles: "tests/unit/setup.ts" },
      },
      {
        extends: true,
        test: {
          name: "browser",
          dir: "tests/browser",
          globalSetup: "tests/browser/runs.ts",
          testTimeout: 180_000,
          hookTimeout: 600_000,
        },
      },
      {
        extends: true,
        test: { name: "slow", dir: "tests/slow", testTimeout: 180_000, hookTimeout: 1_200_000 },
      },
    ],
  },
}));
