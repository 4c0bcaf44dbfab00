// Command kubernetes is a kube-scheduler extender that places pods by ClassAd
// policy. Nodes become slot ads, pods become job ads, and a matchmaking.Pool
// keeps the accounts. See README.md.
package main

import (
	"context"
	"flag"
	"log/slog"
	"net"
	"net/http"
	"os"

	corev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/classads-go/classads/matchmaking/config"
)

func main() {
	policy := flag.String("policy", "policy.conf", "HTCondor configuration `file`")
	kubeconfig := flag.String("kubeconfig", "", "kubeconfig `file`; in a pod, leave it out")
	listen := flag.String("listen", "127.0.0.1:8888", "`address` to serve on; whoever reaches it can bind pods")
	flag.Parse()

	// The extender keeps no state of its own, so any signal may simply end it.
	slog.Error(run(context.Background(), *policy, *kubeconfig, *listen).Error())
	os.Exit(1)
}

// run serves until it fails.
func run(ctx context.Context, policy, kubeconfig, address string) error {
	cfg, err := config.Load(policy, config.Options{})
	if err != nil {
		return err
	}
	l, err := newLedger(cfg)
	if err != nil {
		return err
	}
	api, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	if err != nil {
		return err
	}
	api.QPS, api.Burst = 100, 200 // twice kube-scheduler's, as a bind takes two calls
	client, err := corev1.NewForConfig(api)
	if err != nil {
		return err
	}
	// Taking the port first stops a second copy before it touches the cluster.
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return err
	}
	e, err := newExtender(ctx, client, l)
	if err != nil {
		return err
	}
	slog.Info("serving", "address", listener.Addr())
	server := &http.Server{Handler: e.handler(), ReadHeaderTimeout: callTimeout}
	return server.Serve(listener)
}
