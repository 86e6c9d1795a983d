import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { launchApp } from "./helpers/app";
import { clientOf } from "./helpers/client";
import { expect, test } from "./helpers/test";

const askframe = (...args: string[]) =>
  spawnSync(process.execPath, ["bin/askframe.cjs", ...args], { encoding: "utf8" });

test("--help and --version print and exit; bad arguments are named", () => {
  expect(askframe("--help")).toMatchObject({ status: 0, stdout: expect.stringContaining("--data-dir") });
  expect(askframe("--version").stdout.trim()).toBe(JSON.parse(readFileSync("package.json", "utf8")).version);
  expect(askframe("--colour")).toMatchObject({ status: 1, stderr: expect.stringContaining("--colour") });
  expect(askframe("missing.csv")).toMatchObject({ status: 1, stderr: expect.stringContaining("missing.csv") });
});

test("a named file is loaded once, however often the server starts; a deleted sample stays deleted", async () => {
  const file = test.info().outputPath("shops.csv");
  writeFileSync(file, "shop,qty\nA,1\nB,2\n");
  for (const start of ["first", "second"]) {
    const app = await launchApp({}, ["--data-dir", test.info().outputPath("data"), file]);
    const client = clientOf(app);
    if (start === "first") await client.json("DELETE", "/api/datasets/sales");
    const { datasets } = await client.get("/api/datasets");
    await app.stop();
    expect(datasets.map(({ tables }) => tables[0].name)).toEqual(["shops", "employees", "staff", "sales"]);
    expect(app.output()).toContain(`${app.url}/?dataset=${datasets[0].id}`);
  }
});

test("a foreign Host or Origin is refused, and failures keep the API's shape", async ({ request, sharedUrl }) => {
  const headers = { host: "other.example" };
  expect(await new Promise((done) => get(sharedUrl, { headers }, (reply) => done(reply.resume().statusCode)))).toBe(
    403,
  );
  for (const [reply, status] of [
    [await request.post("/api/ask", { headers: { origin: "http://other.example" } }), 403],
    [await request.get("/api/nothing"), 404],
    [await request.get("/api/ask"), 405],
    [await request.put("/api/datasets", { data: {} }), 405],
    [await request.get("/api/datasets/%E0%A4%A"), 400],
    [await request.post("/api/ask", { data: Buffer.from("{") }), 400],
    [await request.post("/api/ask", { data: Buffer.alloc(3_000_000, " ") }), 413],
  ] as const) {
    expect(reply.status()).toBe(status);
    expect(reply.headers()["content-type"]).toBe("application/json");
    expect(await reply.json()).toEqual({ error: { code: expect.any(String), message: expect.any(String) } });
  }
});
