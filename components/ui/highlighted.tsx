"use client";

import { type ReactNode, useEffect, useMemo, useState } from "react";

/** Some grammars take quadratic time over a long line. */
const MAX_LINE_LENGTH = 1000;

let loaded: typeof import("./highlight") | undefined;

/** Plain at first: the grammars are fetched when a page first shows code. */
export function Highlighted({ code, language }: { code: string; language: string | undefined }): ReactNode {
  const [grammars, setGrammars] = useState(loaded);
  useEffect(() => {
    if (!language || grammars) return;
    import("./highlight").then(
      (module) => {
        loaded = module;
        setGrammars(module);
      },
      () => {},
    );
  }, [language, grammars]);
  return useMemo(() => {
    if (!grammars || !language || code.split("\n").some((line) => line.length > MAX_LINE_LENGTH)) return code;
    return grammars.highlight(code, language);
  }, [grammars, code, language]);
}
