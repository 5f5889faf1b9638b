// Text that has not reached the file yet waits in the browser's storage, where a reload or a restart cannot lose it.

/** `file` names the file; each editor of that file keeps a draft of its own. */
export function drafts(file) {
  const prefix = `euleragent-kit:draft:${file}:`;
  const own = prefix + Math.random().toString(36).slice(2);
  const left = tried(() => Object.keys(localStorage).filter((key) => key.startsWith(prefix))) ?? [];
  return {
    /** Whether the browser took it. */
    keep: (draft) => tried(() => (localStorage.setItem(own, JSON.stringify(draft)), true)) ?? false,
    drop: () => tried(() => localStorage.removeItem(own)),
    /** A draft that an earlier editor left behind, which this one now answers for. */
    inherit() {
      while (left.length) {
        const key = left.pop();
        const draft = JSON.parse(localStorage.getItem(key));
        localStorage.removeItem(key);
        if (draft) return draft;
      }
      return null;
    },
  };
}

// Storage can be full or switched off.
function tried(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}
