import { useEvents } from "../api/queries";
import { Badge } from "../ui/Badge";
import { Callout } from "../ui/Callout";
import { clock } from "../ui/format";
import { Muted, Row, Spacer } from "../ui/Layout";
import { Note } from "../ui/Section";

/** What `kubectl describe` would list at its end. */
export function EventsTab({ pod, uid }: { pod: string; uid: string }) {
  const { data: events, error } = useEvents(pod, uid);
  if (!events) return error && <Callout tone="bad">{error.message}</Callout>;
  return (
    <>
      {events.map(({ time, warning, reason, source, message, count }) => (
        <article key={`${time} ${message}`} aria-label={reason}>
          <Row>
            <Badge tone={warning ? "bad" : "neutral"}>{reason}</Badge>
            <Muted>{source}</Muted>
            <Spacer />
            <Note>
              {count > 1 && `${count} times, last at `}
              {clock(time)}
            </Note>
          </Row>
          <p style={{ marginTop: 5, overflowWrap: "anywhere" }}>{message}</p>
        </article>
      ))}
      <Note>
        {events.length === 0 && "There is no event about this pod. "}
        Kubernetes keeps events for an hour, and no kubelet adds its own here.
      </Note>
    </>
  );
}
