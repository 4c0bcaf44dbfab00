package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/eval/fuzz"
	"github.com/classads-go/classads/internal/terminal"
	"github.com/classads-go/classads/internal/words"
)

// findTarget prints nothing but the ad on standard output, so that it can be
// given to eval --target.
func (a *app) findTarget(ctx context.Context, env eval.Env, f fuzzFlags) error {
	goal, err := classad.ParseExpr(f.find)
	if err != nil {
		return fmt.Errorf("--find: %w", err)
	}
	my, err := a.readOneAd(f.my)
	if err != nil {
		return err
	}
	sample, err := a.readOneAd(f.sample)
	if err != nil {
		return err
	}
	a.warnIfStale([]*classad.Ad{my}, env.Now())
	found, err := fuzz.Search{Env: env, My: my, Sample: sample, Seed: f.seed, Tries: f.count}.Find(ctx, goal)
	if err != nil {
		return err
	}
	if found.Target == nil {
		a.sayNoneFound(found, f)
		return nil
	}
	fmt.Fprintln(a.stdout, terminal.Escape(found.Target.String()))
	if err := a.stdout.Flush(); err != nil {
		return err
	}
	switch changed := changedNames(sample, found.Target); {
	case sample == nil:
		a.say("found on try %s (seed %d)", words.Number(found.Tried), f.seed)
	case changed == nil:
		a.say("the sample itself makes the expression true")
	default:
		a.say("found on try %s (seed %d); it differs from the sample in %s",
			words.Number(found.Tried), f.seed, strings.Join(changed, ", "))
	}
	return errNo
}

func (a *app) sayNoneFound(found fuzz.Finding, f fuzzFlags) {
	if found.CutShort != nil {
		a.warn(fmt.Errorf("some ads could not be judged: %w", found.CutShort))
	}
	if found.Tried == 1 && f.count != 1 {
		a.say("none found in 1 try: with this MY ad, and at this time, the expression reads nothing of TARGET")
		return
	}
	a.say("none found in %s tries (seed %d); that is no proof that there is none", words.Number(found.Tried), f.seed)
}

// changedNames returns the attributes that were changed, left out or added.
func changedNames(before, after *classad.Ad) (names []string) {
	for name, x := range before.All() {
		if y, ok := after.Get(name); !ok || !y.Equal(x) {
			names = append(names, name.String())
		}
	}
	for name := range after.All() {
		if _, ok := before.Get(name); !ok {
			names = append(names, name.String())
		}
	}
	return names
}
