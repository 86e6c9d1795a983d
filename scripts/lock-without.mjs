const KINDS = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"];

/** Where Node finds the package `name` from the one at `path`: in the nearest node_modules that has it. */
function find(packages, path, name) {
  const own = `${path && `${path}/`}node_modules/${name}`;
  if (own in packages) return own;
  return path ? find(packages, path.slice(0, Math.max(0, path.lastIndexOf("/node_modules/"))), name) : undefined;
}

/** A lock file without the unwanted dev and optional dependencies, or anything that only they need. */
export function lockWithout(lock, isUnwanted) {
  const packages = {};
  function keep(path) {
    if (path === undefined || path in packages) return;
    const entry = structuredClone(lock.packages[path]);
    packages[path] = entry;
    for (const named of [entry.devDependencies, entry.optionalDependencies]) {
      for (const name of Object.keys(named ?? {}).filter(isUnwanted)) delete named[name];
    }
    for (const kind of KINDS) {
      const isNeeded = (name) => kind !== "peerDependencies" || !entry.peerDependenciesMeta?.[name]?.optional;
      for (const name of Object.keys(entry[kind] ?? {}).filter(isNeeded)) keep(find(lock.packages, path, name));
    }
  }
  keep("");
  return { ...lock, packages };
}
