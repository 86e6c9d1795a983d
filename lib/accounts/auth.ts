import type { Auth, BetterAuthOptions } from "better-auth";
import { z } from "zod";
import { publicUrl } from "@/lib/base/address";
import { processState } from "@/lib/base/process-state";
import { credentials, sessions, users, verifications } from "@/lib/store/accounts";
import { db } from "@/lib/store/db";
import { readSetting, writeSetting } from "@/lib/store/settings";
import { newSecret } from "./secret-tokens";

const PASSWORD = { min: 10, max: 128 };
export const passwordSchema = z.string().min(PASSWORD.min).max(PASSWORD.max);

async function cookieSecret(): Promise<string> {
  const secret = await readSetting("cookie-secret", z.string().default(newSecret));
  await writeSetting("cookie-secret", secret);
  return secret;
}

async function createAuth(): Promise<Auth> {
  // Loaded on first use, which a laptop without accounts never comes to.
  const { betterAuth } = await import("better-auth/minimal");
  const { drizzleAdapter } = await import("better-auth/adapters/drizzle");
  const schema = { user: users, session: sessions, account: credentials, verification: verifications };
  return betterAuth<BetterAuthOptions>({
    baseURL: publicUrl()?.origin ?? "http://localhost",
    secret: await cookieSecret(),
    database: drizzleAdapter(db(), { provider: "sqlite", schema }),
    emailAndPassword: {
      enabled: true,
      disableSignUp: true,
      minPasswordLength: PASSWORD.min,
      maxPasswordLength: PASSWORD.max,
    },
    // Our routes don't pass on a renewed cookie, so a session has a fixed life.
    session: { expiresIn: 30 * 24 * 3600, disableSessionRefresh: true },
    advanced: { cookiePrefix: "askframe", useSecureCookies: publicUrl()?.protocol === "https:" },
    telemetry: { enabled: false },
    logger: { disabled: true },
  });
}

/** Better Auth keeps passwords and sessions. Its own HTTP routes are not mounted; ours call it. */
export function auth(): Promise<Auth> {
  return processState("auth", createAuth);
}
