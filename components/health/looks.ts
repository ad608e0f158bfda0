import {
  CircleAlert,
  CircleCheck,
  CircleDashed,
  CircleHelp,
  OctagonAlert,
  TriangleAlert,
} from "lucide-react";
import type { StateLook } from "@/components/ui/badge";
import type { Indicator, Level, Recommendation } from "@/lib/health/model";

const LEVELS: Record<Level | "unknown", StateLook> = {
  green: { label: "Green", tone: "green", icon: CircleCheck },
  yellow: { label: "Yellow", tone: "yellow", icon: CircleAlert },
  orange: { label: "Orange", tone: "orange", icon: TriangleAlert },
  red: { label: "Red", tone: "red", icon: OctagonAlert },
  unknown: { label: "Unknown", tone: "neutral", icon: CircleDashed },
};

/** A level that is over is drawn without its colour, so that it cannot be taken for a warning. */
export function levelLook(level: Level | "unknown", past: boolean = false): StateLook {
  const look = LEVELS[level];
  return past && level !== "unknown" ? { ...look, label: `Was ${level}`, tone: "neutral" } : look;
}

export const INDICATOR_LOOKS: Record<Indicator["state"], StateLook> = {
  ok: { label: "OK", tone: "green", icon: CircleCheck },
  triggered: { label: "Triggered", tone: "orange", icon: TriangleAlert },
  unknown: { label: "Unknown", tone: "neutral", icon: CircleHelp },
};

export const RECOMMENDATIONS: Record<Recommendation, string> = {
  continue: "Continue",
  refresh: "Refresh",
  delegate: "Delegate",
  checkpoint: "Checkpoint, stop",
};
