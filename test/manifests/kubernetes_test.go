//go:build manifests

// Package manifests holds the files under deploy/ to the programs that read
// them. It needs larger tools than CI installs; `make test-manifests` runs it.
package manifests

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"slidesolver/test/rig"
)

func TestCompose(t *testing.T) {
	r := rig.ForTest(t)
	services, err := rig.Output(exec.Command("docker-compose", "-f", filepath.Join(r.Root, "deploy", "compose.yaml"), "config", "--services"))
	rig.Must(t, err)
	// nginx and Prometheus find the replicas by these names.
	got, want := slices.Sorted(strings.FieldsSeq(services)), []string{"nginx", "postgres", "prometheus", "replica-1", "replica-2"}
	if !slices.Equal(got, want) {
		t.Errorf("the services are %v, want %v", got, want)
	}
}

func TestKubernetes(t *testing.T) {
	r := rig.ForTest(t)
	cluster := startCluster(t, r)
	kubectl := func(args ...string) string {
		t.Helper()
		text, err := rig.Output(cluster.kubectl(args...))
		rig.Must(t, err)
		return text
	}
	kubectl("create", "namespace", "restricted")
	kubectl("label", "namespace", "restricted", "pod-security.kubernetes.io/warn=restricted")
	kubectl("--namespace=restricted", "--warnings-as-errors", "apply", "--validate=strict", "-k", filepath.Join(r.Root, "deploy", "kubernetes"))

	for _, want := range []struct{ kind, path, value string }{
		{"deployment", `.spec.template.metadata.labels.app\.kubernetes\.io/name`, "slidesolver"},
		{"service", `.spec.selector.app\.kubernetes\.io/name`, "slidesolver"},
		{"poddisruptionbudget", `.spec.selector.matchLabels.app\.kubernetes\.io/name`, "slidesolver"},
		{"horizontalpodautoscaler", ".spec.scaleTargetRef.name", "slidesolver"},
		// An API server drops, without a word, a field whose feature it lacks.
		{"deployment", ".spec.template.spec.containers[0].lifecycle.preStop.sleep.seconds", "5"},
	} {
		if got := kubectl("--namespace=restricted", "get", want.kind, "slidesolver", "-o", "jsonpath={"+want.path+"}"); got != want.value {
			t.Errorf("%s has %s = %q, want %q", want.kind, want.path, got, want.value)
		}
	}

	kubectl("--namespace=restricted", "--warnings-as-errors", "apply", "--validate=strict", "-k", filepath.Join(r.Root, "deploy", "kubernetes-jobs"))
	const variables = "jsonpath={.spec.template.spec.containers[0].env[*].name}"
	if got := kubectl("--namespace=restricted", "get", "deployment", "slidesolver", "-o", variables); !strings.Contains(got, "SLIDESOLVER_DATABASE") || !strings.Contains(got, "SLIDESOLVER_WORKERS") {
		t.Errorf("with jobs, the variables are %s", got)
	}

	_, err := rig.Output(cluster.kubectl("--namespace=restricted", "--warnings-as-errors", "create", "deployment", "lax", "--image=lax"))
	if err == nil || !strings.Contains(err.Error(), "PodSecurity") {
		t.Errorf("a deployment with no security context was not faulted, so the check above shows nothing: %v", err)
	}
}

// cluster is an API server and its etcd on loopback, with no nodes.
type cluster struct{ dir, addr, token string }

func startCluster(t *testing.T, r *rig.Rig) cluster {
	var addrs [3]string
	for i := range addrs {
		addr, err := rig.FreeAddr()
		rig.Must(t, err)
		addrs[i] = addr
	}
	c := cluster{dir: r.Scratch, addr: addrs[0], token: rand.Text()}
	store, peer := "http://"+addrs[1], "http://"+addrs[2]
	_, err := r.Start("etcd", "--listen-client-urls", store, "--advertise-client-urls", store,
		"--listen-peer-urls", peer, "--initial-advertise-peer-urls", peer, "--initial-cluster", "default="+peer)
	rig.Must(t, err)

	key, err := rsa.GenerateKey(rand.Reader, 2048)
	rig.Must(t, err)
	keyFile := c.write(t, "accounts.key", pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)}))
	tokenFile := c.write(t, "tokens.csv", []byte(c.token+",tester,1,system:masters\n"))
	c.write(t, "kubeconfig", nil)
	host, port, err := net.SplitHostPort(c.addr)
	rig.Must(t, err)
	server, err := r.Start("kube-apiserver", "--etcd-servers", store, "--cert-dir", c.dir,
		"--bind-address", host, "--secure-port", port, "--advertise-address", host, "--endpoint-reconciler-type=none",
		"--token-auth-file", tokenFile, "--service-account-issuer", "https://"+c.addr,
		"--service-account-key-file", keyFile, "--service-account-signing-key-file", keyFile)
	rig.Must(t, err)
	rig.Must(t, server.Await(func() error {
		_, err := rig.Output(c.kubectl("get", "--raw", "/readyz"))
		return err
	}))
	return c
}

func (c cluster) write(t *testing.T, name string, content []byte) string {
	path := filepath.Join(c.dir, name)
	rig.Must(t, os.WriteFile(path, content, 0o600))
	return path
}

// kubectl gets an empty configuration, so that it cannot reach a cluster of the user's.
func (c cluster) kubectl(args ...string) *exec.Cmd {
	return exec.Command("kubectl", append([]string{
		"--kubeconfig", filepath.Join(c.dir, "kubeconfig"), "--cache-dir", filepath.Join(c.dir, "kubectl"),
		"--server", "https://" + c.addr, "--token", c.token, "--certificate-authority", filepath.Join(c.dir, "apiserver.crt"),
	}, args...)...)
}
