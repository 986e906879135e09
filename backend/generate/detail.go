package generate

import (
	"fmt"
	"maps"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// addDetail adds what makes a real pod large, and has no bearing on where it goes.
func addDetail(t *v1.PodTemplateSpec, name string) {
	maps.Copy(t.Labels, map[string]string{
		"app.kubernetes.io/name": name, "app.kubernetes.io/version": "1.0.0", "app.kubernetes.io/managed-by": "Helm", "helm.sh/chart": name + "-1.0.0",
	})
	t.Annotations = map[string]string{"prometheus.io/scrape": "true", "prometheus.io/port": "9090", "prometheus.io/path": "/metrics"}
	t.Spec.Containers = append(t.Spec.Containers, v1.Container{Name: "proxy", Image: "registry.example.com/proxy:1", Args: []string{"proxy", "sidecar", "--log-level=warning"}})
	t.Spec.InitContainers = []v1.Container{{Name: "migrate", Image: t.Spec.Containers[0].Image, Command: []string{"/bin/migrate", "--wait"}}}
	t.Spec.Volumes = []v1.Volume{
		{Name: "config", VolumeSource: v1.VolumeSource{ConfigMap: &v1.ConfigMapVolumeSource{LocalObjectReference: v1.LocalObjectReference{Name: name}}}},
		{Name: "tls", VolumeSource: v1.VolumeSource{Secret: &v1.SecretVolumeSource{SecretName: name + "-tls"}}},
	}
	for i := range t.Spec.Containers {
		c, port := &t.Spec.Containers[i], int32(8080+i)
		probe := &v1.Probe{ProbeHandler: v1.ProbeHandler{HTTPGet: &v1.HTTPGetAction{Path: "/healthz", Port: intstr.FromInt32(port)}}}
		c.Ports, c.ReadinessProbe, c.LivenessProbe = []v1.ContainerPort{{ContainerPort: port}}, probe, probe
		c.VolumeMounts = []v1.VolumeMount{{Name: "config", MountPath: "/etc/" + name}, {Name: "tls", MountPath: "/etc/tls", ReadOnly: true}}
		c.SecurityContext = &v1.SecurityContext{RunAsNonRoot: new(true), ReadOnlyRootFilesystem: new(true), AllowPrivilegeEscalation: new(false)}
		for n, service := range services {
			c.Env = append(c.Env, v1.EnvVar{Name: fmt.Sprintf("UPSTREAM_%d_URL", n), Value: fmt.Sprintf("https://%s.%s.svc.cluster.local:8443", service, name)})
		}
	}
}
