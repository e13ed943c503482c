import { Limit, Status } from "../../assembly/abi";
import { CollisionError } from "../errors";

/** The error for a kernel's failure. `culprit` is the id or index at fault, if the status has one. */
export function errorFor(status: Status, call: string, culprit: number, maxContacts: number): CollisionError {
  const pastLimit = (message: string): CollisionError => new CollisionError("LIMIT_EXCEEDED", `${call}: ${message}`);
  const tooMany = (what: string): CollisionError => pastLimit(`more than ${what}. Are many shapes on one spot?`);
  switch (status) {
    case Status.TooManyContacts:
      return tooMany(`${maxContacts} ${call === "neighbors" ? "pairs" : "contacts"}, the limit set by maxContacts`);
    case Status.TooManyCandidates: {
      const each: number = Limit.CandidatesPerContact;
      return tooMany(`${maxContacts * each} candidate pairs, the limit of ${each} × maxContacts`);
    }
    case Status.TooManyPieces:
      return pastLimit("one body touches more than the limit of 2^18 pieces or tiles");
    case Status.TooManyOccluders:
      return pastLimit("more than the limit of 2^20 edges face the point. Lower the radius or sides, or set a mask");
    case Status.OutOfBounds:
      return pastLimit(`body ${culprit} would end past the limit of 1e9`);
    case Status.NotConvex:
      return new CollisionError("INVALID_SHAPE", `${call}: polygon ${culprit} is not convex`);
    default:
      // The kernels refused a number, and a second look at the user's arrays found none at fault.
      return new CollisionError("INVALID_ARGUMENT", `${call}: the arrays changed during the call`);
  }
}
