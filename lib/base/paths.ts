import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import envPaths from "env-paths";

export function dataPath(...parts: string[]): string {
  return resolve(process.env.ASKFRAME_DATA_DIR || envPaths("askframe", { suffix: "" }).data, ...parts);
}

/** A folder under the data folder, made if it is missing, for its owner alone. */
export function dataFolder(...parts: string[]): string {
  const path = dataPath(...parts);
  mkdirSync(path, { recursive: true, mode: 0o700 });
  return path;
}

/** Scratch space on the data's own disk, so that a rename publishes a file. It is emptied at start-up. */
export function scratchFolder(): string {
  return dataFolder("tmp");
}

/** A file that ships with Askframe. The command moves to the package's root before it serves. */
export function packagePath(...parts: string[]): string {
  return join(process.cwd(), ...parts);
}
