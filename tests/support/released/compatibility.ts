// What a client that was written against a released schema would find broken in today's.

type Schema = ReturnType<typeof JSON.parse>;
/** An input must still take all that it took. An output may gain fields and values, but lose or retype none. */
type Side = "input" | "output";

const UPPER = ["maximum", "exclusiveMaximum", "maxLength", "maxItems"];
const LOWER = ["minimum", "exclusiveMinimum", "minLength", "minItems"];

function variantsOf(schema: Schema): Schema[] {
  const listed = schema.anyOf ?? schema.oneOf;
  if (listed) return listed.flatMap(variantsOf);
  return Array.isArray(schema.type) ? schema.type.map((type: string) => ({ ...schema, type })) : [schema];
}

const valuesOf = (schema: Schema): unknown[] | undefined =>
  "const" in schema ? [schema.const] : schema.enum;

function covers(wide: Schema, narrow: Schema) {
  return !wide.type || wide.type === narrow.type || (wide.type === "number" && narrow.type === "integer");
}

function tighterInput(old: Schema, now: Schema, at: string): string[] {
  const tighter = [
    ...UPPER.filter((bound) => now[bound] < (old[bound] ?? Infinity)),
    ...LOWER.filter((bound) => now[bound] > (old[bound] ?? -Infinity)),
    ...["pattern", "format"].filter((rule) => now[rule] && now[rule] !== old[rule]),
    ...(valuesOf(now) && !valuesOf(old) ? ["enum"] : []),
    ...(now.additionalProperties === false && old.additionalProperties !== false
      ? ["additionalProperties"]
      : []),
  ];
  const required: string[] = (now.required ?? []).filter((name: string) => !old.required?.includes(name));
  return [
    ...tighter.map((rule) => `${at} has a tighter ${rule}`),
    ...required.map((name) => `${at}.${name} is now required`),
  ];
}

function vaguerOutput(old: Schema, now: Schema, at: string): string[] {
  const optional: string[] = (old.required ?? []).filter(
    (name: string) => now.properties?.[name] && !now.required?.includes(name),
  );
  return optional.map((name) => `${at}.${name} may now be absent`);
}

function variantBreaks(old: Schema, now: Schema, side: Side, at: string): string[] {
  if (!(side === "input" ? covers(now, old) : covers(old, now)))
    return [`${at} was ${old.type}, and is ${now.type}`];
  const lost = valuesOf(now) ? (valuesOf(old) ?? []).filter((value) => !valuesOf(now)!.includes(value)) : [];
  const inner = (key: string) =>
    typeof old[key] === "object" && typeof now[key] === "object"
      ? breaksIn(old[key], now[key], side, `${at}[]`)
      : [];
  return [
    ...lost.map((value) => `${at} lost the value ${value}`),
    ...(side === "input" ? tighterInput : vaguerOutput)(old, now, at),
    ...Object.entries(old.properties ?? {}).flatMap(([name, field]) =>
      now.properties?.[name]
        ? breaksIn(field, now.properties[name], side, `${at}.${name}`)
        : [`${at}.${name} is gone`],
    ),
    ...(old.prefixItems ?? []).flatMap((item: Schema, index: number) =>
      breaksIn(item, now.prefixItems?.[index] ?? now.items ?? {}, side, `${at}[${index}]`),
    ),
    ...["items", "additionalProperties", "propertyNames"].flatMap(inner),
  ];
}

export function breaksIn(old: Schema, now: Schema, side: Side, at: string): string[] {
  const [before, after] = [variantsOf(old), variantsOf(now)];
  // An output that is no longer null breaks nobody.
  const kept = side === "output" && before.length > 1 ? before.filter(({ type }) => type !== "null") : before;
  const closest = kept.flatMap((variant) => {
    const alike = after.filter(({ type }) => type === variant.type);
    const tried = (alike.length > 0 ? alike : after).map((other) => variantBreaks(variant, other, side, at));
    return tried.sort((a, b) => a.length - b.length)[0] ?? [];
  });
  const unheardOf =
    side === "output" ? after.filter((variant) => !before.some((known) => covers(known, variant))) : [];
  return closest.length > 0 ? closest : unheardOf.map(({ type }) => `${at} may now be ${type ?? "anything"}`);
}

function parametersOf({ parameters = [] }: Schema): Schema {
  const named = (parameter: Schema) => `${parameter.in}:${parameter.name}`;
  return {
    type: "object",
    properties: Object.fromEntries(
      parameters.map((parameter: Schema) => [named(parameter), parameter.schema]),
    ),
    required: parameters.filter((parameter: Schema) => parameter.required).map(named),
  };
}

function contentBreaks(old: Schema, now: Schema, side: Side, at: string): string[] {
  return Object.entries<Schema>(old?.content ?? {}).flatMap(([type, { schema }]) =>
    now?.content?.[type] ? breaksIn(schema, now.content[type].schema, side, at) : [`${at} is gone`],
  );
}

export function breaksInApi(old: Schema, now: Schema): string[] {
  const routes = Object.entries<Schema>(old.paths).flatMap(([path, methods]) =>
    Object.entries<Schema>(methods).flatMap(([method, before]) => {
      const [after, at] = [now.paths[path]?.[method], `${method.toUpperCase()} ${path}`];
      if (!after) return [`${at} is gone`];
      return [
        ...breaksIn(parametersOf(before), parametersOf(after), "input", `${at} parameters`),
        ...contentBreaks(before.requestBody, after.requestBody, "input", `${at} body`),
        ...Object.entries(before.responses).flatMap(([status, response]) =>
          contentBreaks(response, after.responses[status], "output", `${at} ${status}`),
        ),
      ];
    }),
  );
  const shared = Object.entries(old.components.schemas).flatMap(([name, schema]) =>
    breaksIn(schema, now.components.schemas[name] ?? {}, "output", name),
  );
  return [...routes, ...shared];
}

export function breaksInTools(old: Schema[], now: Schema[]): string[] {
  return old.flatMap(({ name, input, output }) => {
    const tool = now.find((one) => one.name === name);
    if (!tool) return [`${name} is gone`];
    return [
      ...breaksIn(input, tool.input, "input", `${name} input`),
      ...breaksIn(output, tool.output, "output", `${name} output`),
    ];
  });
}
