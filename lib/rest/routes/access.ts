import { listAudit } from "@/lib/audit/list";
import { getAuditRetention, setAuditRetention } from "@/lib/audit/retention";
import { acceptInvitation } from "@/lib/auth/join";
import { changePassword, getMe } from "@/lib/auth/me";
import { invitePerson, renewLink } from "@/lib/auth/people/invite";
import { listPeople } from "@/lib/auth/people/list";
import { changeRole, removePerson } from "@/lib/auth/people/manage";
import { completeSetup } from "@/lib/auth/setup";
import { createToken, listTokens, revokeToken } from "@/lib/auth/tokens";
import type { Route } from "../route";

export const ACCESS_ROUTES: readonly Route[] = [
  { method: "POST", path: "/setup", operation: completeSetup, status: 201 },
  { method: "POST", path: "/join", operation: acceptInvitation },
  { method: "GET", path: "/me", operation: getMe },
  { method: "PUT", path: "/me/password", operation: changePassword },
  { method: "GET", path: "/people", operation: listPeople },
  { method: "POST", path: "/people", operation: invitePerson, status: 201 },
  { method: "PATCH", path: "/people/{name}", operation: changeRole },
  { method: "DELETE", path: "/people/{name}", operation: removePerson },
  { method: "POST", path: "/people/{name}/link", operation: renewLink, status: 201 },
  { method: "GET", path: "/tokens", operation: listTokens },
  { method: "POST", path: "/tokens", operation: createToken, status: 201 },
  { method: "DELETE", path: "/tokens/{id}", operation: revokeToken },
  { method: "GET", path: "/audit", operation: listAudit },
  { method: "GET", path: "/audit/retention", operation: getAuditRetention },
  { method: "PUT", path: "/audit/retention", operation: setAuditRetention },
];
