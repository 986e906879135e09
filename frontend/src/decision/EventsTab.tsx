import { type Selection, useEvents } from "../api/queries";
import { Callout } from "../ui/Callout";
import { Note } from "../ui/Section";
import { Events } from "./Events";

/** What `kubectl describe` would list at its end. */
export function EventsTab(selection: Selection) {
  const { data: events, error } = useEvents(selection);
  if (!events) return error && <Callout tone="bad">{error.message}</Callout>;
  return (
    <>
      <Events events={events} />
      <Note>
        {events.length === 0 && "There is no event about this pod. "}
        {selection.whatif
          ? "A what-if makes none."
          : "Kubernetes keeps events for an hour, and no kubelet adds its own here."}
      </Note>
    </>
  );
}
