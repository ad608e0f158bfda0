let leaving = false;
let renewing = false;

/** Once only: each query that is refused meanwhile would otherwise start the navigation afresh. */
export function leaveForSignIn(): void {
  if (renewing) return;
  if (!leaving) location.assign("/sign-in");
  leaving = true;
}

/** For work that ends this browser's session, opens another and loads a page. A refusal in between sends nobody away. */
export function whileRenewingSession(renew: () => Promise<void>): Promise<void> {
  renewing = true;
  return renew().catch((error: unknown) => {
    renewing = false;
    throw error;
  });
}
