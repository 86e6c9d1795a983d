export { OutsideToolsPage as default } from "@/components/outside-tools/outside-tools-page";
