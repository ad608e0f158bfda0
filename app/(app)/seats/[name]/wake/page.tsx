export { SeatWake as default } from "@/components/wake/seat-wake";
