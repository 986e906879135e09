import type { Access } from "../api/types.gen";
import { Callout } from "../ui/Callout";
import { Disclosure } from "../ui/Disclosure";
import { count, someOf } from "../ui/format";
import { ClusterRole } from "./ClusterRole";
import { Kinds } from "./Kinds";

export function AccessResult({ access: { version, kinds, onlyNamespace, clusterRole } }: { access: Access }) {
  const readable = kinds.filter(({ state }) => state === "waiting").length;
  const forbidden = kinds.filter(({ state }) => state === "forbidden").map(({ kind }) => kind);
  return (
    <>
      <p>
        <strong>Connected{version && ` to Kubernetes ${version}`}.</strong> This login may read{" "}
        {forbidden.length > 0 ? `${readable} of the` : "all"} {count(readable + forbidden.length, "kind")} that Schedlab
        needs from it.
      </p>
      {(forbidden.length > 0 || onlyNamespace) && (
        <Callout tone="warn">
          <strong>The import will be partial.</strong>
          {onlyNamespace && ` Pods can be listed only in the namespace ${onlyNamespace}, so it keeps to that one.`}
          {forbidden.length > 0 && ` Forbidden: ${someOf(forbidden, forbidden.length, 5)}.`}
        </Callout>
      )}
      <Disclosure title="Access to each kind">
        <Kinds kinds={kinds} waiting="Readable" />
      </Disclosure>
      <ClusterRole yaml={clusterRole} />
    </>
  );
}
