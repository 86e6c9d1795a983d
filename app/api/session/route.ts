import { requireAccountsOn, type Session, signOut } from "@/lib/accounts/sessions";
import { accountsOn } from "@/lib/base/address";
import { route } from "@/lib/http/route";

export const GET = route(({ user }): Session => ({ user, accounts: accountsOn() }));

export const DELETE = route(({ request }) => {
  requireAccountsOn();
  return signOut(request.headers);
});
