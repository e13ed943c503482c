// A Proxy, such as Vue's `ref` makes, does not pass on private fields. So an object that has some keeps a way back
// to itself. That is a function, since a deep proxy would wrap a plain reference in turn.

const SELF: unique symbol = Symbol.for("graze2d.self");

export function rememberSelf(object: object): void {
  Object.defineProperty(object, SELF, { value: () => object, configurable: true });
}

export function unproxied<T extends object>(object: T): T {
  return (object as { [SELF]: () => T })[SELF]();
}
