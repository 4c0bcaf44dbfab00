package config_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/classads-go/classads/matchmaking/config"
)

func TestReferences(t *testing.T) {
	got := slices.Collect(config.Definition{Text: "$(A) $$(B) $INT(C) $(D:1) $(E_$(F)) $"}.References())
	want := []config.Reference{
		{
			Name: "A", End: 4}, {Start: 11, End: 18}, {Name: "D", HasDefault: true, Start: 19, End: 25},
		{Name: "F", Start: 30, End: 34},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestDefinitionsStartFromTheDefault(t *testing.T) {
	cfg, err := config.Parse("site.conf", "START = $(START) && a\nSTARTD.START = $(START) && b\nX = 1\n",
		config.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string][]string{
		"start": {": True", "site.conf:1: $(START) && a", "site.conf:2: $(START) && b"},
		"X":     {"site.conf:3: 1"},
		"HOUR":  {": 3600"},
		"Y":     nil,
	} {
		var got []string
		for _, d := range cfg.For("STARTD").Definitions(name) {
			got = append(got, d.Position.String()+": "+d.Text)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
	if got := cfg.Start().String(); got != "site.conf:1" {
		t.Errorf("Start() = %s", got)
	}
}
