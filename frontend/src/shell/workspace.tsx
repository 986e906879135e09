import { createContext, type Dispatch, type ReactNode, useContext, useReducer } from "react";
import { type Action, initial, reduce, type Workspace } from "./workspaceState";

const StateContext = createContext<Workspace>(initial);
const DispatchContext = createContext<Dispatch<Action>>(() => {
  throw new Error("no WorkspaceProvider above this component");
});

export function WorkspaceProvider({ children }: { children: ReactNode }) {
  const [state, dispatch] = useReducer(reduce, initial);
  return (
    <DispatchContext value={dispatch}>
      <StateContext value={state}>{children}</StateContext>
    </DispatchContext>
  );
}

export const useWorkspace = () => useContext(StateContext);

export const useDispatch = () => useContext(DispatchContext);
