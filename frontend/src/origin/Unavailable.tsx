import { useCommands } from "../shell/useCommands";
import { Button } from "../ui/Button";
import { Callout } from "../ui/Callout";

/** Stands in a frozen import for what needs a running scheduler, such as "metrics". */
export function Unavailable({ what }: { what: string }) {
  const run = useCommands();
  const goLive = (
    <Button look="link" onClick={() => run("live")}>
      Go live…
    </Button>
  );
  return (
    <Callout tone="accent" action={goLive}>
      No scheduler runs while an import is frozen, so there are no {what}.
    </Callout>
  );
}
