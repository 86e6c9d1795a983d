import { resolve } from "node:path";
import { afterAll, afterEach, beforeEach, expect, test, vi } from "vitest";
import * as refresh from "@/app/api/outside-tools/[id]/refresh/route";
import * as oneServer from "@/app/api/outside-tools/[id]/route";
import * as servers from "@/app/api/outside-tools/route";
import { LOCAL_USER } from "@/lib/accounts/access";
import { searchAudit } from "@/lib/audit/search";
import { callRoute } from "@/test/call-route";
import { ask, jsonOf, newChat, partsOf, scriptedModel } from "@/test/chat";
import { datasetFromFile } from "@/test/datasets";
import { MCP_TOKEN, startMcpServer } from "@/test/mcp-server";
import { calls, thenCloses } from "@/test/model-server";

const model = await scriptedModel();
const mcp = await startMcpServer();
const dataset = await datasetFromFile("data/employees.csv");
const RATE = ["Office__get_rate", { currency: "CNY" }];
const MAIL = ["Office__send_mail", { to: "boss@example.com", text: "Hello" }];

const connect = (more = {}) =>
  jsonOf(callRoute(servers.POST, { body: { name: "Office", url: mcp.url, token: MCP_TOKEN, ...more } }));
const listed = async () => (await jsonOf(callRoute(servers.GET))).servers;
const allow = (tool, allowed = true, { id } = server) =>
  jsonOf(callRoute(oneServer.PATCH, { params: { id }, body: { tool, allowed } }));
const decide = ({ eventId }, approved = true) => chat.act({ type: "approve", eventId, approved });

async function asksFor(...list) {
  model.willCall(...list);
  return partsOf(await chat.ask("Please"), "approval");
}

let server: { id: string };
let chat: ReturnType<typeof newChat>;

beforeEach(async () => {
  server = await connect();
  chat = newChat(dataset.id);
  mcp.calls.length = 0;
});
afterEach(async () => {
  vi.unstubAllEnvs();
  for (const { id } of await listed()) await callRoute(oneServer.DELETE, { params: { id } });
});
afterAll(mcp.close);

test("a tool is off until allowed", async () => {
  expect(await asksFor(RATE)).toEqual([]);
  expect(JSON.stringify(model.requests[0].tools)).not.toContain("get_rate");
  await allow("get_rate");
  expect(await asksFor(RATE)).toMatchObject([{ server: "Office", tool: "get_rate", args: RATE[1], state: "waiting" }]);
  expect(JSON.stringify(model.requests.at(-1).tools)).not.toContain("send_mail");
  expect(mcp.calls).toEqual([]);
});

test("an approval is used once, and the reply goes to the model, which may quote it", async () => {
  await allow("get_rate");
  model.reply = thenCloses(calls(RATE), "It is 7.12, not 9.");
  const [approval] = partsOf(await chat.ask("The rate?"), "approval");
  const [first, second] = await Promise.allSettled([decide(approval), decide(approval)]);
  expect(second.reason).toMatchObject({ status: 409, code: "approval-settled" });
  expect(mcp.calls).toEqual([{ name: "get_rate", args: RATE[1] }]);
  expect(partsOf(first.value, "approval")).toMatchObject([{ state: "approved", output: "1 USD = 7.1234 CNY" }]);
  expect(model.told()).toEqual(["1 USD = 7.1234 CNY"]);
  expect(partsOf(first.value, "prose")[0].unsupported).toEqual([{ start: 16, end: 17 }]);
  const { entries } = await searchAudit(LOCAL_USER, { q: "get_rate" }, 3);
  expect(entries.map(({ kind, outcome }) => `${kind} ${outcome}`)).toEqual([
    "outside ok",
    "approval approved",
    "call waiting",
  ]);
});

test("the model goes on only when every call of the step is decided, and a denied one never runs", async () => {
  await Promise.all([allow("get_rate"), allow("send_mail")]);
  const [rate, mail] = await asksFor(RATE, MAIL, ["query", {}]);
  await decide(mail, false);
  expect(model.requests).toHaveLength(1);
  await decide(rate);
  expect(model.told()).toEqual([
    expect.stringContaining("7.1234"),
    expect.stringContaining("denied"),
    expect.any(String),
  ]);
  expect(mcp.calls.map(({ name }) => name)).toEqual(["get_rate"]);
});

test("an approval is void after a new question, in another chat, or once the tool is switched off", async () => {
  await allow("send_mail");
  const [passedOver] = await asksFor(MAIL);
  const [latest] = await asksFor(MAIL);
  expect(model.told()).toEqual([expect.stringContaining("Not run")]);
  await expect(decide(passedOver)).rejects.toMatchObject({ status: 409 });
  const other = await ask(dataset.id, "Mail the boss");
  expect(other).toMatchObject({ status: "clarify", approvals: [{ tool: "send_mail" }] });
  await expect(decide(other.approvals[0])).rejects.toMatchObject({ status: 404 });
  await allow("send_mail", false);
  await expect(decide(latest)).rejects.toMatchObject({ code: "outside-tool-not-allowed" });
  expect(mcp.calls).toEqual([]);
});

test("a placeholder in an outside call is never filled in", async () => {
  await allow("send_mail");
  await chat.act({ type: "run", call: { tool: "find_employees_by_criteria", args: { department: "IT" } } });
  const [approval] = await asksFor([MAIL[0], { to: "a", text: "{{r1.1}}" }]);
  await decide(approval);
  expect(mcp.calls[0].args.text).toBe("{{r1.1}}");
});

test.each([
  ["break", /out of order/],
  ["hang", /did not answer/],
])("a tool that fails (%s) is told to both, and the chat goes on", async (tool, said) => {
  await allow(tool);
  const [approval] = await asksFor([`Office__${tool}`, {}]);
  if (tool === "hang") vi.stubEnv("ASKFRAME_OUTSIDE_SECONDS", "1");
  const answer = await decide(approval);
  expect(partsOf(answer, "approval")[0].output).toMatch(said);
  expect(model.told()[0]).toMatch(said);
  expect(partsOf(answer, "prose")).toMatchObject([{ text: "Done." }]);
});

test("a tool that the server has reworded is off again", async () => {
  await Promise.all([allow("get_rate"), allow("send_mail")]);
  mcp.rateDescription = "Something else entirely.";
  const { tools } = await jsonOf(callRoute(refresh.POST, { params: { id: server.id } }));
  expect(tools.filter(({ allowed }) => allowed).map(({ name }) => name)).toEqual(["send_mail"]);
});

test("SSE works too, and two servers of one name keep their tools apart", async () => {
  await allow("get_rate");
  await allow("get_rate", true, await connect({ url: mcp.sseUrl, transport: "sse" }));
  await chat.ask("Hello");
  const names = model.requests[0].tools.map((tool) => tool.function.name).filter((name) => name.includes("get_rate"));
  expect(new Set(names).size).toBe(2);
  const [approval] = await asksFor([names[1], RATE[1]]);
  expect(partsOf(await decide(approval), "approval")[0].output).toContain("7.1234");
});

test("a server that refuses is not stored, and no token is ever shown", async () => {
  const refused = await connect({ token: "a-wrong-token" }).catch((error) => error);
  expect(refused).toMatchObject({ status: 502, message: expect.stringContaining("403") });
  expect(refused.message).not.toContain("a-wrong-token");
  await expect(connect({ url: "not a url" })).rejects.toMatchObject({ status: 400 });
  expect(await listed()).toHaveLength(1);
  expect(JSON.stringify([server, await listed()])).not.toContain(MCP_TOKEN);
});

const COMMAND = `"${process.execPath}" "${resolve("test/fixtures/mcp-command.mjs")}"`;
const start = (command, variables = "") =>
  jsonOf(callRoute(servers.POST, { body: { name: "Local", transport: "stdio", command, variables } }));

test("a command runs with no shell and none of our keys, and ends after its call", async () => {
  vi.stubEnv("ASKFRAME_OUTSIDE_COMMANDS", "on");
  const local = await start(`${COMMAND} --in='two words' $HOME ; *`, "SHOP_KEY=a-secret=key\r\n\nMODE=a=b");
  await allow("describe", true, local);
  const [approval] = await asksFor(["Local__describe", {}]);
  const { pid, args, env } = JSON.parse(partsOf(await decide(approval), "approval")[0].output);
  expect(args).toEqual(["--in=two words", "$HOME", ";", "*"]);
  expect(env).toMatchObject({ SHOP_KEY: "[hidden]", MODE: "a=b" });
  expect(Object.keys(env).filter((name) => name.startsWith("ASKFRAME"))).toEqual([]);
  expect(JSON.stringify(await listed())).not.toContain("a-secret");
  await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow("ESRCH"), 30_000);
});

test("commands are off by default, and one that can't serve is named and not stored", async () => {
  await expect(start(COMMAND)).rejects.toMatchObject({ status: 403, code: "outside-commands-off" });
  vi.stubEnv("ASKFRAME_OUTSIDE_COMMANDS", "on");
  await expect(start("./no-such-program")).rejects.toMatchObject({ message: expect.stringContaining("did not start") });
  await expect(start(`"${process.execPath}" --version`)).rejects.toMatchObject({ code: "outside-command-failed" });
  await expect(start('node "open')).rejects.toMatchObject({ status: 400 });
  await expect(start(COMMAND, "no name")).rejects.toMatchObject({ status: 400 });
  expect(await listed()).toHaveLength(1);
});

test("an approved call says how it ended, and stays on record when its chat is deleted", async () => {
  for (const tool of ["send_mail", "break", "hang"]) await allow(tool);
  const [mail, broken, hanging] = await asksFor(MAIL, ["Office__break", {}], ["Office__hang", {}]);
  await decide(mail);
  await decide(broken);
  vi.stubEnv("ASKFRAME_OUTSIDE_SECONDS", "1");
  const ends = partsOf(await decide(hanging), "approval").map(({ ended }) => ended);
  expect(ends).toEqual(["ok", "failed", "unanswered"]);

  await chat.delete();
  const { entries } = await searchAudit(LOCAL_USER, { q: chat.id }, 100);
  const kept = entries.filter(({ text }) => text !== null);
  expect(new Set(kept.map(({ kind }) => kind))).toEqual(new Set(["approval", "outside"]));
  expect(kept.map(({ text }) => text)).toContain(JSON.stringify(MAIL[1]));
});
