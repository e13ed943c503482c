// Finds the files that a map names. A path here is a file path or a URL.

export function isUrl(path: string): boolean {
  return /^(https?:|file:|blob:|data:|[a-z][a-z\d+.-]+:\/\/)/i.test(path);
}

/** From a root, a drive, a host or a scheme. */
export function isAbsolute(name: string): boolean {
  return /^([\\/]|[a-z][a-z\d+.-]*:)/i.test(name);
}

/** With forward slashes, and without the steps that cancel out. */
export function normalized(path: string): string {
  if (isUrl(path)) return path;
  const [root] = /^([a-z]:)?[\\/]{0,2}/i.exec(path) as RegExpExecArray;
  const steps: string[] = [];
  for (const step of path.slice(root.length).split(/[\\/]/)) {
    if (step === ".." && steps.length > 0 && steps[steps.length - 1] !== "..") steps.pop();
    else if (step !== "." && step !== "") steps.push(step);
  }
  return root.replaceAll("\\", "/") + steps.join("/");
}

/** The path of the file that `name` means in the file at `from`. It throws where a URL can't have relative ones. */
export function resolvePath(from: string, name: string): string {
  if (isUrl(name)) return name;
  // An editor writes file names, in which "#", "?" and "%" are plain characters.
  if (isUrl(from)) return new URL(name.split(/[\\/]/).map(encodeURIComponent).join("/"), from).href;
  return normalized(isAbsolute(name) ? name : from.slice(0, from.lastIndexOf("/") + 1) + name);
}
