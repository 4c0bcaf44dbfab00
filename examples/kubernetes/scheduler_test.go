//go:build linux

package main

import (
	"cmp"
	"crypto/tls"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
)

// A scheduler is a process that stands for one pod of the Deployment.
type scheduler struct {
	*process
	port       string
	policyFile string
}

// schedulerOptions are how a test departs from the manifests.
type schedulerOptions struct {
	policy        string       // in place of policy.conf
	retryInterval string       // by default an hour, so that only a change brings a retry
	server        *rest.Config // in place of the API server
	elect         bool         // whether to stand for leader, with a short lease
	withoutPlugin bool
}

func (c *cluster) deployment() *appsv1.Deployment {
	d, err := c.client.AppsV1().Deployments(namespace).Get(c.ctx(), deployment, metav1.GetOptions{})
	c.check(err)
	return d
}

// mountVolumes does a kubelet's work: it puts the Deployment's ConfigMaps below a
// new root directory, and returns that and the container's arguments.
func (c *cluster) mountVolumes() (root string, args []string) {
	root = c.tb.TempDir()
	pod := c.deployment().Spec.Template.Spec
	configMaps := map[string]string{}
	for _, volume := range pod.Volumes {
		configMaps[volume.Name] = volume.ConfigMap.Name
	}
	for _, mount := range pod.Containers[0].VolumeMounts {
		files, err := c.client.CoreV1().ConfigMaps(namespace).Get(c.ctx(), configMaps[mount.Name], metav1.GetOptions{})
		c.check(err)
		c.check(os.MkdirAll(root+mount.MountPath, 0o700))
		for name, text := range files.Data {
			text = strings.ReplaceAll(text, "/etc/", root+"/etc/")
			c.check(os.WriteFile(filepath.Join(root, mount.MountPath, name), []byte(text), 0o600))
		}
	}
	for _, arg := range pod.Containers[0].Args {
		args = append(args, strings.ReplaceAll(arg, "/etc/", root+"/etc/"))
	}
	return root, args
}

// startScheduler fails the test if the roles deny the scheduler anything.
func (c *cluster) startScheduler(options schedulerOptions) *scheduler {
	root, args := c.mountVolumes()
	s := &scheduler{port: c.freePorts(1)[0], policyFile: root + "/etc/classads/policy/policy.conf"}
	if options.policy != "" {
		c.setPolicy(s, options.policy)
	}
	kubeconfig := c.writeKubeconfig(cmp.Or(options.server, c.api), c.token)
	c.editFile(root+"/etc/classads/scheduler/scheduler.yaml", func(text string) string {
		text = strings.Replace(text, "retryInterval: 30s", "retryInterval: "+cmp.Or(options.retryInterval, "1h"), 1)
		if options.withoutPlugin {
			pluginParts := regexp.MustCompile(`(?s) *enabled:.*?\n( *disabled:.*?) *filter:.*`)
			text = pluginParts.ReplaceAllString(text, "$1")
		}
		return text + fmt.Sprintf("clientConnection: {kubeconfig: %q, qps: -1}\n", kubeconfig)
	})
	self, err := os.Executable()
	c.check(err)
	s.process = c.start(self, append(args, "--bind-address=127.0.0.1", "--secure-port="+s.port,
		"--authentication-kubeconfig="+kubeconfig, "--authorization-kubeconfig="+kubeconfig,
		fmt.Sprint("--leader-elect=", options.elect), "--leader-elect-lease-duration=5s",
		"--leader-elect-renew-deadline=4s", "--leader-elect-retry-period=500ms")...)
	c.tb.Cleanup(func() {
		if denial := regexp.MustCompile(`.*User .* cannot .*`).FindString(s.log()); denial != "" {
			c.tb.Errorf("the roles are too narrow: %s", denial)
		}
	})
	return s
}

func (c *cluster) editFile(path string, edit func(string) string) {
	text, err := os.ReadFile(path)
	c.check(err)
	c.check(os.WriteFile(path, []byte(edit(string(text))), 0o600))
}

func (c *cluster) setPolicy(s *scheduler, text string) {
	c.check(os.WriteFile(s.policyFile, []byte(text), 0o600))
}

func (s *scheduler) leads() bool { return !s.hasEnded() && s.logged("successfully acquired lease") }

// get asks the scheduler's own port. The status is 0 if nothing answers.
func (c *cluster) get(s *scheduler, path, token string) (status int, body string) {
	request, err := http.NewRequestWithContext(c.ctx(), http.MethodGet, "https://127.0.0.1:"+s.port+path, nil)
	c.check(err)
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	// The scheduler signs its own certificate, and keeps it in memory.
	transport := &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}, DisableKeepAlives: true}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return 0, ""
	}
	text, err := io.ReadAll(response.Body)
	c.check(err)
	c.check(response.Body.Close())
	return response.StatusCode, string(text)
}

func (c *cluster) awaitReady(s *scheduler) {
	c.tb.Helper()
	probe := c.deployment().Spec.Template.Spec.Containers[0].ReadinessProbe
	c.await("the scheduler to be ready", func() bool {
		status, _ := c.get(s, probe.HTTPGet.Path, "")
		return status == http.StatusOK
	})
}
