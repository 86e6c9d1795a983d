import { expect, test } from "vitest";
import * as holdings from "@/app/api/accounts/[id]/holdings/route";
import * as reset from "@/app/api/accounts/[id]/reset/route";
import * as account from "@/app/api/accounts/[id]/route";
import * as readers from "@/app/api/datasets/[id]/readers/route";
import * as dataset from "@/app/api/datasets/[id]/route";
import * as datasets from "@/app/api/datasets/route";
import * as oneInvitation from "@/app/api/invitations/[id]/route";
import * as invitations from "@/app/api/invitations/route";
import * as password from "@/app/api/session/password/route";
import * as session from "@/app/api/session/route";
import * as invitation from "@/app/api/sign-in/invitation/route";
import * as signIn from "@/app/api/sign-in/route";
import * as token from "@/app/api/tokens/[id]/route";
import * as tokens from "@/app/api/tokens/route";
import { createBoard, listBoards } from "@/lib/boards/repository";
import { updateDataset } from "@/lib/datasets/repository";
import { cookieOf, PASSWORD, signUp } from "@/test/accounts";
import { callRoute } from "@/test/call-route";
import { datasetFromText } from "@/test/datasets";
import { firstAdminToken } from "./invitations";
import { limitQuestions } from "./rate-limits";
import { readersOf, setReaders } from "./sharing";

const statusOf = async (handler, options) => (await callRoute(handler, options)).status;
const jsonOf = async (handler, options) => (await callRoute(handler, options)).json();
const signedIn = async (headers) => (await statusOf(session.GET, { headers })) === 200;
const attempt = (email, password) => callRoute(signIn.POST, { body: { email, password } });
const listed = async ({ headers }) => (await jsonOf(datasets.GET, { headers })).datasets.map(({ id }) => id);

const stored = await datasetFromText("before.csv", "shop,qty\nA,1\n");
process.env.ASKFRAME_AUTH = "on";
const admin = await signUp("admin@example.com");

test("the first administrator inherits what was stored, and the link works once", async () => {
  expect(admin.user.admin).toBe(true);
  expect(await listed(admin)).toEqual([stored.id]);
  expect(await firstAdminToken()).toBeUndefined();
  const again = { token: admin.token, email: "late@example.com", password: PASSWORD };
  expect(await statusOf(invitation.PUT, { body: again })).toBe(401);
});

test("a shared dataset can be read but not changed, until it is taken back", async () => {
  const reader = await signUp("reader@example.com");
  const params = { id: stored.id };
  const share = (list) => statusOf(readers.PUT, { params, headers: admin.headers, body: { readers: list } });
  expect(await listed(reader)).toEqual([]);

  await share([reader.user.id]);
  expect(await jsonOf(dataset.GET, { params, headers: reader.headers })).toMatchObject({ owned: false });
  expect(await statusOf(dataset.DELETE, { params, headers: reader.headers })).toBe(403);
  expect(await statusOf(readers.PUT, { params, headers: reader.headers, body: { readers: ["*"] } })).toBe(403);

  await share([]);
  expect(await statusOf(dataset.GET, { params, headers: reader.headers })).toBe(404);
});

test("deleting a dataset ends its sharing", async () => {
  const params = await datasetFromText("passing.csv", "shop,qty\nA,1\n");
  await callRoute(readers.PUT, { params, headers: admin.headers, body: { readers: ["*"] } });
  expect(await readersOf("dataset", params.id)).toEqual(["*"]);
  await callRoute(dataset.DELETE, { params, headers: admin.headers });
  expect(await readersOf("dataset", params.id)).toEqual([]);
});

test("a token works until it is revoked, and only its owner can revoke it", async () => {
  const other = await signUp("other@example.com");
  const made = await jsonOf(tokens.POST, { headers: admin.headers, body: { name: "nightly" } });
  const bearer = { authorization: `Bearer ${made.token}` };
  expect(JSON.stringify(await jsonOf(tokens.GET, { headers: bearer }))).not.toContain(made.token);
  expect(await statusOf(token.DELETE, { params: made, headers: other.headers })).toBe(404);
  expect(await signedIn(bearer)).toBe(true);
  await callRoute(token.DELETE, { params: made, headers: admin.headers });
  expect(await signedIn(bearer)).toBe(false);
});

test("signing out, a new password and a reset link each end the old sessions", async () => {
  const { user, headers } = await signUp("member@example.com");
  await callRoute(session.DELETE, { headers });
  expect(await signedIn(headers)).toBe(false);

  const [laptop, phone] = [await attempt(user.email, PASSWORD), await attempt(user.email, PASSWORD)].map(cookieOf);
  const body = { currentPassword: PASSWORD, newPassword: "another long password" };
  const renewed = cookieOf(await callRoute(password.PUT, { headers: laptop, body }));
  expect([await signedIn(renewed), await signedIn(phone)]).toEqual([true, false]);

  const link = await jsonOf(reset.POST, { params: user, headers: admin.headers });
  await callRoute(invitation.PUT, { body: { token: link.token, password: "a third long password" } });
  expect(await signedIn(renewed)).toBe(false);
  expect((await attempt(user.email, "a third long password")).status).toBe(204);
});

test("a deactivated account is locked out, and an administrator can't deactivate their own", async () => {
  const { user, headers } = await signUp("leaver@example.com");
  const deactivate = (params) => statusOf(account.PATCH, { params, headers: admin.headers, body: { active: false } });
  expect([await deactivate(user), await deactivate(admin.user)]).toEqual([204, 400]);
  expect(await signedIn(headers)).toBe(false);
  expect((await attempt(user.email, PASSWORD)).status).toBe(401);
});

test("guessing a password is cut off after ten tries", async () => {
  const { user } = await signUp("target@example.com");
  const replies = await Promise.all(Array.from({ length: 12 }, () => attempt(user.email, "wrong")));
  expect(replies.map((reply) => reply.status).sort()).toEqual([...Array(10).fill(401), 429, 429]);
  expect(Number((await attempt(user.email, PASSWORD)).headers.get("retry-after"))).toBeGreaterThan(0);
});

const change = (params, body) => statusOf(account.PATCH, { params, headers: admin.headers, body });
const accept = ({ token }) => callRoute(invitation.PUT, { body: { token, password: "a fresh long password" } });

test("a reset link ends a lockout, and the account's API tokens", async () => {
  const { user, headers } = await signUp("locked@example.com");
  const made = await jsonOf(tokens.POST, { headers, body: { name: "nightly" } });
  await Promise.all(Array.from({ length: 11 }, () => attempt(user.email, "wrong")));
  const reply = await accept(await jsonOf(reset.POST, { params: user, headers: admin.headers }));
  expect(await signedIn(cookieOf(reply))).toBe(true);
  expect((await attempt(user.email, "a fresh long password")).status).toBe(204);
  expect(await signedIn({ authorization: `Bearer ${made.token}` })).toBe(false);
});

test("an invitation is listed without its token, until it is withdrawn", async () => {
  const { headers } = admin;
  const link = await jsonOf(invitations.POST, { headers, body: { email: "new@example.com" } });
  const open = (await jsonOf(invitations.GET, { headers })).invitations;
  expect(open).toMatchObject([{ email: "new@example.com", by: admin.user.name, reset: false }]);
  expect(JSON.stringify(open)).not.toContain(link.token);
  await callRoute(oneInvitation.DELETE, { params: open[0], headers });
  expect((await accept(link)).status).toBe(401);
});

test.each(["admin", "active"])("links end when their maker is no longer %s, and others' links do not", async (what) => {
  const { user, headers } = await signUp(`deputy-${what}@example.com`);
  await change(user, { admin: true });
  const links = [
    await jsonOf(invitations.POST, { headers, body: { email: "friend@example.com", admin: true } }),
    await jsonOf(reset.POST, { headers, params: admin.user }),
    await jsonOf(invitations.POST, { headers: admin.headers, body: { email: `hire-${what}@example.com` } }),
  ];
  await change(user, { [what]: false });
  expect((await Promise.all(links.map(accept))).map(({ status }) => status)).toEqual([401, 401, 204]);
});

test("what a deactivated account owns goes to a colleague, with its readers", async () => {
  const [{ user }, heir] = [await signUp("gone@example.com"), await signUp("heir@example.com")];
  const { id } = await updateDataset((await datasetFromText("left.csv", "shop,qty\nA,1\n")).id, () => ({
    ownerId: user.id,
  }));
  await setReaders("dataset", id, ["*"]);
  const board = await createBoard(user, "Review");
  const request = { params: user, headers: admin.headers, body: { ownerId: heir.user.id } };
  expect(await statusOf(holdings.PATCH, request)).toBe(409);

  await change(user, { active: false });
  expect(await statusOf(holdings.PATCH, request)).toBe(204);
  expect(await jsonOf(readers.GET, { params: { id }, headers: heir.headers })).toEqual({ readers: ["*"] });
  expect(await listBoards(heir.user)).toMatchObject([{ id: board.id }]);
  expect(await statusOf(dataset.DELETE, { params: { id }, headers: heir.headers })).toBe(204);
});

test("questions are limited for each account apart", async () => {
  for (let asked = 0; asked < 60; asked++) await limitQuestions(admin.user);
  await expect(limitQuestions(admin.user)).rejects.toMatchObject({ status: 429 });
  await expect(limitQuestions({ id: "someone-else" })).resolves.toBeUndefined();
});
