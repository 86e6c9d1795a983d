// Compiles the entry points that run outside Next.js: the command and its child processes.
import { readdirSync, rmSync } from "node:fs";
import { build } from "esbuild";

const { metafile } = await build({
  entryPoints: readdirSync("server/entries").map((file) => `server/entries/${file}`),
  outdir: "dist",
  bundle: true,
  splitting: true,
  packages: "external",
  platform: "node",
  format: "esm",
  target: "node20",
  metafile: true,
  logLevel: "warning",
});

for (const file of readdirSync("dist")) if (!(`dist/${file}` in metafile.outputs)) rmSync(`dist/${file}`);
