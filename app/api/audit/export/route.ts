import { auditSearchSchema } from "@/lib/audit/search";
import { exportAudit } from "@/lib/export/audit-log";
import { route } from "@/lib/http/route";

export const GET = route(({ user, query }) => exportAudit(user, query(auditSearchSchema)));
