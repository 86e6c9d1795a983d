import { resolve } from "node:path";
import { parseArgs } from "node:util";

export const HELP = `Usage: askframe [options] [FILE...]

Starts Askframe with those files loaded, and prints its address.

Options:
  -p, --port PORT          port to listen on; 0 picks a free one (PORT, 3000)
      --host ADDRESS       address to listen on (ASKFRAME_HOST, 127.0.0.1);
                           any but loopback switches accounts on
      --data-dir FOLDER    where everything is stored (ASKFRAME_DATA_DIR)
      --reset-password EMAIL
                           also print a one-time link that sets this account's password
  -h, --help               show this help
  -v, --version            show the version

With no model set, a built-in planner answers. Connect one under Settings.`;

export type Options = { files: string[]; help: boolean; version: boolean; dev: boolean; resetPassword?: string };

/** Flags that stand for a variable are written to the environment, where routes and child processes read them. */
export function readOptions(args: string[]): Options {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      port: { type: "string", short: "p" },
      host: { type: "string" },
      "data-dir": { type: "string" },
      "reset-password": { type: "string" },
      help: { type: "boolean", short: "h", default: false },
      version: { type: "boolean", short: "v", default: false },
      dev: { type: "boolean", default: false },
    },
  });
  if (values.port) process.env.PORT = values.port;
  if (values.host) process.env.ASKFRAME_HOST = values.host;
  // Paths are made absolute now, since the server then moves to the package's folder.
  const dataDir = values["data-dir"] || process.env.ASKFRAME_DATA_DIR;
  if (dataDir) process.env.ASKFRAME_DATA_DIR = resolve(dataDir);
  const { help, version, dev } = values;
  return {
    files: positionals.map((file) => resolve(file)),
    help,
    version,
    dev,
    resetPassword: values["reset-password"],
  };
}
