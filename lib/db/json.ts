import type { Prisma } from "./types";

/** Prisma's input type refuses interfaces and null, though it stores both. */
export function toJson(value: unknown): Prisma.InputJsonValue {
  return value as Prisma.InputJsonValue;
}

/** For columns that only Watchbill writes. */
export function fromJson<T>(value: Prisma.JsonValue): T {
  return value as T;
}
