import type { Agreement } from "../api/types.gen";
import type { Label } from "../ui/Badge";

export const agreementLabels: Record<Agreement, Label> = {
  agrees: { text: "Agrees", tone: "good" },
  similar: { text: "Similar", tone: "warn" },
  differs: { text: "Differs", tone: "bad" },
  unknown: { text: "Unknown", tone: "unknown" },
};
