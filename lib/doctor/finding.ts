/** One check's result. Only `failed` makes `doctor` fail. */
export interface Finding {
  check: string;
  state: "ok" | "warning" | "unknown" | "failed";
  detail: string;
  fix: string | null;
}

export function ok(check: string, detail: string): Finding {
  return { check, state: "ok", detail, fix: null };
}

export function failed(check: string, detail: string, fix: string): Finding {
  return { check, state: "failed", detail, fix };
}
