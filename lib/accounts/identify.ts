import { accountsOn } from "@/lib/base/address";
import { LOCAL_USER, type User } from "./access";
import { ownerOfToken } from "./api-tokens";
import { auth } from "./auth";
import { findAccount } from "./users";

async function userIdOf(headers: Headers): Promise<string | undefined> {
  const token = headers.get("authorization")?.match(/^Bearer +(\S+)$/i)?.[1];
  if (token) return ownerOfToken(token);
  return (await (await auth()).api.getSession({ headers }))?.user.id;
}

/** Who sent a request, if anyone we know. */
export async function identify(headers: Headers): Promise<User | undefined> {
  if (!accountsOn()) return LOCAL_USER;
  const id = await userIdOf(headers);
  const account = id === undefined ? undefined : await findAccount({ id });
  return account?.active ? account : undefined;
}
