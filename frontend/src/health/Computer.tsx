import { useCheckup } from "../api/queries";
import type { Grade } from "../api/types.gen";
import { Badge, type Label } from "../ui/Badge";
import { Callout } from "../ui/Callout";
import { CopyButton } from "../ui/CopyButton";
import { Row, Spacer } from "../ui/Layout";
import { Note } from "../ui/Section";
import { Spinner } from "../ui/Spinner";
import { Table } from "../ui/Table";

const labels: Record<Grade, Label> = {
  ok: { text: "Fine", tone: "good" },
  warning: { text: "Warning", tone: "warn" },
  failed: { text: "Failed", tone: "bad" },
};

/** What `schedlab doctor` prints. */
export function Computer() {
  const { data: checkup, error } = useCheckup();
  if (error) return <Callout tone="bad">{error.message}</Callout>;
  if (!checkup) {
    return (
      <Row>
        <Spinner />
        <Note>Checking this computer, and trying a second sandbox…</Note>
      </Row>
    );
  }
  const { version, kubernetesVersion, platform } = checkup.build;
  return (
    <>
      <Row>
        <strong>
          Schedlab {version} with Kubernetes {kubernetesVersion}, for {platform}
        </strong>
        <Spacer />
        <CopyButton text={JSON.stringify(checkup, null, 2)}>Copy</CopyButton>
      </Row>
      <Table label="Checks" head={["Check", "Result", "Found"]}>
        {checkup.checks.map(({ name, result, detail }) => (
          <tr key={name}>
            <td>{name}</td>
            <td>
              <Badge tone={labels[result].tone}>{labels[result].text}</Badge>
            </td>
            <td>{detail}</td>
          </tr>
        ))}
      </Table>
    </>
  );
}
