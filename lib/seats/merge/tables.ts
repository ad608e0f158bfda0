/** Every column that holds a seat's id, as `Table.column`, by what a merge does with it. A test compares them with the schema. */

/** The record, which passes to the seat that stays. */
export const HANDED_ON: readonly string[] = [
  "Action.seatId",
  "Action.targetSeatId",
  "Checkpoint.seatId",
  "Commitment.seatId",
  "Delivery.recipientId",
  "Dispatch.seatId",
  "FormerSeatName.seatId",
  "LaneClaim.fromSeatId",
  "LaneClaim.seatId",
  "LaneClaim.toSeatId",
  "Memory.seatId",
  "MergedSeat.seatId",
  "Message.senderId",
  "Message.taskAssigneeId",
  "Recovery.seatId",
  "Session.seatId",
  "Summary.seatId",
  "Token.seatId",
];

/** Settings and current state, of which the seat that stays has its own. */
export const DROPPED: readonly string[] = ["Policy.seatId", "SeatWake.seatId"];

/** Rows that are pruned soon, and harm nothing meanwhile. */
export const LEFT: readonly string[] = ["Change.seatId", "Incident.seatId"];
