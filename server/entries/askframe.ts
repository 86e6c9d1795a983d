import { runCommand } from "../command";

runCommand(process.argv.slice(2)).catch((error: unknown) => {
  console.error(`askframe: ${error instanceof Error ? error.message : error}`);
  process.exit(1);
});
