import "@fontsource-variable/inter/wght.css";
import "./theme.css";
import { TooltipProvider } from "@radix-ui/react-tooltip";
import { keepPreviousData, QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./shell/App";

// The status poll says when to fetch again. The backend is on this machine, so being offline is no reason to pause.
const client = new QueryClient({
  defaultOptions: {
    queries: { retry: false, refetchOnWindowFocus: false, networkMode: "always", placeholderData: keepPreviousData },
    mutations: { networkMode: "always" },
  },
});

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={client}>
      <TooltipProvider delayDuration={250}>
        <App />
      </TooltipProvider>
    </QueryClientProvider>
  </StrictMode>,
);
