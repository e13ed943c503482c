// The little of Node's API that threads and map files need. It is asked for at run time, where no bundler sees an import.

export interface NodeWorker {
  postMessage(message: unknown): void;
  on(event: "message" | "error" | "exit", listener: () => void): void;
  unref(): void;
  terminate(): unknown;
}

export interface FileSystem {
  stat(path: string | URL): Promise<{ size: number; isFile(): boolean }>;
  readFile(path: string | URL): Promise<Uint8Array>;
  realpath(path: string): Promise<string>;
}

export interface Paths {
  readonly sep: string;
  resolve(path: string): string;
  dirname(path: string): string;
  join(...paths: string[]): string;
}

interface NodeModules {
  "node:worker_threads": {
    Worker: new (source: string, options: { eval: true; execArgv: string[] }) => NodeWorker;
    parentPort: MessagePort | null;
  };
  "node:fs/promises": FileSystem;
  "node:path": Paths;
  "node:os": { availableParallelism(): number };
}

/** Undefined in a browser, and in Node before 20.16. */
export function nodeModule<Name extends keyof NodeModules>(name: Name): NodeModules[Name] | undefined {
  const { process } = globalThis as { process?: { getBuiltinModule?(name: Name): NodeModules[Name] } };
  return process?.getBuiltinModule?.(name);
}
