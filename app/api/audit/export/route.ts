import { exportAudit } from "@/lib/audit/export";
import { auditSearchSchema } from "@/lib/audit/search";
import { route } from "@/lib/http/route";

export const GET = route(({ user, query }) => exportAudit(user, query(auditSearchSchema)));
