interface PluginInfo {
  /** Heads a column. */
  short: string;
  about: string;
  /** Score plugins keep one of the series colours everywhere. */
  series?: number;
}

const known: Record<string, PluginInfo> = {
  NodeName: { short: "Name", about: "Keeps a pod that names a node off all others." },
  NodeUnschedulable: { short: "Cordon", about: "Rejects cordoned nodes, unless the pod tolerates that." },
  TaintToleration: {
    short: "Taint",
    series: 0,
    about: "Rejects nodes with an untolerated taint, and scores down those with a PreferNoSchedule one.",
  },
  NodeAffinity: {
    short: "Affinity",
    series: 4,
    about: "Checks the nodeSelector and required node affinity, and scores the preferred terms.",
  },
  NodePorts: { short: "Ports", about: "Rejects nodes where a host port that the pod asks for is taken." },
  NodeResourcesFit: {
    short: "Fit",
    series: 2,
    about: "Rejects nodes without room for the pod's requests, and by default favours emptier ones.",
  },
  NodeResourcesBalancedAllocation: {
    short: "Balance",
    series: 3,
    about: "Favours nodes where the pod evens out the use of CPU and memory.",
  },
  PodTopologySpread: {
    short: "Spread",
    series: 1,
    about: "Enforces spread constraints, and by default spreads a workload's replicas over hosts and zones.",
  },
  InterPodAffinity: { short: "Pods", series: 5, about: "Places a pod near to, or away from, other pods." },
  ImageLocality: { short: "Image", series: 6, about: "Favours nodes that already have the pod's images." },
  VolumeBinding: {
    short: "Volume",
    series: 7,
    about: "Rejects nodes that cannot reach, or be given, the pod's volumes.",
  },
  VolumeRestrictions: { short: "Sharing", about: "Rejects nodes where a volume that cannot be shared is in use." },
  VolumeZone: { short: "Zone", about: "Rejects nodes outside the zone that a volume is labelled with." },
  NodeVolumeLimits: { short: "Attach", about: "Rejects nodes that cannot attach any more volumes of a driver." },
  DynamicResources: { short: "Devices", series: 8, about: "Finds devices for the pod's ResourceClaims." },
  NodeDeclaredFeatures: { short: "Features", about: "Rejects nodes whose kubelet lacks a feature that the pod uses." },
  DefaultPreemption: { short: "Preempt", about: "Evicts lower-priority pods when no node fits." },
  DefaultBinder: { short: "Bind", about: "Writes the chosen node to the API server." },
};

export function pluginInfo(name: string): { short: string; about: string; colour: string } {
  const info = Object.hasOwn(known, name) ? known[name] : undefined;
  const isExtender = name.includes("://");
  return {
    short: info?.short ?? (isExtender ? "Extender" : name),
    about: info ? `${name}: ${info.about}` : isExtender ? `The scheduler extender at ${name}` : name,
    colour: `var(--series-${info?.series ?? 9})`,
  };
}
