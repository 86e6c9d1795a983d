import { fileURLToPath } from "node:url";
import { version } from "@/package.json";
import { HELP, readOptions } from "../options";

async function main(): Promise<void> {
  const options = readOptions(process.argv.slice(2));
  if (options.help) return console.log(HELP);
  if (options.version) return console.log(version);

  process.chdir(fileURLToPath(new URL("..", import.meta.url)));
  process.umask(0o077);
  Object.assign(process.env, { NEXT_TELEMETRY_DISABLED: "1", NODE_ENV: options.dev ? "development" : "production" });
  // Loaded late, so that libraries see the environment above.
  const { start } = await import("../start");
  await start(options);
}

main().catch((error: unknown) => {
  console.error(`askframe: ${error instanceof Error ? error.message : error}`);
  process.exit(1);
});
