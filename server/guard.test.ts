import { afterEach, expect, test, vi } from "vitest";
import { accountsOn } from "@/lib/base/address";
import { foreignRequest } from "./guard";

const verdict = (headers, path = "/api/datasets") => foreignRequest(path, headers)?.detail.code ?? "served";
afterEach(() => vi.unstubAllEnvs());

test.each([
  [{ host: "127.0.0.1:3000" }, "served"],
  [{ host: "localhost:3000", origin: "http://localhost:3000" }, "served"],
  [{ host: "[::1]:3000" }, "served"],
  [{}, "foreign-host"],
  [{ host: "other.example" }, "foreign-host"],
  [{ host: "localhost.other.example:3000" }, "foreign-host"],
  [{ host: "other.example@localhost" }, "foreign-host"],
  [{ host: "localhost:3000", origin: "http://other.example" }, "foreign-origin"],
  [{ host: "localhost:3000", origin: "http://localhost:8080" }, "foreign-origin"],
  [{ host: "localhost:3000", origin: "null" }, "foreign-origin"],
  [{ host: "localhost:3000", "sec-fetch-site": "cross-site" }, "foreign-origin"],
])("on loopback, %j is %s", (headers, expected) => expect(verdict(headers)).toBe(expected));

test("another site may link to a page", () => {
  expect(verdict({ host: "localhost:3000", "sec-fetch-site": "cross-site" }, "/chats/1")).toBe("served");
});

test("a public URL allows its own Host and Origin, also when the proxy rewrites Host", () => {
  vi.stubEnv("ASKFRAME_PUBLIC_URL", "https://bi.example");
  expect(verdict({ host: "bi.example", origin: "https://bi.example" })).toBe("served");
  expect(verdict({ host: "127.0.0.1:3000", origin: "https://bi.example" })).toBe("served");
  expect(verdict({ host: "bi.example", origin: "http://bi.example" })).toBe("foreign-origin");
  expect(verdict({ host: "other.example" })).toBe("foreign-host");
});

test.each([
  [{}, false],
  [{ ASKFRAME_AUTH: "on" }, true],
  [{ ASKFRAME_HOST: "0.0.0.0", ASKFRAME_AUTH: "off" }, true],
  [{ ASKFRAME_PUBLIC_URL: "https://bi.example", ASKFRAME_AUTH: "off" }, true],
])("with %j, accounts on is %s", (env, expected) => {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  expect(accountsOn()).toBe(expected);
});
