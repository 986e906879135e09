import { Hint } from "../ui/Hint";
import { pluginInfo } from "./catalog";
import styles from "./PluginName.module.css";

export function Swatch({ colour }: { colour: string }) {
  return <span className={styles.swatch} style={{ background: colour }} />;
}

/** A plugin's name in its colour, which says on hover what the plugin does. */
export function PluginName({ name, short = false }: { name: string; short?: boolean }) {
  const info = pluginInfo(name);
  return (
    <Hint text={short ? `${name}\n${info.about}` : info.about}>
      <button type="button" className={styles.plugin} aria-label={name}>
        <Swatch colour={info.colour} />
        <span className={styles.text}>{short ? info.short : name}</span>
      </button>
    </Hint>
  );
}

export function PluginList({ names }: { names: string[] }) {
  return names.map((name) => (
    <span key={name} className={styles.item}>
      <PluginName name={name} />
    </span>
  ));
}
