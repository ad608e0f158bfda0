export { ERRANDS } from "@/lib/hooks/client/errands";
