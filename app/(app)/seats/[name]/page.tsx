export { SeatHealth as default } from "@/components/seat/seat-health";
