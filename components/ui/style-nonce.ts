"use client";

import { setNonce } from "get-nonce";
import { useInsertionEffect } from "react";

/** A dialog locks scrolling with a style element, which the content policy refuses unless it has the page's nonce. */
export function StyleNonce(): null {
  useInsertionEffect(() => setNonce(document.querySelector<HTMLElement>("script[nonce]")?.nonce ?? ""), []);
  return null;
}
