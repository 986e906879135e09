import "./Welcome.css";

export function Welcome({ onLoadExample }: { onLoadExample: () => void }) {
  return (
    <section className="welcome">
      <img src="icon.svg" alt="" width={52} height={52} />
      <h2>See why every pod lands where it does</h2>
      <p className="muted">
        This is an empty, private cluster with the real Kubernetes scheduler. Apply some Nodes and a workload in the
        editor, then select a pod.
      </p>
      <button type="button" className="control primary" onClick={onLoadExample}>
        Put an example in the editor
      </button>
    </section>
  );
}
