import {
  type Aabb,
  Address,
  type BatchRequest,
  type BodyFilter,
  type BodyId,
  type BodyList,
  type BodyPart,
  type BodyRecord,
  type ClosestPoints,
  type ContactTable,
  type CrowdRequest,
  DEBUG,
  type Displaced,
  type EventTable,
  type HitRecord,
  type ImpactRecord,
  type List,
  type Manifold,
  type MovePlan,
  type MoveSettings,
  type MoveTable,
  type NeighborTable,
  type PartContact,
  type PoseTable,
  type Probe,
  type RayHitTable,
  type RayInput,
  type Rings,
  type StartPositions,
  type SweepInput,
  type Velocities,
  type VisibilityInput,
  type VisibilityPolygon,
} from "../../assembly/abi";

/** A struct or an array in a heap. To the facade it is opaque, though it is only an address. */
export type Pointer = object;

export function pointerTo<T extends Pointer>(address: number): T {
  return address as unknown as T;
}

export function addressOf(pointer: Pointer): number {
  return pointer as unknown as number;
}

/** The structs in which kernels take their arguments and leave their results. They lie in the fixed part of memory. */
export class Slots {
  private end: number = Address.Arguments;

  readonly filter: BodyFilter = this.take(offsetof<BodyFilter>());
  readonly ray: RayInput = this.take(offsetof<RayInput>());
  readonly sweep: SweepInput = this.take(offsetof<SweepInput>());
  readonly view: VisibilityInput = this.take(offsetof<VisibilityInput>());
  readonly probe: Probe = this.take(offsetof<Probe>());
  readonly otherProbe: Probe = this.take(offsetof<Probe>());
  readonly bodies: BodyList = this.take(offsetof<BodyList>());
  readonly body: BodyRecord = this.take(offsetof<BodyRecord>());
  readonly poses: PoseTable = this.take(offsetof<PoseTable>());
  readonly moveSettings: MoveSettings = this.take(offsetof<MoveSettings>());
  readonly moves: MoveTable = this.take(offsetof<MoveTable>());
  readonly velocities: Velocities = this.take(offsetof<Velocities>());
  readonly starts: StartPositions = this.take(offsetof<StartPositions>());
  readonly crowd: CrowdRequest = this.take(offsetof<CrowdRequest>());
  readonly request: BatchRequest = this.take(offsetof<BatchRequest>());
  readonly rings: Rings = this.take(offsetof<Rings>());
  readonly partContact: PartContact = this.take(offsetof<PartContact>());

  readonly hit: HitRecord = this.take(offsetof<HitRecord>());
  readonly hits: List<HitRecord> = this.take(offsetof<List<HitRecord>>());
  readonly ids: List<BodyId> = this.take(offsetof<List<BodyId>>());
  readonly parts: List<BodyPart> = this.take(offsetof<List<BodyPart>>());
  readonly neighbors: NeighborTable = this.take(offsetof<NeighborTable>());
  readonly bounds: Aabb = this.take(offsetof<Aabb>());
  readonly partContacts: List<PartContact> = this.take(offsetof<List<PartContact>>());
  readonly rayHits: RayHitTable = this.take(offsetof<RayHitTable>());
  readonly visibility: VisibilityPolygon = this.take(offsetof<VisibilityPolygon>());
  readonly plan: MovePlan = this.take(offsetof<MovePlan>());
  readonly displaced: List<Displaced> = this.take(offsetof<List<Displaced>>());
  readonly mtv: PartContact = this.take(offsetof<PartContact>());
  readonly impact: ImpactRecord = this.take(offsetof<ImpactRecord>());
  readonly impacts: List<ImpactRecord> = this.take(offsetof<List<ImpactRecord>>());
  readonly manifold: Manifold = this.take(offsetof<Manifold>());
  readonly closestPoints: ClosestPoints = this.take(offsetof<ClosestPoints>());
  readonly contacts: ContactTable = this.take(offsetof<ContactTable>());
  readonly events: EventTable = this.take(offsetof<EventTable>());

  private take<T extends Pointer>(bytes: number): T {
    const slot = pointerTo<T>(this.end);
    this.end += (bytes + 7) & ~7;
    if (DEBUG) if (this.end > Address.Discard) throw new Error("The slots have outgrown their room.");
    return slot;
  }
}
