import type { Mode } from "../api/types.gen";
import type { Label } from "../ui/Badge";

export const modes: Record<Mode, Label & { about: string }> = {
  frozen: {
    text: "Frozen",
    tone: "accent",
    about: "Exactly as the source was. Pending pods are judged in memory, and nothing changes until you go live.",
  },
  following: {
    text: "Following",
    tone: "accent",
    about: "Schedlab's scheduler places the new pods. No controller runs, since the source's have done that work.",
  },
  live: {
    text: "Live",
    tone: "good",
    about: "The scheduler and the controllers run on this copy, which no longer follows its source.",
  },
};
