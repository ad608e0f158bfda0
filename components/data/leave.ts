let leaving = false;

/** Once only: each query that is refused meanwhile would otherwise start the navigation afresh. */
export function leaveForSignIn(): void {
  if (!leaving) location.assign("/sign-in");
  leaving = true;
}
