import { appError } from "@/lib/base/errors";
import { route } from "@/lib/http/route";
import { msg } from "@/lib/present/messages";

const notFound = route(() => {
  throw appError(404, msg("no-such-route"));
});

export { notFound as GET, notFound as POST, notFound as PUT, notFound as PATCH, notFound as DELETE };
