/** The functions that measure each group of operations, by their file in this folder, or in cliffs/. */
export const ROWS = {
  games: ["hordeWalls", "crowdSeparation", "shotsAmongEnemies"],
  pairs: ["turningPolygons", "uprightPolygons", "circles"],
  batches: ["batches"],
  "against-rapier": ["casts", "startUp"],
  movement: ["singleEdits", "bulkMovement"],
  "moving-world": ["shooter", "lifts", "platformInCrowd", "characterCrowd"],
  "game-world": ["flock", "disabledBodies"],
  rollback: ["rollbacks", "snapshots"],
  threads: ["millionCircles", "framesOnTwoThreads", "callsOnTwoThreads"],
  "serial-shares": ["sharesOfCalls", "shareOfLargeFrame"],
  levels: ["outlines", "tileMaps"],
  maps: ["mapLoads", "mapSizes", "compressionSizes"],
  "cliffs-contacts": ["outlinePairs", "sensors", "resultRows"],
  "cliffs-world": ["emptyTileMaps", "rareLayers", "parkedBodies", "longDiagonals", "highIds"],
  "cliffs-walls": ["tileLevels", "unmetStatics", "sensorLevels"],
  "cliffs-crowds": ["crowdsOfShapes"],
  "cliffs-facade": ["shapesInTurn", "drawnViews", "worldsWithoutMemories"],
  churn: ["churn"],
  memory: ["memory"],
  size: ["size"],
};
export const ROW_NAMES = Object.keys(ROWS) as (keyof typeof ROWS)[];
