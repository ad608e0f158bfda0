const writers = new WeakMap<object, () => Buffer<ArrayBuffer>>();

/** For a result that has a quicker way to its JSON than `JSON.stringify`. It must not be changed afterwards. */
export function withReadyJson<Value extends object>(value: Value, write: () => Buffer<ArrayBuffer>): Value {
  writers.set(value, write);
  return value;
}

export function readyJsonOf(value: unknown): Buffer<ArrayBuffer> | undefined {
  return writers.get(value as object)?.();
}
