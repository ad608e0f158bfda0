import { checkGithubAccess } from "@/lib/doctor/github-access";
import { connectGithub, disconnectGithub, getGithub } from "@/lib/github/connection";
import type { Route } from "../route";

export const GITHUB_ROUTES: readonly Route[] = [
  { method: "GET", path: "/github", operation: getGithub },
  { method: "GET", path: "/github/access", operation: checkGithubAccess },
  { method: "PUT", path: "/github", operation: connectGithub },
  { method: "DELETE", path: "/github", operation: disconnectGithub },
];
