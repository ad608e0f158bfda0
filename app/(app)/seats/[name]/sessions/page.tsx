export { SeatSessions as default } from "@/components/sessions/seat-sessions";
