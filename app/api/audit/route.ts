import { auditSearchSchema, searchAudit } from "@/lib/audit/search";
import { route } from "@/lib/http/route";

const PAGE_ENTRIES = 100;

export const GET = route(({ user, query }) => searchAudit(user, query(auditSearchSchema), PAGE_ENTRIES));
