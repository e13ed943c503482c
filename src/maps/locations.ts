// Where a file lies: at a path or at a URL. The caller's argument decides which, and no name in a file can change it.

export interface Location {
  /** "unknown" is that of a map that was given as text, with no path. */
  readonly kind: "path" | "url" | "unknown";
  /** As `read` and messages get it. */
  readonly text: string;
}

const URL_WITH_HOST = /^[a-z][a-z\d+.-]+:\/\//i;
const URL_IN_ANY_FORM = /^(https?|file|blob|data):/i;
/** The host of a network share, a drive, or a slash. */
const PATH_ROOT = /^([\\/]{2}[^\\/]+[\\/]|([a-z]:)?[\\/])/i;

export function isRooted(path: string): boolean {
  return PATH_ROOT.test(path);
}

/** With forward slashes, and without the steps that cancel out. */
export function normalized(path: string): string {
  const root = PATH_ROOT.exec(path)?.[0] ?? "";
  const steps: string[] = [];
  for (const step of path.slice(root.length).split(/[\\/]/)) {
    if (step === ".." && steps.length > 0 && steps[steps.length - 1] !== "..") steps.pop();
    else if (step !== "." && step !== "") steps.push(step);
  }
  return root.replaceAll("\\", "/") + steps.join("/");
}

/**
 * The location of `path`, which came from `source`. Dropping steps can leave a relative path that starts like a URL or a
 * drive, as "maps/../http://host" does. It then keeps a "./", since a `read` option may pass it to `fetch`.
 */
function pathLocation(path: string, source: string): Location {
  const text = normalized(path);
  const hasNewStart = !isRooted(path) && text.split("/", 1)[0] !== source.split(/[\\/]/, 1)[0];
  // A bare file name such as "World1:Cave.tsj" has no room for a host, and stays as it is.
  const isAmbiguous = URL_IN_ANY_FORM.test(text) || /^( |[a-z]:|[^/:]+:[^/]*\/)/i.test(text);
  return { kind: "path", text: hasNewStart && isAmbiguous ? `./${text}` : text || "." };
}

/** For a string that the caller gave, and never for one from a file. */
export function locationOf(text: string): Location {
  return URL_WITH_HOST.test(text) || URL_IN_ANY_FORM.test(text) ? { kind: "url", text } : pathLocation(text, text);
}

/** Whether it is on this machine. */
export function isLocal({ kind, text }: Location): boolean {
  return kind !== "url" || /^file:/i.test(text);
}

function pathOfFileUrl(url: string): string {
  const { host, pathname } = new URL(url);
  return (host && `//${host}`) + decodeURIComponent(pathname).replace(/^\/(?=[a-z]:)/i, "");
}

/** Of a local file. */
export function pathOf({ kind, text }: Location): string {
  return kind === "url" ? pathOfFileUrl(text) : text;
}

/** The location of a URL that `from` leads to. It has the same scheme, except that http may lead to https. */
export function urlFrom(from: Location, reference: string): Location {
  const base = new URL(from.text);
  const { protocol, href } = new URL(reference, base);
  if (protocol === base.protocol || protocol === base.protocol.replace(/^http:/, "https:")) {
    return { kind: "url", text: href };
  }
  throw new Error(`a file at a URL of ${base.protocol} can't lead to another scheme`);
}

function joinedPath(from: Location, name: string): Location {
  if (isRooted(name)) return pathLocation(name, name);
  if (!URL_WITH_HOST.test(name)) {
    return pathLocation((from.text.slice(0, from.text.lastIndexOf("/") + 1) || "./") + name, from.text);
  }
  if (/^file:/i.test(name)) return pathLocation(pathOfFileUrl(name), "");
  if (from.kind === "unknown") return { kind: "url", text: name };
  throw new Error("a file at a path can't lead to a URL");
}

function joinedUrl(from: Location, name: string): Location {
  if (URL_WITH_HOST.test(name) || name.startsWith("//")) return urlFrom(from, name);
  // An editor writes file names, in which ":", "#", "?" and "%" are plain characters.
  const reference = normalized(name).split("/").map(encodeURIComponent).join("/");
  return urlFrom(from, /^[a-z]:[\\/]/i.test(name) ? `file:///${reference}` : reference);
}

function extensionOf(path: string): string {
  const dot = path.lastIndexOf(".");
  return dot > path.lastIndexOf("/") ? path.slice(dot).toLowerCase() : "";
}

export interface NamingRules {
  /** In lower case, each with its dot. An empty one allows a name with none. */
  readonly extensions: readonly string[];
  readonly allowAbsolute: boolean;
}

/** The file that `name` means in the file at `from`. It throws a plain error with the reason, which quotes no name. */
export function resolveName(name: string, from: Location, { extensions, allowAbsolute }: NamingRules): Location {
  // The parser of URLs skips tabs and line breaks, so they could hide a scheme.
  if (/[^ -~\xA0-\uFFFF]/.test(name)) throw new Error("the name has a control character");
  if (!allowAbsolute && (isRooted(name) || URL_WITH_HOST.test(name))) {
    throw new Error("it is not a relative path, and allowAbsolute is not set");
  }
  let location: Location;
  let path: string;
  try {
    location = from.kind === "url" ? joinedUrl(from, name) : joinedPath(from, name);
    path = location.kind === "url" ? new URL(location.text).pathname : location.text;
  } catch (error) {
    // The engine's own errors quote their input.
    throw (error as Error).name === "Error" ? error : new Error("it makes no valid URL");
  }
  if (extensions.includes(extensionOf(path))) return location;
  throw new Error(`its extension is none of ${extensions.filter(Boolean).join(", ")}`);
}
