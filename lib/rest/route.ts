import type { Operation } from "@/lib/core/operation";

/** The operation's input is the path's `{fields}`, plus the query (GET, DELETE) or the JSON body. */
export interface Route {
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  /** Below /api/v1. */
  path: string;
  operation: Pick<Operation, "spec" | "invoke">;
  status?: number;
  /** In place of the usual limit. */
  maxBodyBytes?: number;
  /** The body is a file, which the input has as `file`, unread. Its other fields come from the query. */
  takesFile?: true;
  /** Input fields taken from request headers, as header name to field name. */
  headers?: Readonly<Record<string, string>>;
}
