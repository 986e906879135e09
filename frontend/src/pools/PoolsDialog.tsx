import { useState } from "react";
import { Dialog, type DialogProps } from "../ui/Dialog";
import { Tabs } from "../ui/Tabs";
import { PoolsTab } from "./PoolsTab";
import { PricesTab } from "./PricesTab";

/** The dialog that takes the limits of pools and the user's prices, which the session keeps. */
export function PoolsDialog({ onClose }: DialogProps) {
  const [tab, setTab] = useState("Pools");
  return (
    <Dialog title="Pools and prices" shape="sheet" sticky onClose={onClose}>
      <Tabs
        label="Pools and prices"
        tabs={{ Pools: <PoolsTab />, Prices: <PricesTab /> }}
        value={tab}
        onChange={setTab}
      />
    </Dialog>
  );
}
