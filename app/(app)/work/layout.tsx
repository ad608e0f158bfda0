export { WorkFrame as default } from "@/components/work/frame";
