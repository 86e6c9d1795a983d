import { readdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import type { APIRequestContext } from "@playwright/test";
import { createDataset, firstAdminLink } from "./helpers/actions";
import { expect, test } from "./helpers/test";

const SECRET = "Zqxjv";
const METHODS = /\b(GET|POST|PUT|PATCH|DELETE)\b(?= =|,| })/g;

/**
 * What each route answers to a signed-in user who is no administrator and asks about someone else's things.
 * A new route fails the test until it is listed here.
 */
const FOR_ANOTHER_USER = {
  open: ["GET /api/health", "POST /api/sign-in", "POST /api/sign-in/invitation", "PUT /api/sign-in/invitation"],
  // These name nothing of the owner's, and must show nothing of it.
  own: [
    "GET /api/accounts",
    "GET /api/audit",
    "GET /api/audit/export",
    "GET,POST /api/boards",
    "GET /api/chats",
    "GET,POST /api/datasets",
    "GET /api/model",
    "GET,POST /api/tokens",
    "PUT /api/session/password",
    "GET /api/session",
  ],
  signOut: ["DELETE /api/session"],
  administrators: [
    "PATCH /api/accounts/[id]",
    "POST /api/accounts/[id]/reset",
    "GET,PATCH /api/accounts/[id]/holdings",
    "DELETE /api/accounts/[id]/holdings/[item]",
    "GET,POST /api/invitations",
    "DELETE /api/invitations/[id]",
    "PUT /api/model",
    "POST /api/model/test",
    "POST /api/model/list",
    "DELETE /api/model/keys",
    "GET,POST /api/connections",
    "PUT,DELETE /api/connections/[id]",
    "GET /api/connections/[id]/tables",
    "POST /api/connections/[id]/datasets",
    "GET,POST /api/outside-tools",
    "PATCH,DELETE /api/outside-tools/[id]",
    "POST /api/outside-tools/[id]/refresh",
  ],
  // Not found; but found once the dataset and the board are shared.
  readers: [
    "GET /api/datasets/[id]",
    "GET /api/datasets/[id]/meanings",
    "GET /api/datasets/[id]/completions",
    "GET /api/datasets/[id]/suggestions",
    "GET /api/datasets/[id]/tables/[table]",
    "GET /api/datasets/[id]/tools",
    "POST /api/datasets/[id]/tools/[tool]",
    "GET /api/datasets/[id]/values",
    "POST /api/datasets/[id]/outline",
    "GET /api/datasets/[id]/findings",
    "POST /api/datasets/[id]/tables/[table]/cleaning/preview",
    "POST /api/datasets/[id]/tables/[table]/cleaning/spellings",
    "GET /api/datasets/[id]/relations",
    "GET /api/boards/[id]",
    "GET /api/boards/[id]/export",
    "GET /api/boards/[id]/tiles/[tile]",
  ],
  // Not found; and refused once they are shared.
  owners: [
    "PATCH,DELETE /api/datasets/[id]",
    "POST /api/datasets/[id]/tables",
    "PUT,DELETE /api/datasets/[id]/tables/[table]",
    "PUT /api/datasets/[id]/tables/[table]/reading",
    "POST,DELETE /api/datasets/[id]/tables/[table]/stack",
    "POST /api/datasets/[id]/tables/[table]/undo",
    "GET,PUT /api/datasets/[id]/tables/[table]/cleaning",
    "GET /api/datasets/[id]/tables/[table]/rows",
    "POST /api/datasets/[id]/tables/[table]/sheets",
    "POST /api/datasets/[id]/tables/[table]/drafts",
    "PATCH,POST,DELETE /api/datasets/[id]/tables/[table]/drafts/[draft]",
    "PATCH /api/datasets/[id]/meanings",
    "GET,PATCH,DELETE /api/datasets/[id]/saved",
    "GET,PUT /api/datasets/[id]/readers",
    "POST,DELETE /api/datasets/[id]/verified",
    "PATCH,DELETE /api/boards/[id]",
    "GET,PUT /api/boards/[id]/readers",
    "GET /api/boards/[id]/choices",
    "POST /api/boards/[id]/tiles",
    "PATCH,DELETE /api/boards/[id]/tiles/[tile]",
  ],
  // Never found.
  private: [
    "POST /api/ask",
    "POST /api/chat",
    "GET,PATCH,DELETE /api/chats/[id]",
    "GET /api/chats/[id]/requests",
    "GET /api/chats/[id]/export",
    "GET /api/results/[id]",
    "GET /api/results/[id]/rows",
    "POST /api/results/[id]/drills",
    "POST /api/results/[id]/save",
    "GET /api/results/[id]/export",
    "DELETE /api/tokens/[id]",
    "GET,POST,PUT,PATCH,DELETE /api/[...unknown]",
  ],
};

const routesOf = (...kinds: (keyof typeof FOR_ANOTHER_USER)[]) =>
  kinds
    .flatMap((kind) => FOR_ANOTHER_USER[kind])
    .map((line) => line.split(" "))
    .flatMap(([methods, path]) => methods.split(",").map((method) => `${method} ${path}`));

const appFiles = (name: string) =>
  readdirSync("app", { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(name));

const builtRoutes = appFiles("route.ts").flatMap((file) =>
  [...new Set(readFileSync(`app/${file}`, "utf8").match(METHODS))].map((method) => `${method} /${dirname(file)}`),
);

test("every route has a stated rule", () => {
  const stated = routesOf("open", "own", "signOut", "administrators", "readers", "owners", "private");
  expect(builtRoutes.toSorted()).toEqual(stated.toSorted());
});

test("every route, as a stranger, another user and a reader", async ({ playwright, startApp }) => {
  const app = await startApp({ ASKFRAME_AUTH: "on" });
  const [owner, other, stranger] = await Promise.all(
    Array.from({ length: 3 }, () => playwright.request.newContext({ baseURL: app.url, maxRedirects: 0 })),
  );
  const post = async (path: string, data: object) => (await owner.post(path, { data })).json();
  const join = (who: APIRequestContext, token: string, email: string) =>
    who.put("/api/sign-in/invitation", { data: { token, email, password: "a long enough password" } });
  await join(owner, (await firstAdminLink(app)).token, "owner@example.com");
  await join(other, (await post("/api/invitations", { email: "other@example.com" })).token, "other@example.com");

  const datasetId = await createDataset(owner, `${SECRET}.csv`, `shop,qty\n${SECRET},1\nB,2\n`);
  const { chatId, results } = await post("/api/ask", { datasetId, question: `total qty for ${SECRET}` });
  const board = await post("/api/boards", { title: SECRET });
  const tile = await post(`/api/boards/${board.id}/tiles`, { title: SECRET, resultId: results[0].id });
  const token = await post("/api/tokens", { name: SECRET });
  const ids = { datasets: datasetId, chats: chatId, results: results[0].id, boards: board.id, tokens: token.id };
  const parts = { "[tile]": tile.id, "[tool]": "query", "[table]": SECRET };
  const bodies = {
    "/api/ask": { datasetId, chatId, question: "total qty" },
    "/api/chat": { datasetId, chatId, action: { type: "ask", text: "total qty" } },
  };
  const fill = (path: string) => path.replace(/\[.*?\]/g, (part) => parts[part] ?? ids[path.split("/")[2]] ?? "local");

  async function walk(who: APIRequestContext, routes: string[], statuses: number[]) {
    for (const route of routes) {
      const [method, path] = route.split(" ");
      const data = method === "GET" ? undefined : (bodies[path] ?? {});
      const reply = await who.fetch(fill(path), { method, data });
      expect.soft(statuses, route).toContain(reply.status());
      if (!routesOf("readers").includes(route) || reply.status() === 404)
        expect.soft(await reply.text(), route).not.toContain(SECRET);
    }
  }

  await walk(
    stranger,
    builtRoutes.filter((route) => !routesOf("open").includes(route)),
    [401],
  );
  for (const page of appFiles("page.tsx").filter((file) => !file.startsWith("sign-in"))) {
    const path = fill(`/${dirname(page).replace(/^\(.*?\)\/?/, "")}`);
    expect.soft((await stranger.get(path)).headers().location, path).toMatch(/^\/sign-in/);
  }

  await walk(other, routesOf("own"), [200, 400]);
  await walk(other, routesOf("administrators"), [403]);
  await walk(other, routesOf("readers", "owners", "private"), [404]);

  for (const item of [`datasets/${datasetId}`, `boards/${board.id}`])
    await owner.put(`/api/${item}/readers`, { data: { readers: ["*"] } });
  await walk(other, routesOf("readers"), [200, 400]);
  await walk(other, routesOf("owners"), [403]);
  await walk(other, routesOf("private"), [404]);

  await walk(other, routesOf("signOut"), [204]);
  expect((await owner.get(`/api/results/${results[0].id}`)).status()).toBe(200);
});
