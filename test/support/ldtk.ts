// Writes small LDtk projects.

const WALLS = {
  uid: 1,
  identifier: "Walls",
  // Not in the order of their values, which have gaps.
  intGridValues: [
    { value: 7, identifier: "water", groupUid: 4 },
    { value: 1, identifier: "wall", groupUid: 0 },
  ],
  intGridValuesGroups: [{ uid: 4, identifier: "liquids" }],
};

export function intGrid(rows, fields) {
  const grid = { __cWid: rows[0].length, __cHei: rows.length, __gridSize: 16, intGridCsv: rows.flat() };
  return { __identifier: "Walls", __type: "IntGrid", layerDefUid: 1, ...grid, ...fields };
}

export function entityLayer(entityInstances, fields) {
  return { __identifier: "Things", __type: "Entities", __gridSize: 16, entityInstances, ...fields };
}

export function ldtkLevel(identifier, layerInstances, fields) {
  return { identifier, worldX: 0, worldY: 0, pxWid: 32, pxHei: 16, layerInstances, ...fields };
}

export function ldtkProject(levels, fields) {
  return { worldLayout: "Free", defs: { layers: [WALLS], entities: [] }, levels, worlds: [], ...fields };
}
