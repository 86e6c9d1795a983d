import { publicRoute } from "@/lib/http/route";

export const GET = publicRoute(() => ({ status: "ok" }));
