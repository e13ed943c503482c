/** The functions that measure each group of operations, by their file in this folder, or in one below it. */
export const ROWS = {
  games: ["hordeWalls", "crowdSeparation", "shotsAmongEnemies"],
  pairs: ["turningPolygons", "uprightPolygons", "circles"],
  batches: ["batches"],
  "against-rapier": ["casts"],
  movement: ["singleEdits", "bulkMovement"],
  "moving-world": ["shooter", "lifts", "platformInCrowd", "characterCrowd"],
  pushing: ["jams", "overlappingRiders"],
  "game-world": ["flock", "disabledBodies"],
  rollback: ["rollbacks", "snapshots"],
  threads: ["millionCircles", "framesOnTwoThreads", "callsOnTwoThreads"],
  "serial-shares": ["sharesOfCalls", "shareOfLargeFrame"],
  levels: ["outlines", "tileMaps"],
  "geometry-swings": ["swings"],
  "geometry-sight": ["sight"],
  "geometry-editing": ["craters", "tracing"],
  maps: ["mapLoads", "mapSizes", "compressionSizes"],
  "cliffs-contacts": ["outlinePairs", "sensors", "resultRows"],
  "cliffs-world": ["emptyTileMaps", "rareLayers", "parkedBodies", "longDiagonals", "highIds"],
  "cliffs-walls": ["tileLevels", "unmetStatics", "sensorLevels"],
  "cliffs-crowds": ["crowdsOfShapes"],
  "cliffs-facade": ["shapesInTurn", "drawnViews", "worldsWithoutMemories"],
  churn: ["churn"],
  memory: ["memory"],
  size: ["size", "startUp"],
};
export type RowGroup = keyof typeof ROWS;
export const ROW_NAMES = Object.keys(ROWS) as RowGroup[];
