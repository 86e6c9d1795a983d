import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";
import { beforeAll, describe, expect, test } from "vitest";
import { FORMULA_FUNCTIONS } from "@/lib/query/bind/formula-functions";
import { loadSamples } from "@/server/load-files";
import { datasetFromFile } from "./datasets";

// The manual's examples, read from its pages:
// - In a table's column "Ask", each code span is a question. After a → it follows up the one before.
// - A column "Answer" beside it quotes the last answer.
// - <!-- data: X --> names the sample or the file that the questions below it are about.
// - Each `curl localhost:3000/…` is sent to its route.

const filesIn = (folder: string, name: RegExp) =>
  readdirSync(folder, { recursive: true })
    .map((path) => join(folder, path))
    .filter((path) => name.test(path));
const PAGES = ["README.md", "CHANGELOG.md", ...filesIn("docs", /\.md$/)];
const ROUTES = filesIn("app/api", /route\.ts$/).filter((file) => !file.includes("..."));

const within = (node) => [node, ...(node.children ?? []).flatMap(within)];
const textOf = (node) => node.value ?? (node.children ?? []).map(textOf).join("");
const nodesOf = (page: string) =>
  within(fromMarkdown(readFileSync(page), { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] }));
const patternOf = (route: string) =>
  new RegExp(
    `^${dirname(route)
      .slice("app".length)
      .replace(/\[(\w+)\]/g, "(?<$1>[^/]+)")}$`,
  );

async function send(method: string, url: URL, body?: string | Buffer) {
  const route = ROUTES.find((file) => patternOf(file).test(url.pathname));
  const handlers = await import(join(process.cwd(), route));
  const params = Promise.resolve({ ...patternOf(route).exec(url.pathname).groups });
  const reply = await handlers[method](new Request(url, { method, body }), { params });
  const text = await reply.text();
  expect(reply.ok, text).toBe(true);
  return text;
}

function examplesIn(page: string) {
  let data: string;
  return nodesOf(page).flatMap((node) => {
    if (node.type === "html") data = /<!-- data: (\S+) -->/.exec(node.value)?.[1] ?? data;
    if (node.type !== "table") return [];
    const [headings, ...rows] = node.children.map((row) => row.children);
    const [asks, answers] = ["Ask", "Answer"].map((name) => headings.findIndex((cell) => textOf(cell) === name));
    return rows.flatMap((cells) => {
      const chats = [];
      for (const [at, part] of (cells[asks]?.children ?? []).entries()) {
        if (part.type !== "inlineCode") continue;
        if (cells[asks].children[at - 1]?.value.includes("→")) chats.at(-1).push(part.value);
        else chats.push([part.value]);
      }
      return chats.map((questions) => ({ data, questions, quote: answers < 0 ? "" : textOf(cells[answers]) }));
    });
  });
}

const requestsIn = (page: string) =>
  nodesOf(page)
    .filter((node) => node.type === "code")
    .flatMap(({ value }) => value.match(/^curl '?localhost:3000(?:'[^']*'|'|[^\n])*/gm) ?? []);

const imported = new Map();
async function datasetIdOf(data: string) {
  if (!data.includes("/")) return data;
  if (!imported.has(data)) imported.set(data, (await datasetFromFile(data)).id);
  return imported.get(data);
}

beforeAll(() => loadSamples());

describe.each(PAGES)("%s", (page) => {
  test("its links and pictures exist", () => {
    const anchorsOf = (file: string) =>
      nodesOf(file)
        .filter(({ type }) => type === "heading")
        .map((heading) =>
          textOf(heading)
            .toLowerCase()
            .replace(/[^\p{L}\d _-]/gu, "")
            .replaceAll(" ", "-"),
        );
    const broken = nodesOf(page)
      .flatMap(({ url }) => (url && !/^\w+:/.test(url) ? [url] : []))
      .filter((url) => {
        const [path, anchor] = decodeURI(url).split("#");
        const file = path ? join(dirname(page), path) : page;
        return !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));
      });
    expect(broken).toEqual([]);
  });

  for (const { data, questions, quote } of examplesIn(page)) {
    test(questions.join(" → "), async () => {
      const datasetId = await datasetIdOf(data);
      let answer: { chatId: string; status: string; text: string };
      for (const question of questions) {
        const body = JSON.stringify({ datasetId, question, chatId: answer?.chatId });
        answer = JSON.parse(await send("POST", new URL("http://localhost/api/ask"), body));
        expect(answer.status, answer.text).toBe("answered");
      }
      expect(answer.text).toContain(quote);
    });
  }

  for (const request of requestsIn(page)) {
    test(request.split("\n")[0], async () => {
      const words = request.match(/'[^']*'|\S+/g).map((word) => word.replace(/^'|'$/g, ""));
      const option = (name: string) => (words.includes(name) ? words[words.indexOf(name) + 1] : undefined);
      const file = option("--data-binary")?.slice("@".length);
      const body = file ? readFileSync(file) : option("-d");
      const reply = await send(option("-X") ?? (body ? "POST" : "GET"), new URL(`http://${words[1]}`), body);
      expect(JSON.parse(reply)).not.toMatchObject({ status: "declined" });
    });
  }
});

test("the examples are found", () => {
  expect(PAGES.flatMap(examplesIn).length).toBeGreaterThan(50);
  expect(PAGES.flatMap(requestsIn).length).toBeGreaterThan(4);
});

test("the README leads to every page, and every picture is shown", () => {
  const linked = (page: string) => nodesOf(page).map(({ url = "" }) => join(dirname(page), url));
  expect(linked("README.md")).toEqual(expect.arrayContaining(PAGES.slice(1)));
  expect(PAGES.flatMap(linked)).toEqual(expect.arrayContaining(filesIn("docs", /\.png$/)));
});

test("the reference has every route, and no other", () => {
  const named = readFileSync("docs/reference/api.md", "utf8").match(/(?<=[` ])\/api\/[^`?\s]+/g);
  expect(ROUTES.filter((route) => !named.some((path) => patternOf(route).test(path)))).toEqual([]);
  expect(named.filter((path) => !ROUTES.some((route) => patternOf(route).test(path)))).toEqual([]);
});

test("the reference has every function of formulas", () => {
  const words = readFileSync("docs/reference/queries.md", "utf8").match(/\w+/g);
  expect(FORMULA_FUNCTIONS.filter((name) => !words.includes(name))).toEqual([]);
});
