import { count } from "../ui/format";
import { Note } from "../ui/Section";

export function Omitted({ nodes }: { nodes: number }) {
  if (nodes === 0) return null;
  return <Note>This list leaves out {count(nodes, "node")}. Search the cluster for one and click its badge.</Note>;
}
