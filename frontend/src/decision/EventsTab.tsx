import { useEvents } from "../api/queries";
import { Callout } from "../ui/Callout";
import { Note } from "../ui/Section";
import { Events } from "./Events";

/** What `kubectl describe` would list at its end. */
export function EventsTab({ pod, uid }: { pod: string; uid: string }) {
  const { data: events, error } = useEvents(pod, uid);
  if (!events) return error && <Callout tone="bad">{error.message}</Callout>;
  return (
    <>
      <Events events={events} />
      <Note>
        {events.length === 0 && "There is no event about this pod. "}
        Kubernetes keeps events for an hour, and no kubelet adds its own here.
      </Note>
    </>
  );
}
