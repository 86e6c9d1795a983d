import { useApi } from "@/components/ui/api";
import type { Session } from "@/lib/accounts/sessions";

export function useSession(): Session | undefined {
  return useApi<Session>("/api/session").data;
}
