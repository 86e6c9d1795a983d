import { readFileSync } from "node:fs";

const { dependencies } = JSON.parse(readFileSync(new URL("./package.json", import.meta.url), "utf8"));
const RENDERING = ["next", "react", "react-dom"];

/** @type {import("next").NextConfig} */
export default {
  // `dependencies` are loaded by Node, once for all routes; `devDependencies` are bundled into the pages.
  serverExternalPackages: Object.keys(dependencies).filter((name) => !RENDERING.includes(name)),
  // `npm run typecheck` does this, on the whole source.
  typescript: { ignoreBuildErrors: true },
  poweredByHeader: false,
  devIndicators: false,
  agentRules: false,
  allowedDevOrigins: ["127.0.0.1"],
  images: { unoptimized: true },
};
