import { Badge, type Tone } from "../ui/Badge";
import { Hint } from "../ui/Hint";
import { pluginInfo } from "./plugins";

/** A plugin's name, which says on hover what the plugin does. With a tone it is a badge. */
export function PluginName({ name, tone }: { name: string; tone?: Tone }) {
  return (
    <Hint text={pluginInfo(name).about}>
      <span>{tone ? <Badge tone={tone}>{name}</Badge> : name}</span>
    </Hint>
  );
}
