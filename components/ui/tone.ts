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

/** For bars and marks. The text colours of yellow and orange are too dark to tell apart as areas. */
export const TONE_SOLID: Record<Tone, string> = {
  neutral: "bg-line-strong",
  accent: "bg-accent",
  green: "bg-green",
  yellow: "bg-yellow-solid",
  orange: "bg-orange-solid",
  red: "bg-red",
};
