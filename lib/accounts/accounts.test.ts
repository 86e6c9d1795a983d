import { expect, test } from "vitest";
import * as reset from "@/app/api/accounts/[id]/reset/route";
import * as account from "@/app/api/accounts/[id]/route";
import * as readers from "@/app/api/datasets/[id]/readers/route";
import * as dataset from "@/app/api/datasets/[id]/route";
import * as datasets from "@/app/api/datasets/route";
import * as password from "@/app/api/session/password/route";
import * as session from "@/app/api/session/route";
import * as invitation from "@/app/api/sign-in/invitation/route";
import * as signIn from "@/app/api/sign-in/route";
import * as token from "@/app/api/tokens/[id]/route";
import * as tokens from "@/app/api/tokens/route";
import { cookieOf, PASSWORD, signUp } from "@/test/accounts";
import { callRoute } from "@/test/call-route";
import { datasetFromText } from "@/test/datasets";
import { firstAdminToken } from "./invitations";
import { limitQuestions } from "./rate-limits";
import { readersOf } from "./sharing";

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

test("questions are limited for each account apart", async () => {
  for (let asked = 0; asked < 60; asked++) await limitQuestions(admin.user);
  await expect(limitQuestions(admin.user)).rejects.toMatchObject({ status: 429 });
  await expect(limitQuestions({ id: "someone-else" })).resolves.toBeUndefined();
});
