import { serveSandbox } from "@/lib/sandbox/serve";

serveSandbox();
