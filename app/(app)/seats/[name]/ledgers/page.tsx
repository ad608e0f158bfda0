export { Ledgers as default } from "@/components/recovery/ledgers";
