package importer

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/term"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	authv1 "k8s.io/client-go/pkg/apis/clientauthentication/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd/api"
)

// loginTimeout leaves time to log in through a browser.
const loginTimeout = 5 * time.Minute

// login runs the context's exec plugin, and returns a configuration with its credentials. Client-go's own runner
// can neither be given another PATH, nor be cancelled, nor hand over what the plugin says on stderr.
func login(ctx context.Context, config *rest.Config, host Host) (*rest.Config, error) {
	plugin := config.ExecProvider
	if plugin == nil {
		return config, nil
	}
	ctx, cancel := context.WithTimeout(ctx, loginTimeout)
	defer cancel()
	terminal, _ := host.Stdin.(*os.File)
	interactive := terminal != nil && term.IsTerminal(int(terminal.Fd())) && plugin.InteractiveMode != api.NeverExecInteractiveMode
	if plugin.InteractiveMode == api.AlwaysExecInteractiveMode && !interactive {
		return nil, fmt.Errorf("the login command %s needs a terminal (interactiveMode: Always); run `schedlab import` in one", plugin.Command)
	}
	question, err := execInfo(config, interactive)
	if err != nil {
		return nil, err
	}
	program, environment := findProgram(plugin.Command, host.Desktop)
	if program == "" {
		return nil, fmt.Errorf("the login command %s is not installed, or is on neither Schedlab's PATH nor your shell's%s", plugin.Command, quoted(plugin.InstallHint))
	}
	for _, variable := range plugin.Env {
		environment = append(environment, variable.Name+"="+variable.Value)
	}
	var answer, said bytes.Buffer
	command := exec.CommandContext(ctx, program, plugin.Args...)
	command.Env, command.WaitDelay = append(environment, "KUBERNETES_EXEC_INFO="+string(question)), time.Second
	command.Stdout, command.Stderr = &answer, io.MultiWriter(&said, cmp.Or(host.Stderr, io.Discard))
	if interactive {
		command.Stdin = terminal
	} else if host.Desktop {
		command.SysProcAttr = withoutTerminal()
	}
	if err := command.Run(); command.ProcessState == nil || !command.ProcessState.Success() {
		return nil, fmt.Errorf("the login command %s failed (%w)%s", filepath.Base(program), cmp.Or(context.Cause(ctx), err), quoted(said.String()))
	}
	var credential authv1.ExecCredential
	// What it printed is not repeated, since it may hold a token all the same.
	if json.Unmarshal(answer.Bytes(), &credential) != nil || credential.Status == nil || credential.Status.Token+credential.Status.ClientKeyData == "" {
		return nil, fmt.Errorf("the login command %s printed no ExecCredential%s", filepath.Base(program), quoted(said.String()))
	}
	config = rest.CopyConfig(config)
	config.ExecProvider, config.BearerToken = nil, credential.Status.Token
	if credential.Status.ClientKeyData != "" {
		config.CertData, config.KeyData = []byte(credential.Status.ClientCertificateData), []byte(credential.Status.ClientKeyData)
	}
	return config, nil
}

// execInfo is what a plugin is told. Versions v1 and v1beta1 have the same fields.
func execInfo(config *rest.Config, interactive bool) ([]byte, error) {
	plugin := config.ExecProvider
	info := authv1.ExecCredential{TypeMeta: metav1.TypeMeta{APIVersion: plugin.APIVersion, Kind: "ExecCredential"}, Spec: authv1.ExecCredentialSpec{Interactive: interactive}}
	if plugin.ProvideClusterInfo {
		c, err := rest.ConfigToExecCluster(config)
		if err != nil {
			return nil, err
		}
		info.Spec.Cluster = &authv1.Cluster{
			Server: c.Server, TLSServerName: c.TLSServerName, InsecureSkipTLSVerify: c.InsecureSkipTLSVerify, CertificateAuthorityData: c.CertificateAuthorityData,
			ProxyURL: c.ProxyURL, DisableCompression: c.DisableCompression, Config: runtime.RawExtension{Object: c.Config},
		}
	}
	return json.Marshal(info)
}

// quoted ends an error with the last of what a program said.
func quoted(text string) string {
	const most = 4 << 10
	if text = strings.TrimSpace(text); text == "" {
		return ""
	}
	return ". It says:\n" + strings.ToValidUTF8(text[max(len(text)-most, 0):], "")
}
