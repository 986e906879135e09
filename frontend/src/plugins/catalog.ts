import { hue, hueIndexOf } from "../ui/hue";

export interface PluginInfo {
  /** Fits a column heading. */
  short: string;
  colour: string;
  about: string;
}

// Every score plugin has a hue of its own, because their bars are stacked. Filters that never score share them.
const known: Record<string, [short: string, hue: number, about: string]> = {
  TaintToleration: [
    "Taint",
    0,
    "Rejects nodes with a taint that the pod does not tolerate, and scores down those tainted PreferNoSchedule.",
  ],
  PodTopologySpread: ["Spread", 1, "Keeps matching pods evenly spread over zones, nodes or any other label."],
  NodeResourcesFit: [
    "Fit",
    2,
    "Rejects nodes without room for the pod's requests, and scores the rest by how full they would be.",
  ],
  NodeResourcesBalancedAllocation: [
    "Balance",
    3,
    "Favours nodes on which the pod leaves CPU and memory about equally requested.",
  ],
  NodeAffinity: [
    "Affinity",
    4,
    "Holds the pod to its nodeSelector and required node affinity, and rewards nodes that match its preferences.",
  ],
  InterPodAffinity: ["Pod affinity", 5, "Draws the pod towards, or keeps it away from, the pods its rules name."],
  ImageLocality: ["Image", 6, "Favours nodes that already hold the pod's container images."],
  VolumeBinding: ["Volume", 7, "Checks that each of the pod's claims has, or can get, a volume the node can reach."],
  DynamicResources: ["Devices", 8, "Finds devices on the node for the pod's ResourceClaims."],
  NodeUnschedulable: ["Cordon", 9, "Rejects cordoned nodes, unless the pod tolerates that."],
  NodeName: ["Name", 6, "Rejects every node but the one in the pod's spec.nodeName."],
  NodePorts: ["Ports", 8, "Rejects nodes on which a host port that the pod wants is taken."],
  VolumeRestrictions: ["Volume use", 3, "Stops two pods from using a volume that allows only one."],
  NodeVolumeLimits: ["Volume limit", 6, "Rejects nodes that cannot attach any more volumes."],
  VolumeZone: ["Volume zone", 9, "Rejects nodes outside the zone that the pod's volumes are labelled with."],
  NodeDeclaredFeatures: ["Features", 3, "Rejects nodes that do not declare a feature which the pod needs."],
  DefaultPreemption: ["Preemption", 4, "When no node fits, looks for pods of lower priority to evict."],
  SchedulingGates: ["Gates", 8, "Keeps a pod out of the queue until its scheduling gates are removed."],
  DefaultBinder: ["Binder", 0, "Tells the API server which node was chosen."],
};

const catalog = new Map(Object.entries(known));

export function pluginInfo(name: string): PluginInfo {
  const [short, index, about] = catalog.get(name) ?? [
    name,
    hueIndexOf(name),
    "A plugin or extender that this scheduler's configuration adds.",
  ];
  return { short, colour: hue(index), about };
}
