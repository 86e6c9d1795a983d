import { RateLimiterMemory } from "rate-limiter-flexible";
import { accountsOn } from "@/lib/base/address";
import { appError } from "@/lib/base/errors";
import { processState } from "@/lib/base/process-state";
import { numberSetting } from "@/lib/base/settings";
import { msg } from "@/lib/present/messages";
import type { User } from "./access";

/** Set by our server on every request, over whatever the client sent. */
export const CLIENT_HEADER = "x-askframe-client";
const SIGN_IN_SECONDS = 300;

function limiter(name: string, points: number, duration: number): RateLimiterMemory {
  return processState(`limit-${name}`, () => new RateLimiterMemory({ points, duration }));
}

async function spend(from: RateLimiterMemory, key: string): Promise<void> {
  await from.consume(key).catch(({ msBeforeNext }: { msBeforeNext: number }) => {
    const seconds = Math.ceil(msBeforeNext / 1000);
    throw appError(429, msg("rate-limited", { seconds }), { retryAfter: seconds });
  });
}

export async function limitQuestions(user: User): Promise<void> {
  if (accountsOn()) await spend(limiter("questions", numberSetting("ASKFRAME_QUESTIONS_PER_MINUTE", 60), 60), user.id);
}

function accountLimiter(): RateLimiterMemory {
  return limiter("account", 10, SIGN_IN_SECONDS);
}

/** Guesses at a password that has been replaced no longer lock its account. */
export async function forgetGuesses(account: string): Promise<void> {
  await accountLimiter().delete(account.toLowerCase());
}

/** Counts failed attempts by client and by account. They are paid for up front, so that parallel guesses count too. */
export async function limitGuesses<T>(headers: Headers, account: string, attempt: () => Promise<T>): Promise<T> {
  const budgets = [
    { from: limiter("client", 50, SIGN_IN_SECONDS), key: headers.get(CLIENT_HEADER) ?? "" },
    { from: accountLimiter(), key: account.toLowerCase() },
  ];
  for (const { from, key } of budgets) await spend(from, key);
  const outcome = await attempt();
  for (const { from, key } of budgets) await from.reward(key);
  return outcome;
}
