import { defineConfig } from "vitest/config";
import base from "./vitest.config.js";

export default defineConfig({
  ...base,
  test: {
    ...base.test,
    include: ["test/engines/**/*.test.ts"],
    exclude: [],
    globalSetup: ["test/global-setup.ts", "test/engines/global-setup.ts"],
    // The files share the servers, and one of them fills the queues on purpose.
    fileParallelism: false,
  },
});
