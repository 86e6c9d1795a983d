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
  // Listing the files that a serverless host would need takes a quarter of the build.
  outputFileTracingExcludes: { "next-server": ["**/*"] },
  webpack(config, { isServer }) {
    // The cache takes 450 MB, and most builds are a checkout's only one.
    config.cache = false;
    // Below this size, what a page shares with its layout and its error pages is sent with each of them.
    if (!isServer) config.optimization.splitChunks.minSize = 4000;
    return config;
  },
  // A `webpack` setting would otherwise switch off the worker, and stop `npm run dev`.
  experimental: { webpackBuildWorker: true },
  turbopack: {},
};
