import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Ago } from "@/components/ui/time";
import { formatBytes } from "@/lib/core/text";
import type { SizeView } from "@/lib/operations/views";

export function StoreSize({
  size: { parts, measuredAt },
  location,
}: {
  size: SizeView;
  location: string;
}): ReactNode {
  const total = parts?.reduce((sum, { bytes }) => sum + bytes, 0) || 1;
  const measured = measuredAt && (
    <span className="text-muted text-xs">
      Measured <Ago at={measuredAt} />
    </span>
  );
  return (
    <Card
      title="What takes up the store"
      description={<span className="wrap-anywhere">{location}</span>}
      actions={measured}
    >
      {parts ? (
        <ul className="grid gap-2.5">
          {parts.map(({ name, bytes }) => (
            <li
              key={name}
              className="grid grid-cols-[1fr_4rem] items-center gap-x-4 gap-y-1 sm:grid-cols-[14rem_1fr_4rem]"
            >
              <span>{name}</span>
              <span
                aria-hidden
                className="h-1.5 overflow-hidden rounded-full bg-line max-sm:order-last max-sm:col-span-2"
              >
                <span
                  className="block h-full rounded-full bg-accent"
                  style={{ width: `${(100 * bytes) / total}%` }}
                />
              </span>
              <span className="whitespace-nowrap text-right tabular-nums">{formatBytes(bytes)}</span>
            </li>
          ))}
        </ul>
      ) : (
        <p role="status" className="text-muted">
          Not measured yet. A large store takes a while.
        </p>
      )}
    </Card>
  );
}
