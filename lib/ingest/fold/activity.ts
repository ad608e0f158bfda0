import type { TranscriptEvent, TurnEndEvent } from "@/lib/transcripts/events";

export type Activity = "working" | "replied" | "waiting" | "rate-limited" | "idle" | "ended";

/** Tools that only a person can answer. */
const QUESTIONS: ReadonlySet<string> = new Set(["AskUserQuestion", "ExitPlanMode", "request_user_input"]);

const AFTER_TURN: Record<TurnEndEvent["reason"], Activity> = {
  completed: "idle",
  interrupted: "idle",
  error: "idle",
  "rate-limited": "rate-limited",
  "session-ended": "ended",
};

export function nextActivity(activity: Activity, event: TranscriptEvent): Activity {
  switch (event.kind) {
    case "prompt":
      return "working";
    case "reply":
      return event.mayEndTurn ? "replied" : "working";
    case "tool-call":
      return QUESTIONS.has(event.name) ? "waiting" : "working";
    case "tool-result":
      return activity === "waiting" ? "working" : activity;
    case "turn-end":
      return AFTER_TURN[event.reason];
    default:
      return activity;
  }
}
