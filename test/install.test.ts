import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { lockWithout } from "@/scripts/lock-without.mjs";

test("a lock file loses what only unwanted packages need, and keeps what another requires", () => {
  const packages = {
    "": { dependencies: { app: "1" }, devDependencies: { runner: "1", styles: "1" } },
    "node_modules/app": {
      dependencies: { shared: "2" },
      optionalDependencies: { images: "1", native: "1" },
      peerDependencies: { runner: "1", view: "1" },
      peerDependenciesMeta: { runner: { optional: true } },
    },
    "node_modules/app/node_modules/shared": { dependencies: { linter: "1" } },
    "node_modules/runner": { dependencies: { shared: "1" } },
    ...Object.fromEntries(
      "shared images native view styles linter".split(" ").map((name) => [`node_modules/${name}`, {}]),
    ),
  };
  const kept = lockWithout({ packages }, (name) => ["runner", "images", "linter"].includes(name)).packages;
  expect(
    Object.keys(kept)
      .map((path) => path.replaceAll("node_modules/", ""))
      .sort(),
  ).toEqual(["", "app", "app/shared", "linter", "native", "styles", "view"]);
  expect(kept[""].devDependencies).toEqual({ styles: "1" });
  expect(kept["node_modules/app"].optionalDependencies).toEqual({ native: "1" });
});

test("the lock file lists what the manifest does, and names no registry", () => {
  const [manifest, lock] = ["package.json", "package-lock.json"].map((file) => JSON.parse(readFileSync(file, "utf8")));
  const { dependencies, devDependencies } = lock.packages[""];
  expect([dependencies, devDependencies]).toEqual([manifest.dependencies, manifest.devDependencies]);
  expect(Object.values(lock.packages).filter(({ resolved }) => resolved)).toEqual([]);
});
