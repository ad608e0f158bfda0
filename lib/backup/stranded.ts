import type { Runtime } from "@/lib/core/context";
import { unseal } from "@/lib/core/seal";

const SETTINGS: Record<string, string> = {
  "github.token": "the GitHub token (Settings > GitHub)",
  "github.webhook": "the secret of GitHub's webhook (Settings > GitHub)",
  alerts: "the alerts' webhook (Settings > Alerts)",
  "models.embeddings": "the embeddings endpoint's key (Settings > Models)",
  "models.chat": "the chat endpoint's key (Settings > Models)",
};

/** A setting keeps a credential in a field whose name starts with "sealed". */
function sealedIn(value: unknown): string[] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([name, inner]) =>
    name.startsWith("sealed") && typeof inner === "string" ? [inner] : sealedIn(inner),
  );
}

/** The stored credentials that this home's secret does not open, in words for whoever has to enter them again. */
export async function strandedCredentials({ store: { read: db }, secret }: Runtime): Promise<string[]> {
  const isStranded = (sealed: string | null): boolean => sealed !== null && unseal(secret, sealed) === null;
  const settings = await db.setting.findMany({ orderBy: { key: "asc" } });
  const wakes = await db.seatWake.findMany({
    select: { seatId: true, webhookSecret: true, sealedUrl: true },
  });
  const stranded = wakes.filter(({ webhookSecret, sealedUrl }) =>
    [webhookSecret, sealedUrl].some(isStranded),
  );
  const seats = await db.seat.findMany({
    where: { id: { in: stranded.map(({ seatId }) => seatId) } },
    select: { name: true },
    orderBy: { name: "asc" },
  });
  return [
    ...settings
      .filter(({ value }) => sealedIn(value).some(isStranded))
      .map(({ key }) => SETTINGS[key] ?? `the setting ${key}`),
    ...seats.map(({ name }) => `the wake webhook of ${name} (its seat's page)`),
  ];
}
