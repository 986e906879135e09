import { Bug } from "lucide-react";
import { Component, type ReactNode } from "react";
import { Button } from "../ui/Button";
import { Placeholder } from "../ui/Placeholder";

/** Keeps a rendering bug from blanking the whole window, which has no reload button. */
export class CrashBoundary extends Component<{ children: ReactNode }, { error?: Error }> {
  state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error) {
    return { error };
  }

  render() {
    if (!this.state.error) return this.props.children;
    const retry = <Button onClick={() => this.setState({ error: undefined })}>Try again</Button>;
    return (
      <Placeholder icon={<Bug />} title="Schedlab could not draw this" actions={retry}>
        The cluster is unharmed. {this.state.error.message}
      </Placeholder>
    );
  }
}
