export { ConnectionSettings as default } from "@/components/connections/connection-settings";
