export { ArchiveFrame as default } from "@/components/sessions/archive-frame";
