export type Tone = "neutral" | "accent" | "green" | "yellow" | "orange" | "red";

export const TONE_TEXT: Record<Tone, string> = {
  neutral: "text-muted",
  accent: "text-accent",
  green: "text-green",
  yellow: "text-yellow",
  orange: "text-orange",
  red: "text-red",
};

export const TONE_FILL: Record<Tone, string> = {
  neutral: "bg-subtle",
  accent: "bg-accent-soft",
  green: "bg-green-soft",
  yellow: "bg-yellow-soft",
  orange: "bg-orange-soft",
  red: "bg-red-soft",
};
