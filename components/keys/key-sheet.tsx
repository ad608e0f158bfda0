"use client";

import { Fragment, type ReactNode, useId, useState } from "react";
import { SECTIONS } from "@/components/shell/sections";
import { Dialog } from "@/components/ui/dialog";
import { Kbd } from "@/components/ui/kbd";
import { Switch } from "@/components/ui/switch";
import { singleKeysAreOn, switchSingleKeys } from "./single-keys";
import { useModifier } from "./use-modifier";

/** Keys stand between spaces. A word in lower case joins them. */
function keysByPlace(modifier: string): Record<string, Record<string, string>> {
  return {
    Everywhere: {
      "Command palette": `${modifier} K`,
      "Filter or search this page": "/",
      "This sheet": "?",
      "Close a dialog": "Esc",
    },
    Lists: {
      "Next or previous row": "J or K",
      "Open the row": "Enter",
      "Select the seat": "X",
      "Clear the selection": "Esc",
    },
    "Search page": { "Next or previous result": "↓ or ↑", "Back to the field": "/ or Esc" },
    "Writing mail": { Send: `${modifier} Enter` },
    "Go to": Object.fromEntries(SECTIONS.map(({ label, key }) => [label, `G then ${key.toUpperCase()}`])),
    "Archive transcript": {
      "Find in transcript": "/",
      "Next match": "N",
      "Next prompt": "P",
      "Next error": "E",
      "Next compaction": "C",
      "The previous one": "Shift with the key",
      "Jump to the start": "G then G",
      "Jump to the end and follow": "Shift G",
      "Move along the map": "← or →",
    },
  };
}

function Keys({ keys }: { keys: string }): ReactNode {
  return keys
    .split(" ")
    .map((key, index, all) => (
      <Fragment key={all.slice(0, index + 1).join()}>
        {/^[a-z]/.test(key) ? <span>{key}</span> : <Kbd>{key}</Kbd>}
      </Fragment>
    ));
}

export function KeySheet({ onClose }: { onClose(): void }): ReactNode {
  const id = useId();
  const [on, setOn] = useState(singleKeysAreOn);
  const places = keysByPlace(useModifier());
  return (
    <Dialog
      wide
      title="Keyboard keys"
      description="Letters work wherever you are not typing."
      onClose={onClose}
    >
      <div className="mb-4 flex items-center justify-between gap-4 rounded-lg border bg-canvas px-3 py-2">
        <div>
          <label htmlFor={id} className="font-medium">
            Single-key shortcuts
          </label>
          <p className="text-muted text-xs">
            For this browser. When they are off, the palette and the account menu still open this sheet.
          </p>
        </div>
        <Switch
          id={id}
          checked={on}
          onCheckedChange={(next) => {
            switchSingleKeys(next);
            setOn(next);
          }}
        />
      </div>
      <div className="-mb-4 gap-10 sm:columns-2">
        {Object.entries(places).map(([place, keys]) => (
          <section key={place} className="break-inside-avoid pb-4">
            <h3 className="mb-1 font-medium text-muted text-xs">{place}</h3>
            <dl>
              {Object.entries(keys).map(([action, pressed]) => (
                <div key={action} className="flex min-h-6.5 items-center justify-between gap-3">
                  <dt>{action}</dt>
                  <dd className="flex shrink-0 items-center gap-1 text-muted text-xs">
                    <Keys keys={pressed} />
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
