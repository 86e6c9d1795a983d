import { serveSandbox } from "@/lib/tools/sql/sandbox/serve";

serveSandbox();
