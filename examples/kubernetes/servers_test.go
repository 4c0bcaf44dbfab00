//go:build linux

package main

import (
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

	authenticationv1 "k8s.io/api/authentication/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/client-go/util/cert"

	"github.com/classads-go/classads/examples/kubernetes/internal/fixture"
)

// With this variable set, the test binary is the scheduler.
const asScheduler = "CLASSADS_TEST_SCHEDULER"

// The names that the manifests give.
const (
	namespace  = "classads-system"
	deployment = "classads-scheduler"
)

func TestMain(m *testing.M) {
	if os.Getenv(asScheduler) != "" {
		main()
	}
	m.Run()
}

// A cluster is etcd and kube-apiserver on 127.0.0.1, with the manifests applied.
// It has no kubelet and no controllers.
type cluster struct {
	tb     testing.TB
	dir    string
	api    *rest.Config // the administrator's
	client kubernetes.Interface
	token  string // of the scheduler's service account
	pods   *auditor
}

func startCluster(tb testing.TB) *cluster {
	tb.Helper()
	for _, program := range []string{"etcd", "kube-apiserver", "kubectl"} {
		if _, err := exec.LookPath(program); err != nil {
			tb.Skip(err)
		}
	}
	c := &cluster{tb: tb, dir: tb.TempDir()}
	ports := c.freePorts(3)
	etcd, peer := "http://127.0.0.1:"+ports[0], "http://127.0.0.1:"+ports[1]
	c.start("etcd", "--data-dir=etcd", "--listen-client-urls="+etcd, "--advertise-client-urls="+etcd,
		"--listen-peer-urls="+peer, "--initial-advertise-peer-urls="+peer, "--initial-cluster=default="+peer)
	c.startAPIServer(ports[2], etcd)
	c.applyManifests()
	c.pods = c.audit()
	return c
}

// in returns the cluster as a subtest uses it. What the subtest makes ends with it.
func (c *cluster) in(tb testing.TB) *cluster {
	tb.Helper()
	sub := *c
	sub.tb = tb
	tb.Cleanup(func() { c.clear() })
	return &sub
}

func (c *cluster) startAPIServer(port, etcd string) {
	certificate, key, err := cert.GenerateSelfSignedCertKey("127.0.0.1", nil, nil)
	c.check(err)
	c.write("tls.crt", string(certificate))
	c.write("tls.key", string(key))
	c.api = &rest.Config{Host: "https://127.0.0.1:" + port, BearerToken: rand.Text(), QPS: -1}
	c.api.CAData = certificate
	c.write("tokens.csv", c.api.BearerToken+",admin,admin,system:masters\n")
	c.start("kube-apiserver", "--etcd-servers="+etcd, "--bind-address=127.0.0.1", "--advertise-address=127.0.0.1",
		"--secure-port="+port, "--tls-cert-file=tls.crt", "--tls-private-key-file=tls.key",
		"--token-auth-file=tokens.csv", "--authorization-mode=RBAC", "--service-cluster-ip-range=10.0.0.0/24",
		"--service-account-issuer=test", "--service-account-key-file=tls.key",
		"--service-account-signing-key-file=tls.key", "--endpoint-reconciler-type=none",
		"--disable-admission-plugins=ServiceAccount,TaintNodesByCondition")

	c.client = kubernetes.NewForConfigOrDie(c.api)
	c.await("the API server", func() bool {
		_, err := c.client.CoreV1().Namespaces().Get(c.ctx(), metav1.NamespaceDefault, metav1.GetOptions{})
		return err == nil && c.client.CoreV1().RESTClient().Get().AbsPath("/readyz").Do(c.ctx()).Error() == nil
	})
}

// applyManifests installs the scheduler as the README says to, and gets a token
// that has its roles and no more.
func (c *cluster) applyManifests() {
	kubectl := exec.CommandContext(c.ctx(), "kubectl", "apply", "--kustomize=.", "--warnings-as-errors",
		"--cache-dir="+filepath.Join(c.dir, "cache"), "--kubeconfig="+c.writeKubeconfig(c.api, c.api.BearerToken))
	if output, err := kubectl.CombinedOutput(); err != nil {
		c.tb.Fatalf("kubectl apply: %v\n%s", err, output)
	}
	accounts := c.client.CoreV1().ServiceAccounts(namespace)
	request, err := accounts.CreateToken(c.ctx(), deployment, &authenticationv1.TokenRequest{}, metav1.CreateOptions{})
	c.check(err)
	c.token = request.Status.Token
}

func (c *cluster) writeKubeconfig(server *rest.Config, token string) (path string) {
	path = filepath.Join(c.tb.TempDir(), "kubeconfig")
	c.check(clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters: map[string]*clientcmdapi.Cluster{
			"test": {Server: server.Host, CertificateAuthorityData: server.CAData},
		},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{"test": {Token: token}},
		Contexts:       map[string]*clientcmdapi.Context{"test": {Cluster: "test", AuthInfo: "test"}},
		CurrentContext: "test",
	}, path))
	return path
}

// A process runs until it is killed, or its test ends.
type process struct {
	cmd     *exec.Cmd
	logFile string
	ended   chan struct{}
}

func (c *cluster) start(program string, args ...string) *process {
	log, err := os.CreateTemp(c.dir, "log")
	c.check(err)
	p := &process{cmd: exec.Command(program, args...), logFile: log.Name(), ended: make(chan struct{})}
	p.cmd.Dir, p.cmd.Stdout, p.cmd.Stderr = c.dir, log, log
	p.cmd.Env = []string{asScheduler + "=1", "GORACE=halt_on_error=1"}
	p.cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} // A test that times out runs no cleanup.
	c.check(p.cmd.Start())
	c.check(log.Close())
	go func() {
		_ = p.cmd.Wait() // The log says why it ended.
		close(p.ended)
	}()
	c.tb.Cleanup(func() {
		p.kill()
		if c.tb.Failed() {
			text := p.log()
			c.tb.Logf("%s ended with:\n%s", filepath.Base(program), text[max(len(text)-3000, 0):])
		}
	})
	return p
}

func (p *process) kill() {
	_ = p.cmd.Process.Kill() // It fails if the process has ended already.
	<-p.ended
}

func (p *process) hasEnded() bool {
	select {
	case <-p.ended:
		return true
	default:
		return false
	}
}

func (p *process) log() string {
	text, err := os.ReadFile(p.logFile)
	if err != nil {
		return err.Error()
	}
	return string(text)
}

func (p *process) logged(text string) bool { return strings.Contains(p.log(), text) }

func (c *cluster) ctx() context.Context { return c.tb.Context() }

func (c *cluster) check(err error) {
	c.tb.Helper()
	fixture.Check(c.tb, err)
}

func (c *cluster) write(name, text string) {
	c.check(os.WriteFile(filepath.Join(c.dir, name), []byte(text), 0o600))
}

// await waits for a condition, far longer than a busy machine should need, and
// less than the five minutes after which the scheduler retries every pod anyway.
func (c *cluster) await(what string, done func() bool) {
	c.tb.Helper()
	err := wait.PollUntilContextTimeout(c.ctx(), 20*time.Millisecond, 3*time.Minute, true,
		func(context.Context) (bool, error) { return done(), nil })
	if err != nil {
		c.tb.Fatalf("waiting for %s: %v", what, err)
	}
}

func (c *cluster) freePorts(n int) []string {
	ports := make([]string, n)
	for i := range ports {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		c.check(err)
		defer func() { c.check(listener.Close()) }() // Not before the others are chosen.
		ports[i] = fmt.Sprint(listener.Addr().(*net.TCPAddr).Port)
	}
	return ports
}
