//go:build linux

package main

import (
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/util/yaml"
	corev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	rbacclient "k8s.io/client-go/kubernetes/typed/rbac/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/client-go/util/cert"
)

// With this variable set, the test binary is the extender.
const asExtender = "CLASSADS_TEST_EXTENDER"

func TestMain(m *testing.M) {
	if os.Getenv(asExtender) != "" {
		main()
	}
	m.Run()
}

// A cluster is etcd, kube-apiserver and kube-scheduler, on 127.0.0.1.
type cluster struct {
	t        *testing.T
	dir      string
	client   corev1.CoreV1Interface
	extender string // the address at which the scheduler expects it
}

func startCluster(t *testing.T) *cluster {
	t.Helper()
	for _, program := range []string{"etcd", "kube-apiserver", "kube-scheduler"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(err)
		}
	}
	addresses := freeAddresses(t, 4)
	c := &cluster{t: t, dir: t.TempDir(), extender: addresses[0]}
	etcd, peer := "http://"+addresses[1], "http://"+addresses[2]
	c.start("etcd", "--data-dir=etcd", "--listen-client-urls="+etcd, "--advertise-client-urls="+etcd,
		"--listen-peer-urls="+peer, "--initial-advertise-peer-urls="+peer, "--initial-cluster=default="+peer)
	c.startAPIServer(addresses[3], etcd)

	sample, err := os.ReadFile("scheduler.yaml")
	check(t, err)
	sample = bytes.Replace(sample, []byte("127.0.0.1:8888"), []byte(c.extender), 1)
	c.write("scheduler.yaml", append(sample, "podMaxBackoffSeconds: 3\n"...))
	c.start("kube-scheduler", "--config=scheduler.yaml", "--secure-port=0")
	return c
}

func (c *cluster) startAPIServer(address, etcd string) {
	certificate, key, err := cert.GenerateSelfSignedCertKey("127.0.0.1", nil, nil)
	check(c.t, err)
	c.write("tls.crt", certificate)
	c.write("tls.key", key)
	var tokens []byte
	for user, group := range map[string]string{"scheduler": "system:masters", "extender": "extenders"} {
		token := rand.Text()
		tokens = fmt.Appendf(tokens, "%s,%s,%[2]s,%s\n", token, user, group)
		check(c.t, clientcmd.WriteToFile(clientcmdapi.Config{
			Clusters:       map[string]*clientcmdapi.Cluster{"test": {Server: "https://" + address, CertificateAuthorityData: certificate}},
			AuthInfos:      map[string]*clientcmdapi.AuthInfo{user: {Token: token}},
			Contexts:       map[string]*clientcmdapi.Context{"test": {Cluster: "test", AuthInfo: user}},
			CurrentContext: "test",
		}, filepath.Join(c.dir, user+".kubeconfig")))
	}
	c.write("tokens.csv", tokens)
	_, port, _ := strings.Cut(address, ":")
	c.start("kube-apiserver", "--etcd-servers="+etcd, "--bind-address=127.0.0.1", "--advertise-address=127.0.0.1",
		"--secure-port="+port, "--tls-cert-file=tls.crt", "--tls-private-key-file=tls.key",
		"--token-auth-file=tokens.csv", "--authorization-mode=RBAC", "--service-cluster-ip-range=10.0.0.0/24",
		"--service-account-issuer=test", "--service-account-key-file=tls.key", "--service-account-signing-key-file=tls.key",
		"--endpoint-reconciler-type=none", "--disable-admission-plugins=ServiceAccount,TaintNodesByCondition")

	api := c.connectAs("scheduler")
	c.client = corev1.NewForConfigOrDie(api)
	c.await("the API server", func() bool {
		_, err := c.client.Namespaces().Get(c.t.Context(), metav1.NamespaceDefault, metav1.GetOptions{})
		return err == nil && c.client.RESTClient().Get().AbsPath("/readyz").Do(c.t.Context()).Error() == nil
	})
	c.grantRole(rbacclient.NewForConfigOrDie(api))
}

func (c *cluster) connectAs(user string) *rest.Config {
	api, err := clientcmd.BuildConfigFromFlags("", filepath.Join(c.dir, user+".kubeconfig"))
	check(c.t, err)
	api.QPS = -1
	return api
}

// grantRole gives the extender the sample role and no more.
func (c *cluster) grantRole(rbac rbacclient.RbacV1Interface) {
	sample, err := os.ReadFile("role.yaml")
	check(c.t, err)
	var role rbacv1.ClusterRole
	check(c.t, yaml.UnmarshalStrict(sample, &role))
	_, err = rbac.ClusterRoles().Create(c.t.Context(), &role, metav1.CreateOptions{})
	check(c.t, err)
	_, err = rbac.ClusterRoleBindings().Create(c.t.Context(), &rbacv1.ClusterRoleBinding{
		ObjectMeta: role.ObjectMeta,
		RoleRef:    rbacv1.RoleRef{Kind: "ClusterRole", Name: role.Name},
		Subjects:   []rbacv1.Subject{{Kind: "User", Name: "extender"}},
	}, metav1.CreateOptions{})
	check(c.t, err)
	nodes := corev1.NewForConfigOrDie(c.connectAs("extender")).Nodes()
	c.await("the role to take effect", func() bool {
		_, err := nodes.List(c.t.Context(), metav1.ListOptions{})
		return err == nil
	})
}

func (c *cluster) startExtender() (kill func()) {
	self, err := os.Executable()
	check(c.t, err)
	policy, err := filepath.Abs("policy.conf")
	check(c.t, err)
	return c.start(self, "-policy="+policy, "-kubeconfig=extender.kubeconfig", "-listen="+c.extender)
}

// start runs a program until kill sends it SIGKILL, or the test ends.
func (c *cluster) start(program string, args ...string) (kill func()) {
	var log bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = c.dir, &log, &log
	cmd.Env = []string{asExtender + "=1", "GORACE=halt_on_error=1"}
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} // a test that times out runs no cleanup
	check(c.t, cmd.Start())
	kill = func() {
		_ = cmd.Process.Kill() // both fail if it has ended already
		_ = cmd.Wait()
	}
	c.t.Cleanup(func() {
		kill()
		if c.t.Failed() {
			c.t.Logf("%s ended with:\n%s", program, log.Bytes()[max(log.Len()-3000, 0):])
		}
	})
	return kill
}

func (c *cluster) write(name string, data []byte) {
	check(c.t, os.WriteFile(filepath.Join(c.dir, name), data, 0o600))
}

// await waits for a condition, far longer than a busy machine should need.
func (c *cluster) await(what string, done func() bool) {
	c.t.Helper()
	err := wait.PollUntilContextTimeout(c.t.Context(), 20*time.Millisecond, 2*time.Minute, true,
		func(context.Context) (bool, error) { return done(), nil })
	if err != nil {
		c.t.Fatalf("waiting for %s: %v", what, err)
	}
}

func freeAddresses(t *testing.T, n int) []string {
	t.Helper()
	addresses := make([]string, n)
	for i := range addresses {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		check(t, err)
		defer func() { check(t, listener.Close()) }() // not before the others are chosen
		addresses[i] = listener.Addr().String()
	}
	return addresses
}
