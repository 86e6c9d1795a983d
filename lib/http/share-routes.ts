import { z } from "zod";
import { EVERYONE, type User } from "@/lib/accounts/access";
import { readersOf, type Shareable, setReaders } from "@/lib/accounts/sharing";
import { requireAccount } from "@/lib/accounts/users";
import { route } from "./route";

type ShareRoute = ReturnType<typeof route<{ id: string }>>;
const readersSchema = z.strictObject({ readers: z.array(z.string()).max(1000) });

/** `GET` and `PUT …/:id/readers`, for whoever passes `requireOwner`. */
export function shareRoutes(
  kind: Shareable,
  requireOwner: (user: User, id: string) => Promise<unknown>,
): { GET: ShareRoute; PUT: ShareRoute } {
  return {
    GET: route(async ({ user, params }) => {
      await requireOwner(user, params.id);
      return { readers: await readersOf(kind, params.id) };
    }),
    PUT: route(async ({ user, params, body }) => {
      await requireOwner(user, params.id);
      const { readers } = await body(readersSchema);
      for (const id of readers) if (id !== EVERYONE) await requireAccount({ id });
      await setReaders(kind, params.id, readers);
      return { readers };
    }),
  };
}
