import { listAccounts } from "@/lib/accounts/users";
import { route } from "@/lib/http/route";

// Any account may list its colleagues, to share with them.
export const GET = route(async ({ user }) => ({
  accounts: (await listAccounts()).filter((account) => account.active || user.admin),
}));
