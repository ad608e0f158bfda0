import { z } from "zod";
import { isDownload } from "@/lib/core/download";
import { ERROR_CODES } from "@/lib/core/errors";
import { VERSION } from "@/lib/core/version";
import type { Route } from "./route";

type Schema = z.core.JSONSchema.JSONSchema;

const errorSchema = z.object({ error: z.object({ code: z.enum(ERROR_CODES), message: z.string() }) });

const FILE = { content: { "*/*": { schema: { type: "string", format: "binary" } } } };

function jsonSchema(schema: z.ZodType, io: "input" | "output"): Schema {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, { io, unrepresentable: "any" });
  return rest;
}

function json(schema: Schema): object {
  return { content: { "application/json": { schema } } };
}

function without(schema: Schema, fields: string[]): Schema {
  const variants = schema.oneOf ?? schema.anyOf;
  if (variants) return { anyOf: variants.map((variant) => without(variant, fields)) };
  const kept = Object.entries(schema.properties ?? {}).filter(([name]) => !fields.includes(name));
  const required = schema.required?.filter((name) => !fields.includes(name));
  return { ...schema, properties: Object.fromEntries(kept), required };
}

function describeRoute({
  method,
  path,
  operation: { spec },
  status,
  takesFile,
  headers = {},
}: Route): object {
  const inPath = [...path.matchAll(/\{(\w+)\}/g)].map((match) => match[1] ?? "");
  const rest = without(jsonSchema(spec.input, "input"), [
    ...inPath,
    ...Object.values(headers),
    ...(takesFile ? ["file"] : []),
  ]);
  const hasBody = method !== "GET" && method !== "DELETE" && !takesFile;
  const inQuery = hasBody ? [] : Object.entries(rest.properties ?? {});
  return {
    operationId: spec.name,
    summary: spec.summary,
    description: `Open to: ${spec.allow.join(", ")}.`,
    security: spec.allow.includes("anyone") ? [] : [{ token: [] }],
    parameters: [
      ...inPath.map((name) => ({ name, in: "path", required: true, schema: { type: "string" } })),
      ...Object.keys(headers).map((name) => ({ name, in: "header", schema: { type: "string" } })),
      ...inQuery.map(([name, schema]) => ({
        name,
        in: "query",
        required: rest.required?.includes(name),
        schema,
      })),
    ],
    requestBody: takesFile ? FILE : hasBody ? json(rest) : undefined,
    responses: {
      [status ?? 200]: {
        description: "Success",
        ...(isDownload(spec.output) ? FILE : json(jsonSchema(spec.output, "output"))),
      },
      default: { description: "Failure", ...json({ $ref: "#/components/schemas/Error" }) },
    },
  };
}

export function describeApi(routes: readonly Route[], prefix: string): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) {
    const path = prefix + route.path;
    paths[path] = { ...paths[path], [route.method.toLowerCase()]: describeRoute(route) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Watchbill", version: VERSION },
    paths,
    components: {
      schemas: { Error: jsonSchema(errorSchema, "output") },
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
    },
  };
}
