import { useFrozen } from "../api/useLiveStatus";
import { useDispatch } from "../shell/workspace";

/** Returns a function that makes a change at once or, in a frozen import, if the person agrees to go live first. */
export function useWhenLive(): (change: () => void) => void {
  const dispatch = useDispatch();
  const frozen = useFrozen();
  return (change) => (frozen ? dispatch({ type: "offerLive", offer: { change } }) : change());
}
