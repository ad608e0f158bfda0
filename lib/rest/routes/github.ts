import { checkGithubAccess } from "@/lib/doctor/github-access";
import { connectGithub, disconnectGithub, getGithub } from "@/lib/github/connection";
import { listPosts } from "@/lib/posts/list";
import { approvePost, discardPost, editPost, retryPost } from "@/lib/posts/review";
import { getWriting, setWriting } from "@/lib/posts/writing";
import type { Route } from "../route";

export const GITHUB_ROUTES: readonly Route[] = [
  { method: "GET", path: "/github", operation: getGithub },
  { method: "GET", path: "/github/access", operation: checkGithubAccess },
  { method: "PUT", path: "/github", operation: connectGithub },
  { method: "DELETE", path: "/github", operation: disconnectGithub },
  { method: "GET", path: "/github/writing", operation: getWriting },
  { method: "PUT", path: "/github/writing", operation: setWriting },
  { method: "GET", path: "/seats/{name}/github-posts", operation: listPosts },
  { method: "PATCH", path: "/github/posts/{id}", operation: editPost },
  { method: "POST", path: "/github/posts/{id}/approve", operation: approvePost },
  { method: "POST", path: "/github/posts/{id}/discard", operation: discardPost },
  { method: "POST", path: "/github/posts/{id}/retry", operation: retryPost },
];
