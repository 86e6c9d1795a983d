import { LOCAL_USER, type User } from "./access";

/** Who sent a request, if anyone we know. */
export async function identify(_headers: Headers): Promise<User | undefined> {
  return LOCAL_USER;
}
