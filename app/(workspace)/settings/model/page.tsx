export { ModelSettings as default } from "@/components/model/model-settings";
