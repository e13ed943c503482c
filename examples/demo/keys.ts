// The keys that the examples use, by their `code`.

export const SIGNS = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", Space: "Space", KeyB: "B" };

export type Key = keyof typeof SIGNS;

/** What each key does. Four arrows with empty labels are the directions of a compass. */
export type Labels = Partial<Record<Key, string>>;

/** Shortcuts such as Alt+Left belong to the browser. */
export function isShortcut({ altKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
  return altKey || ctrlKey || metaKey;
}
