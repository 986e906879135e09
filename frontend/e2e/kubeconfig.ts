import { readFileSync } from "node:fs";
import { parse } from "yaml";

/** The address in a sandbox's kubeconfig, with the TLS options that get in there. */
export function credentialsOf(kubeconfig: string) {
  const { clusters, users } = parse(readFileSync(kubeconfig, "utf8"));
  const [{ cluster }, { user }] = [clusters[0], users[0]];
  const [ca, cert, key] = [
    cluster["certificate-authority-data"],
    user["client-certificate-data"],
    user["client-key-data"],
  ].map((data) => Buffer.from(data, "base64"));
  return { server: cluster.server as string, tls: { ca, cert, key } };
}
