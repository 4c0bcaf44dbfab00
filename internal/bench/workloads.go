//go:build unix

package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/policy"
)

type workload struct {
	files   string
	prepare func(files []string) (job, error)
}

var workloads = map[string]workload{
	"parse-expr":      {"EXPRESSIONS", parseExpr},
	"read-ads":        {"ADS", readAds},
	"write-ads":       {"ADS", onAds(writeAds)},
	"eval-small":      {"JOBS", onAds(evalSmall)},
	"eval-start":      {"SLOTS JOBS", onAds(evalStart)},
	"query":           {"SLOTS", onAds(query)},
	"match-one":       {"SLOTS JOBS", onAds(matchOne)},
	"cycle":           {"POOL_DIR", cycle(false)},
	"cycle-predicted": {"POOL_DIR", cycle(true)},
	"claim":           {"POOL_DIR", claim},
}

// env has the clock of the benchmark pools.
var env = eval.Env{Now: func() time.Time { return time.Unix(1783286400, 0) }}

func onAds(prepare func(files ...[]*classad.Ad) job) func([]string) (job, error) {
	return func(paths []string) (job, error) {
		files, err := load(paths...)
		if err != nil {
			return job{}, err
		}
		return prepare(files...), nil
	}
}

func load(paths ...string) (files [][]*classad.Ad, err error) {
	for _, path := range paths {
		ads, _, err := classad.ReadFile(path)
		if err == nil && len(ads) == 0 {
			err = errors.New(path + " has no ads")
		}
		if err != nil {
			return nil, err
		}
		files = append(files, ads)
	}
	return files, nil
}

func count(yes bool) int64 {
	if yes {
		return 1
	}
	return 0
}

func parseExpr(files []string) (job, error) {
	text, err := os.ReadFile(files[0])
	lines := strings.Split(strings.TrimSuffix(string(text), "\n"), "\n")
	parser := classad.Parser{OldSyntax: true}
	return job{ops: len(lines), pass: func() (int64, error) {
		for _, line := range lines {
			if _, err := parser.ParseExpr(line); err != nil {
				return 0, err
			}
		}
		return int64(len(lines)), nil
	}}, err
}

func readAds(files []string) (job, error) {
	text, err := os.ReadFile(files[0])
	if err != nil {
		return job{}, err
	}
	read := func() ([]*classad.Ad, error) { return classad.NewReader(bytes.NewReader(text), files[0]).ReadAll() }
	before := liveBytes()
	ads, err := read()
	if err != nil || len(ads) == 0 {
		return job{}, cmp.Or(err, errors.New(files[0]+" has no ads"))
	}
	j := job{ops: len(ads), bytesPerAd: (liveBytes() - before) / int64(len(ads))}
	runtime.KeepAlive(ads)
	j.pass = func() (attributes int64, err error) {
		ads, err := read()
		for _, ad := range ads {
			attributes += int64(ad.Len())
		}
		return attributes, err
	}
	return j, nil
}

// writeAds prints into the Writer's own buffer, as libclassad's does into one string.
func writeAds(files ...[]*classad.Ad) job {
	ads := files[0]
	return job{ops: len(ads), pass: func() (lines int64, err error) {
		w := classad.NewWriter(io.Discard, classad.Long)
		for _, ad := range ads {
			if err := w.Write(ad); err != nil {
				return 0, err
			}
			lines += int64(ad.Len())
		}
		return lines, w.Close()
	}}
}

func evalSmall(files ...[]*classad.Ad) job {
	x := classad.MustParseExpr("quantize(RequestCpus,ceiling(real(RequestMemory)/128905 *24))")
	jobs, evaluator := files[0], env.NewEvaluator()
	return job{ops: len(jobs), pass: func() (sum int64, err error) {
		for _, ad := range jobs {
			v, err := evaluator.Eval(x, ad, nil)
			if err != nil {
				return 0, err
			}
			n, _ := v.Number()
			sum += int64(n)
		}
		return sum, nil
	}}
}

func evalStart(files ...[]*classad.Ad) job {
	slots, jobs, evaluator := files[0], files[1], env.NewEvaluator()
	return job{ops: len(slots) * len(jobs), pass: func() (yes int64, err error) {
		for _, slot := range slots {
			start, _ := slot.Lookup("Start")
			for _, ad := range jobs {
				v, err := evaluator.Eval(start, slot, ad)
				if err != nil {
					return 0, err
				}
				yes += count(v.IsTrue())
			}
		}
		return yes, nil
	}}
}

func query(files ...[]*classad.Ad) job {
	x := classad.MustParseExpr(
		`State == "Unclaimed" && Cpus >= 4 && Memory >= 8192 && OpSysMajorVer == 9 && HasSingularity =?= true`)
	slots, evaluator := files[0], env.NewEvaluator()
	return job{ops: len(slots), pass: func() (yes int64, err error) {
		for _, slot := range slots {
			v, err := evaluator.Eval(x, slot, nil)
			if err != nil {
				return 0, err
			}
			yes += count(v.IsTrue())
		}
		return yes, nil
	}}
}

func matchOne(files ...[]*classad.Ad) job {
	slots, jobs, p := files[0], files[1], matchmaking.Policy{Env: env}
	return job{ops: len(slots) * len(jobs), pass: func() (yes int64, err error) {
		for _, ad := range jobs {
			for _, slot := range slots {
				matches, err := p.Match(slot, ad)
				if err != nil {
					return 0, err
				}
				yes += count(matches)
			}
		}
		return yes, nil
	}}
}

func loadPool(dir string) (*policy.Site, []*classad.Ad, error) {
	cfg, err := config.Load(filepath.Join(dir, "condor_config"), config.Options{Env: env})
	if err != nil {
		return nil, nil, err
	}
	files, err := load(filepath.Join(dir, "slots.ads"), filepath.Join(dir, "jobs.ads"))
	if err != nil {
		return nil, nil, err
	}
	site, err := policy.Apply(cfg, files[0])
	return site, files[1], err
}

// cycle starts from the ads each time, so it pays for building the index.
func cycle(predicted bool) func([]string) (job, error) {
	return func(files []string) (job, error) {
		site, jobs, err := loadPool(files[0])
		if err != nil {
			return job{}, err
		}
		p := site.Policy
		if predicted {
			p = site.Predicting()
		}
		return job{ops: 1, pass: func() (int64, error) {
			result, err := p.Negotiate(context.Background(), matchmaking.State{Slots: site.Slots, Jobs: jobs})
			if err != nil {
				return 0, err
			}
			return int64(len(result.Started)), nil
		}}, nil
	}
}

// claim claims slots of a live pool for jobs from all over the queue, and then
// releases them. One op is a claim and its release.
func claim(files []string) (job, error) {
	site, jobs, err := loadPool(files[0])
	if err != nil {
		return job{}, err
	}
	pool, err := matchmaking.NewPool(site.Policy, site.Slots...)
	if err != nil {
		return job{}, err
	}
	ops := min(len(jobs), 1000)
	const stride = 7919 // a prime, so that neighbours are of different shapes
	j := job{ops: ops, pass: func() (int64, error) {
		var claims []*matchmaking.Claim
		for i := range ops {
			c, err := pool.Claim(context.Background(), jobs[i*stride%len(jobs)])
			if _, refused := errors.AsType[*matchmaking.Refusal](err); err != nil && !refused {
				return 0, err
			}
			claims = append(claims, c)
		}
		var released int64
		for _, c := range claims {
			released += count(pool.Release(c))
		}
		return released, nil
	}}
	_, err = j.pass() // a live pool has built its index long ago
	return j, err
}
